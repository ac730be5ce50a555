//! The ships' models. Each is one unit long, with its engines at z = -0.5, where `engines` in
//! `ships_parts.wgsl` lights them. Each is told from the others by its outline from above.

use bevy::math::{Vec3, vec3};

use super::mesh::{Builder, CABINS, DARK, GLOW, METAL, Model, PALE, TEAM};

/// A ship's model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    Interceptor,
    Frigate,
    Capital,
    Drone,
    Constructor,
    Courier,
    Freighter,
}

/// In the order of `Shape`.
pub(super) const MODELS: [Model; 7] =
    [interceptor, frigate, capital, drone, constructor, courier, freighter];

/// An arrowhead. Nine ships in ten are these, so it has very few coarse triangles.
fn interceptor(b: &mut Builder) {
    b.body(Vec3::ZERO, 3, &[(-0.5, 0.0, 0.0), (-0.25, 0.13, 0.1), (0.55, 0.0, 0.0)], PALE);
    b.wings(&[vec3(0.03, 0.0, 0.22), vec3(0.42, -0.04, -0.5), vec3(0.03, 0.0, -0.3)], TEAM);
    b.fine();
    b.body(
        vec3(0.0, 0.055, 0.0),
        4,
        &[(-0.16, 0.0, 0.0), (-0.05, 0.05, 0.05), (0.2, 0.0, 0.0)],
        GLOW,
    );
    b.body(vec3(0.0, 0.0, -0.35), 6, &[(-0.12, 0.06, 0.06), (0.12, 0.085, 0.075)], DARK);
    b.pair(vec3(0.27, -0.02, -0.25), 4, &[(-0.16, 0.03, 0.03), (0.36, 0.008, 0.008)], METAL);
    b.wings(&[vec3(0.05, 0.04, -0.15), vec3(0.14, 0.2, -0.48), vec3(0.05, 0.04, -0.38)], METAL);
}

/// A trident.
fn frigate(b: &mut Builder) {
    b.body(Vec3::ZERO, 4, &[(-0.46, 0.19, 0.07), (0.52, 0.025, 0.02)], METAL);
    b.pair(
        vec3(0.27, 0.0, 0.0),
        3,
        &[(-0.4, 0.0, 0.0), (-0.2, 0.085, 0.07), (0.34, 0.0, 0.0)],
        TEAM,
    );
    b.wings(
        &[
            vec3(0.06, 0.0, 0.02),
            vec3(0.27, 0.0, -0.1),
            vec3(0.27, 0.0, -0.28),
            vec3(0.06, 0.0, -0.4),
        ],
        TEAM,
    );
    b.fine();
    b.plate(&[(0.07, -0.38), (0.07, -0.15), (0.025, 0.0)], (0.03, 0.1), CABINS);
    b.plate(&[(0.035, 0.04), (0.012, 0.44)], (0.0, 0.042), TEAM);
    b.plate(&[(0.04, -0.33), (0.03, -0.2)], (0.1, 0.125), PALE);
    b.pair(vec3(0.085, 0.0, -0.42), 6, &[(-0.07, 0.055, 0.055), (0.16, 0.065, 0.06)], DARK);
    b.pair(vec3(0.085, 0.0, -0.49), 6, &[(-0.012, 0.04, 0.04), (0.0, 0.04, 0.04)], GLOW);
    b.pair(vec3(0.27, 0.02, 0.1), 4, &[(-0.1, 0.018, 0.018), (0.32, 0.012, 0.012)], PALE);
}

/// A hammerhead, with its guns where the built-in rules mount them.
fn capital(b: &mut Builder) {
    b.plate(&[(0.12, -0.46), (0.16, -0.36), (0.13, -0.12), (0.055, 0.08)], (-0.045, 0.04), METAL);
    b.plate(&[(0.06, 0.0), (0.045, 0.32)], (-0.03, 0.03), CABINS);
    b.plate(&[(0.07, 0.25), (0.2, 0.31), (0.2, 0.39), (0.04, 0.5)], (-0.025, 0.035), METAL);
    b.plates(
        &[(0.135, -0.44), (0.2, -0.48), (0.215, -0.3), (0.15, -0.06), (0.11, -0.12)],
        (-0.025, 0.048),
        TEAM,
    );
    b.plates(&[(0.15, 0.29), (0.22, 0.24), (0.22, 0.42), (0.15, 0.46)], (-0.04, 0.055), TEAM);
    b.plate(&[(0.06, -0.42), (0.075, -0.3), (0.035, -0.06)], (0.035, 0.075), CABINS);
    b.fine();
    b.plate(&[(0.03, -0.38), (0.035, -0.31), (0.02, -0.25)], (0.07, 0.125), CABINS);
    b.plate(&[(0.07, -0.345), (0.075, -0.32), (0.03, -0.29)], (0.12, 0.142), PALE);
    b.tower(vec3(0.015, 0.14, -0.34), 3, &[(0.0, 0.005), (0.09, 0.0)], PALE);
    b.plate(&[(0.02, -0.08), (0.018, 0.3)], (0.025, 0.05), DARK);
    b.plate(&[(0.004, -0.05), (0.004, 0.28)], (0.048, 0.053), GLOW);
    b.plate(&[(0.045, 0.3), (0.06, 0.36), (0.018, 0.47)], (0.03, 0.058), PALE);
    b.plate(&[(0.012, 0.31), (0.008, 0.45)], (0.056, 0.062), TEAM);
    b.plates(&[(0.085, -0.4), (0.125, -0.38), (0.1, -0.14), (0.075, -0.16)], (0.036, 0.046), DARK);
    b.plates(&[(0.1, -0.37), (0.106, -0.37), (0.091, -0.17), (0.085, -0.17)], (0.044, 0.049), GLOW);
    b.plates(&[(0.075, 0.32), (0.14, 0.335), (0.14, 0.38), (0.075, 0.41)], (0.03, 0.041), DARK);
    for z in [0.08, 0.14, 0.2] {
        b.plates(
            &[(0.035, z), (0.075, z), (0.07, z + 0.035), (0.035, z + 0.04)],
            (-0.02, 0.036),
            PALE,
        );
    }
    for x in [-0.105, 0.0, 0.105] {
        let bell = [(-0.065, 0.044, 0.044), (-0.03, 0.034, 0.034), (0.05, 0.046, 0.04)];
        b.body(vec3(x, 0.0, -0.44), 8, &bell, DARK);
        b.body(vec3(x, 0.0, -0.5), 8, &[(-0.008, 0.034, 0.034), (0.0, 0.034, 0.034)], GLOW);
    }
    for (foot, height) in [
        (vec3(0.18, 0.05, 0.34), 0.05),
        (vec3(-0.18, 0.05, 0.34), 0.05),
        (vec3(0.0, 0.07, -0.16), 0.02),
    ] {
        b.tower(
            foot,
            6,
            &[
                (0.0, 0.018),
                (height - 0.02, 0.014),
                (height - 0.015, 0.028),
                (height + 0.008, 0.02),
            ],
            PALE,
        );
        for side in [-0.009, 0.009] {
            b.body(
                foot + vec3(side, height, 0.0),
                4,
                &[(0.0, 0.006, 0.006), (0.075, 0.004, 0.004)],
                DARK,
            );
        }
    }
    b.body(
        vec3(0.0, -0.1, 0.34),
        4,
        &[(-0.08, 0.01, 0.03), (0.0, 0.018, 0.17), (0.04, 0.008, 0.14)],
        METAL,
    );
}

/// A crab.
fn drone(b: &mut Builder) {
    b.body(Vec3::ZERO, 4, &[(-0.48, 0.0, 0.0), (-0.12, 0.42, 0.26), (0.2, 0.0, 0.0)], TEAM);
    b.wings(&[vec3(0.2, 0.0, -0.2), vec3(0.48, 0.0, 0.08), vec3(0.16, 0.0, 0.52)], PALE);
    b.fine();
    b.tower(vec3(0.0, 0.14, -0.1), 6, &[(0.0, 0.15), (0.08, 0.12)], DARK);
    b.tower(vec3(0.0, 0.2, -0.1), 6, &[(0.0, 0.08), (0.06, 0.04)], GLOW);
    b.pair(vec3(0.33, 0.0, -0.05), 5, &[(-0.2, 0.06, 0.06), (0.15, 0.09, 0.08)], METAL);
}

/// A horseshoe, with a torch between its arms.
fn constructor(b: &mut Builder) {
    b.plate(&[(0.2, -0.48), (0.4, -0.28), (0.4, -0.12)], (-0.1, 0.11), TEAM);
    b.plates(&[(0.24, -0.15), (0.42, -0.15), (0.4, 0.3), (0.24, 0.52)], (-0.06, 0.06), PALE);
    b.body(vec3(0.0, 0.0, -0.12), 4, &[(0.0, 0.11, 0.1), (0.26, 0.0, 0.0)], GLOW);
    b.fine();
    b.plate(&[(0.1, -0.42), (0.14, -0.2)], (0.1, 0.19), CABINS);
    for z in [-0.04, 0.14] {
        b.plates(&[(0.23, z), (0.43, z), (0.43, z + 0.08), (0.23, z + 0.08)], (-0.07, 0.075), DARK);
    }
    b.pair(vec3(0.11, 0.0, -0.45), 6, &[(-0.06, 0.07, 0.07), (0.0, 0.08, 0.08)], DARK);
}

/// A bullet.
fn courier(b: &mut Builder) {
    b.body(Vec3::ZERO, 4, &[(-0.45, 0.24, 0.18), (0.15, 0.24, 0.18)], PALE);
    b.body(Vec3::ZERO, 4, &[(0.15, 0.24, 0.18), (0.52, 0.06, 0.04)], TEAM);
    b.fine();
    for z in [-0.34, -0.06] {
        b.body(vec3(0.0, 0.0, z), 4, &[(-0.03, 0.265, 0.2), (0.03, 0.265, 0.2)], DARK);
    }
    b.body(vec3(0.0, 0.08, 0.3), 4, &[(-0.06, 0.09, 0.05), (0.08, 0.05, 0.01)], GLOW);
    b.body(vec3(0.0, 0.0, -0.45), 6, &[(-0.07, 0.11, 0.11), (0.0, 0.08, 0.08)], DARK);
}

/// A string of containers.
fn freighter(b: &mut Builder) {
    b.body(Vec3::ZERO, 4, &[(-0.48, 0.05, 0.06), (0.3, 0.05, 0.06)], DARK);
    b.body(Vec3::ZERO, 4, &[(0.3, 0.13, 0.1), (0.52, 0.05, 0.04)], TEAM);
    for (z, paint) in [(-0.42, PALE), (-0.18, TEAM), (0.06, PALE)] {
        b.body(Vec3::ZERO, 4, &[(z, 0.3, 0.12), (z + 0.16, 0.3, 0.12)], paint);
    }
    b.fine();
    b.plate(&[(0.025, -0.45), (0.025, 0.3)], (0.04, 0.11), METAL);
    b.plate(&[(0.055, 0.31), (0.04, 0.42)], (0.05, 0.13), CABINS);
    b.pair(vec3(0.11, 0.0, -0.42), 6, &[(-0.08, 0.06, 0.06), (0.0, 0.045, 0.045)], DARK);
}

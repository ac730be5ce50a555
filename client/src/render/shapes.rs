//! The models of ships. Each is about one unit long and is scaled when drawn.

use bevy::math::{Vec3, vec3};

use super::mesh::{Builder, DARK, GLOW, METAL, Model, TEAM};

/// A ship's model, and the number of its batch.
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

/// Mirrors `HULL_BATCHES` in `ships.wgsl`.
pub(super) const SHIP_SHAPES: usize = Shape::Freighter as usize + 1;

/// In the order of `Shape`.
pub(super) const MODELS: [Model; SHIP_SHAPES] =
    [interceptor, frigate, capital, drone, constructor, courier, freighter];

/// Nine ships in ten are interceptors, so this one has very few triangles.
fn interceptor(b: &mut Builder) {
    b.body(Vec3::ZERO, 3, &[(-0.42, 0.0, 0.0), (-0.2, 0.15, 0.11), (0.55, 0.0, 0.0)], METAL);
    b.wings(&[vec3(0.03, 0.0, 0.28), vec3(0.44, -0.05, -0.5), vec3(0.03, 0.0, -0.27)], TEAM);
}

fn frigate(b: &mut Builder) {
    let hull = [(-0.42, 0.11, 0.07), (-0.05, 0.14, 0.08), (0.55, 0.02, 0.015)];
    b.body(Vec3::ZERO, 4, &hull, METAL);
    b.body(vec3(0.0, 0.07, 0.0), 4, &[(-0.3, 0.06, 0.06), (0.15, 0.0, 0.0)], TEAM);
    b.pair(vec3(0.24, 0.0, 0.0), 4, &[(-0.48, 0.06, 0.06), (0.22, 0.0, 0.0)], TEAM);
    b.wings(
        &[
            vec3(0.08, 0.0, 0.0),
            vec3(0.24, 0.0, -0.2),
            vec3(0.24, 0.0, -0.4),
            vec3(0.08, 0.0, -0.32),
        ],
        DARK,
    );
    b.body(Vec3::ZERO, 4, &[(-0.52, 0.0, 0.0), (-0.42, 0.08, 0.05)], GLOW);
}

fn capital(b: &mut Builder) {
    let hull = [(-0.46, 0.13, 0.05), (-0.3, 0.19, 0.065), (0.2, 0.10, 0.045), (0.54, 0.02, 0.012)];
    b.body(Vec3::ZERO, 6, &hull, METAL);
    b.body(
        vec3(0.0, 0.05, 0.0),
        4,
        &[(-0.42, 0.08, 0.04), (-0.1, 0.07, 0.035), (0.3, 0.02, 0.0)],
        DARK,
    );
    b.body(vec3(0.0, 0.10, 0.0), 4, &[(-0.38, 0.035, 0.06), (-0.27, 0.03, 0.04)], METAL);
    b.body(vec3(0.0, 0.145, 0.0), 4, &[(-0.36, 0.09, 0.014), (-0.31, 0.08, 0.014)], TEAM);
    let armour = [(-0.44, 0.035, 0.04), (-0.25, 0.06, 0.05), (0.12, 0.01, 0.012)];
    b.pair(vec3(0.19, 0.0, 0.0), 4, &armour, TEAM);
    b.pair(vec3(0.065, 0.008, 0.0), 4, &[(0.18, 0.035, 0.035), (0.46, 0.0, 0.0)], TEAM);
    b.pair(vec3(0.085, 0.056, 0.0), 4, &[(-0.3, 0.004, 0.004), (-0.06, 0.004, 0.004)], GLOW);
    for turret in [vec3(0.0, 0.075, -0.05), vec3(0.0, 0.06, 0.1), vec3(0.0, -0.07, 0.05)] {
        b.tower(turret, 5, &[(-0.015, 0.03), (0.015, 0.022)], METAL);
        b.body(turret, 3, &[(0.0, 0.009, 0.009), (0.1, 0.0, 0.0)], DARK);
    }
    b.pair(vec3(0.06, 0.0, 0.0), 6, &[(-0.5, 0.025, 0.025), (-0.46, 0.04, 0.036)], GLOW);
}

fn drone(b: &mut Builder) {
    b.body(Vec3::ZERO, 4, &[(-0.4, 0.0, 0.0), (0.0, 0.36, 0.3), (0.3, 0.0, 0.0)], TEAM);
    b.wings(&[vec3(0.2, 0.0, -0.15), vec3(0.42, 0.0, 0.1), vec3(0.2, 0.0, 0.55)], METAL);
}

fn constructor(b: &mut Builder) {
    b.body(Vec3::ZERO, 6, &[(-0.45, 0.16, 0.12), (-0.2, 0.28, 0.18), (0.12, 0.2, 0.13)], TEAM);
    b.pair(vec3(0.24, 0.0, 0.0), 4, &[(-0.2, 0.09, 0.09), (0.55, 0.0, 0.0)], METAL);
    b.body(Vec3::ZERO, 4, &[(0.12, 0.1, 0.1), (0.28, 0.0, 0.0)], GLOW);
}

fn courier(b: &mut Builder) {
    b.body(Vec3::ZERO, 4, &[(-0.45, 0.24, 0.18), (0.15, 0.24, 0.18)], METAL);
    b.body(Vec3::ZERO, 4, &[(0.15, 0.24, 0.18), (0.55, 0.0, 0.0)], TEAM);
}

fn freighter(b: &mut Builder) {
    b.body(Vec3::ZERO, 4, &[(-0.5, 0.07, 0.07), (0.3, 0.07, 0.07)], DARK);
    b.body(Vec3::ZERO, 4, &[(0.3, 0.14, 0.1), (0.52, 0.05, 0.04)], TEAM);
    for (z, paint) in [(-0.42, METAL), (-0.18, TEAM), (0.06, METAL)] {
        b.body(Vec3::ZERO, 4, &[(z, 0.25, 0.14), (z + 0.19, 0.25, 0.14)], paint);
    }
}

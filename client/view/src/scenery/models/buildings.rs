//! The buildings' models.

use glam::{Vec3, vec3};

use super::mesh::{Builder, CABINS, DARK, GLOW, METAL, Model, PALE, TEAM};

#[derive(Clone, Copy)]
pub enum Design {
    Factory,
    LightTurret,
    HeavyTurret,
    EngineLab,
    CombatLab,
    IndustryLab,
    Starbase,
}

/// In the order of `Design`.
pub const MODELS: [Model; 7] =
    [factory, light_turret, heavy_turret, engine_lab, combat_lab, industry_lab, starbase];

fn plinth(b: &mut Builder) {
    b.tower(Vec3::ZERO, 6, &[(-0.08, 0.14), (0.02, 0.36), (0.1, 0.33)], DARK);
    b.tower(Vec3::ZERO, 6, &[(0.02, 0.37), (0.04, 0.365)], GLOW);
}

/// A hangar with a slipway.
fn factory(b: &mut Builder) {
    plinth(b);
    b.body(
        vec3(0.0, 0.25, 0.0),
        6,
        &[(-0.5, 0.3, 0.17), (-0.35, 0.36, 0.21), (0.25, 0.36, 0.21)],
        METAL,
    );
    b.body(vec3(0.0, 0.23, 0.0), 4, &[(0.25, 0.28, 0.13), (0.27, 0.28, 0.13)], GLOW);
    b.plates(&[(0.28, -0.35), (0.46, -0.25), (0.42, 0.5), (0.3, 0.85)], (0.1, 0.28), TEAM);
    b.plate(&[(0.3, 0.5), (0.3, 0.58)], (0.12, 0.18), PALE);
    b.plate(&[(0.1, -0.4), (0.1, -0.15)], (0.4, 0.72), CABINS);
    b.plate(&[(0.17, -0.38), (0.15, -0.12)], (0.7, 0.8), TEAM);
}

/// One long barrel on a stalk.
fn light_turret(b: &mut Builder) {
    plinth(b);
    b.tower(Vec3::ZERO, 6, &[(0.1, 0.16), (0.42, 0.07)], METAL);
    b.body(
        vec3(0.0, 0.52, 0.0),
        6,
        &[(-0.24, 0.08, 0.08), (-0.08, 0.17, 0.14), (0.16, 0.1, 0.09)],
        TEAM,
    );
    b.body(vec3(0.0, 0.53, 0.0), 4, &[(0.1, 0.05, 0.05), (0.75, 0.03, 0.03)], PALE);
    b.body(vec3(0.0, 0.53, 0.0), 4, &[(0.75, 0.05, 0.05), (0.81, 0.04, 0.04)], GLOW);
}

/// Two barrels on a squat keep.
fn heavy_turret(b: &mut Builder) {
    plinth(b);
    b.plate(&[(0.3, -0.5), (0.5, -0.2), (0.5, 0.1), (0.3, 0.32)], (0.12, 0.42), TEAM);
    b.plate(&[(0.16, -0.4), (0.2, 0.0), (0.1, 0.2)], (0.4, 0.54), METAL);
    let barrel = [(0.2, 0.11, 0.11), (0.55, 0.1, 0.1), (0.57, 0.065, 0.065), (1.0, 0.06, 0.06)];
    b.pair(vec3(0.2, 0.3, 0.0), 4, &barrel, PALE);
    b.pair(vec3(0.2, 0.3, 0.0), 4, &[(1.0, 0.085, 0.085), (1.06, 0.075, 0.075)], GLOW);
}

/// A spindle through a wide ring, with a gun to each quarter.
fn starbase(b: &mut Builder) {
    b.tower(
        Vec3::ZERO,
        8,
        &[(-0.05, 0.05), (0.3, 0.16), (0.55, 0.2), (0.7, 0.1), (1.25, 0.0)],
        METAL,
    );
    b.tower(Vec3::ZERO, 12, &[(0.36, 0.3), (0.4, 0.62), (0.5, 0.62), (0.54, 0.3)], TEAM);
    b.tower(Vec3::ZERO, 12, &[(0.43, 0.635), (0.47, 0.635)], GLOW);
    b.tower(Vec3::ZERO, 8, &[(0.72, 0.1), (0.78, 0.3), (0.86, 0.06)], CABINS);
    for (x, z) in [(0.5, 0.0), (-0.5, 0.0), (0.0, 0.5), (0.0, -0.5)] {
        b.tower(vec3(x, 0.0, z), 6, &[(0.2, 0.0), (0.38, 0.09), (0.62, 0.09), (0.8, 0.02)], PALE);
    }
}

/// A jet on test in a hoop.
fn engine_lab(b: &mut Builder) {
    plinth(b);
    let hub = vec3(0.0, 0.58, 0.0);
    b.plate(&[(0.16, -0.14), (0.16, 0.14)], (0.1, 0.22), CABINS);
    b.hoop(hub, 0.42, 0.06, TEAM);
    b.tower(Vec3::ZERO, 4, &[(0.2, 0.04), (0.5, 0.04)], DARK);
    b.body(hub, 6, &[(-0.2, 0.14, 0.14), (0.1, 0.11, 0.11), (0.4, 0.0, 0.0)], PALE);
    b.body(hub, 6, &[(-0.6, 0.0, 0.0), (-0.2, 0.1, 0.1)], GLOW);
}

/// A dish under a spike.
fn combat_lab(b: &mut Builder) {
    plinth(b);
    b.tower(Vec3::ZERO, 8, &[(0.1, 0.26), (0.26, 0.2), (0.36, 0.08)], CABINS);
    b.tower(Vec3::ZERO, 10, &[(0.36, 0.06), (0.6, 0.55), (0.62, 0.46)], TEAM);
    b.tower(Vec3::ZERO, 10, &[(0.62, 0.46), (0.625, 0.12)], PALE);
    b.tower(Vec3::ZERO, 4, &[(0.6, 0.03), (0.95, 0.07), (1.2, 0.0)], GLOW);
}

/// Three stacks of different heights.
fn industry_lab(b: &mut Builder) {
    plinth(b);
    b.plate(&[(0.4, -0.3), (0.12, 0.4)], (0.08, 0.24), CABINS);
    for (x, z, height) in [(0.3, -0.2, 0.6), (-0.3, -0.2, 0.8), (0.0, 0.3, 1.0)] {
        let foot = vec3(x, 0.0, z);
        b.tower(foot, 7, &[(0.1, 0.21), (height * 0.7, 0.13)], PALE);
        b.tower(foot, 7, &[(height * 0.7, 0.14), (height, 0.15)], TEAM);
        b.tower(foot, 7, &[(height, 0.1), (height + 0.02, 0.09)], GLOW);
    }
}

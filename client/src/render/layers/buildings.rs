//! Buildings, and their models.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::{
    layer::{Form, Layer, Record, Surface},
    mesh::{Builder, DARK, GLOW, METAL, TEAM},
};

#[derive(Clone, Copy)]
pub(crate) enum Design {
    Factory,
    LightTurret,
    HeavyTurret,
    Lab,
    Scaffold,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Building {
    pub(crate) moon: Vec3,
    pub(crate) moon_radius: f32,
    pub(crate) colour: Vec3,
    pub(crate) size: f32,
    pub(crate) design: u32,
    pub(crate) padding: [u32; 3],
}

impl Record for Building {
    fn model(&self) -> usize {
        self.design as usize
    }
}

pub(super) fn layer() -> Layer {
    Layer {
        name: "buildings",
        shader: &[include_str!("buildings.wgsl")],
        form: Form::models::<Building>(&[factory, light_turret, heavy_turret, lab, scaffold]),
        surface: Surface::Solid,
    }
}

fn plinth(b: &mut Builder) {
    b.tower(Vec3::ZERO, 6, &[(-0.08, 0.22), (0.02, 0.42), (0.1, 0.38)], DARK);
}

fn factory(b: &mut Builder) {
    plinth(b);
    b.body(vec3(0.0, 0.25, 0.0), 6, &[(-0.45, 0.34, 0.2), (0.4, 0.34, 0.2)], METAL);
    b.body(vec3(0.0, 0.23, 0.0), 4, &[(0.4, 0.26, 0.12), (0.42, 0.26, 0.12)], GLOW);
    b.pair(vec3(0.38, 0.2, 0.0), 4, &[(-0.3, 0.12, 0.14), (0.8, 0.06, 0.06)], TEAM);
    b.tower(vec3(0.0, 0.4, -0.25), 4, &[(0.0, 0.14), (0.4, 0.07)], TEAM);
}

fn light_turret(b: &mut Builder) {
    plinth(b);
    b.tower(Vec3::ZERO, 6, &[(0.1, 0.24), (0.3, 0.26), (0.42, 0.12)], TEAM);
    b.body(vec3(0.0, 0.3, 0.0), 4, &[(0.0, 0.06, 0.06), (0.75, 0.04, 0.04)], METAL);
}

fn heavy_turret(b: &mut Builder) {
    plinth(b);
    b.body(vec3(0.0, 0.3, 0.0), 6, &[(-0.4, 0.26, 0.16), (0.0, 0.4, 0.24), (0.3, 0.3, 0.14)], TEAM);
    b.pair(vec3(0.14, 0.32, 0.0), 4, &[(0.2, 0.08, 0.08), (1.0, 0.055, 0.055)], METAL);
}

fn lab(b: &mut Builder) {
    plinth(b);
    b.tower(Vec3::ZERO, 8, &[(0.1, 0.34), (0.28, 0.28), (0.4, 0.12)], METAL);
    b.tower(Vec3::ZERO, 8, &[(0.45, 0.03), (0.62, 0.36)], TEAM);
    b.tower(Vec3::ZERO, 4, &[(0.4, 0.03), (0.8, 0.07), (0.95, 0.0)], GLOW);
}

fn scaffold(b: &mut Builder) {
    plinth(b);
    for (x, z) in [(0.25, 0.25), (-0.25, 0.25), (0.25, -0.25), (-0.25, -0.25)] {
        b.tower(vec3(x, 0.0, z), 3, &[(0.1, 0.05), (0.65, 0.0)], TEAM);
    }
}

//! The asteroids of a belt.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, QUAD, Record, Surface};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Rock {
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
}

impl Record for Rock {}

pub(super) fn layer() -> Layer {
    Layer {
        name: "rocks",
        shader: &[include_str!("rocks.wgsl")],
        form: Form::triangles::<Rock>(QUAD),
        surface: Surface::Cutout,
    }
}

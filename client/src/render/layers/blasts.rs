//! Explosions.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, QUAD, Record, Surface};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Blast {
    pub(crate) centre: Vec3,
    pub(crate) progress: f32,
    pub(crate) drift: Vec3,
    pub(crate) radius: f32,
    pub(crate) colour: Vec4,
}

impl Record for Blast {}

pub(super) fn layer() -> Layer {
    Layer {
        name: "blasts",
        shader: &[include_str!("blasts.wgsl")],
        form: Form::triangles::<Blast>(QUAD * 6),
        surface: Surface::Light,
    }
}

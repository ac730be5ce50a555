//! The mouths of wormholes.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, QUAD, Record, Surface};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vortex {
    pub(crate) centre: Vec3,
    /// From 0, a spark, to 1, wide open.
    pub(crate) openness: f32,
}

impl Record for Vortex {}

pub(super) fn layer() -> Layer {
    Layer {
        name: "vortices",
        shader: &[include_str!("vortices.wgsl")],
        form: Form::triangles::<Vortex>(QUAD),
        surface: Surface::Light,
    }
}

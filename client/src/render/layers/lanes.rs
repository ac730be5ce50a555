//! The lanes between planets.

use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, QUAD, Record, Surface};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lane {
    pub(crate) ends: [u32; 2],
    pub(crate) brightness: f32,
}

impl Record for Lane {}

pub(super) fn layer() -> Layer {
    Layer {
        name: "lanes",
        shader: &[include_str!("lanes.wgsl")],
        form: Form::triangles::<Lane>(QUAD),
        surface: Surface::Light,
    }
}

//! Nebulae, and the dust along belts.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, QUAD, Record, Surface};

/// A level disc of glowing gas.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Cloud {
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
    pub(crate) colour: Vec3,
    /// 0 for a smooth haze, which is cheaper to draw.
    pub(crate) swirl: f32,
}

impl Record for Cloud {}

pub(super) fn layer() -> Layer {
    Layer {
        name: "clouds",
        shader: &[include_str!("clouds.wgsl")],
        form: Form::triangles::<Cloud>(QUAD),
        surface: Surface::Wash,
    }
}

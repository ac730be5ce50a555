//! Wildlife: spores, grazers and hunters, each painted on one quad.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, QUAD, Record, Surface};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Figure {
    pub(crate) centre: Vec3,
    /// From its middle to its nose.
    pub(crate) radius: f32,
    pub(crate) heading: Vec3,
    /// How far through its stroke it is, in radians.
    pub(crate) stroke: f32,
    pub(crate) light: Vec3,
    /// Its place in the food chain, from 0.
    pub(crate) species: u32,
}

impl Record for Figure {}

pub(super) fn layer() -> Layer {
    Layer {
        name: "creatures",
        shader: &[include_str!("creatures.wgsl")],
        form: Form::triangles::<Figure>(QUAD),
        surface: Surface::Light,
    }
}

//! Shots.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, QUAD, Record, Surface};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Beam {
    pub(crate) gun: Vec3,
    pub(crate) progress: f32,
    pub(crate) hit: Vec3,
    pub(crate) width: f32,
    pub(crate) colour: Vec3,
    pub(crate) heavy: f32,
}

impl Record for Beam {}

pub(super) fn layer() -> Layer {
    Layer {
        name: "beams",
        shader: &[include_str!("beams.wgsl")],
        form: Form::triangles::<Beam>(QUAD),
        surface: Surface::Light,
    }
}

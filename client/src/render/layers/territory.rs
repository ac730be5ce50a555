//! The tint over what each side owns.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, Record, Surface};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Wedge {
    pub(crate) rim: [Vec2; 2],
    pub(crate) planet: u32,
    pub(crate) neighbour: u32,
    pub(crate) near: [u32; 8],
}

impl Record for Wedge {}

pub(super) fn layer() -> Layer {
    Layer {
        name: "territory",
        shader: &[include_str!("territory.wgsl")],
        form: Form::triangles::<Wedge>(3),
        surface: Surface::Wash,
    }
}

//! The light that a player's sensors shed on the galaxy's plane, and the murk beyond it.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, QUAD, Record, Surface};

/// A square of the plane, 16 cells across.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FogPatch {
    /// As (x, z).
    pub(crate) corner: Vec2,
    pub(crate) width: f32,
    /// The murk thins out to nothing at this distance from the origin.
    pub(crate) rim: f32,
    /// The sheet runs through the planets and the rocks, or shadows would fall beside them.
    /// They go one facet beyond each edge, so that two patches agree on the slope where they meet.
    pub(crate) heights: [[f32; FogPatch::FACETS + 3]; FogPatch::FACETS + 3],
    pub(crate) padding: u32,
    /// Row by row. Each has the light at all four of its corners, so that a pixel reads one word.
    pub(crate) cells: [[u8; 4]; 256],
}

impl FogPatch {
    /// The quads along its side.
    pub(crate) const FACETS: usize = 4;
}

impl Record for FogPatch {}

pub(super) fn layer() -> Layer {
    Layer {
        name: "fog",
        shader: &[include_str!("fog.wgsl")],
        form: Form::triangles::<FogPatch>(QUAD * FogPatch::FACETS.pow(2) as u32),
        surface: Surface::Light,
    }
}

//! Planets and moons, and the light around them.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, QUAD, Record, Surface};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Globe {
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
    pub(crate) planet: u32,
    pub(crate) seed: u32,
    pub(crate) surface: u32,
    pub(crate) least: f32,
}

impl Record for Globe {}

pub(super) fn layer() -> Layer {
    Layer {
        name: "globes",
        shader: &[include_str!("grounds.wgsl"), include_str!("globes.wgsl")],
        form: Form::triangles::<Globe>(QUAD),
        surface: Surface::Cutout,
    }
}

impl Globe {
    /// Surfaces below this number are planets' (see `grounds.wgsl`).
    pub(crate) const MOON_SURFACE: u32 = 7;
}

pub(super) fn halos() -> Layer {
    Layer { name: "halos", surface: Surface::Wash, ..layer() }
}

pub(super) fn rings() -> Layer {
    Layer { name: "rings", surface: Surface::Light, ..layer() }
}

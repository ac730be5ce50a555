//! Fireballs, shock rings and showers of sparks: three buffers of the same record.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::{Form, Layer, QUAD, Record, Surface};

/// The triangles of one shower.
const SPARKS: u32 = 8;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Burst {
    pub(crate) centre: Vec3,
    pub(crate) progress: f32,
    pub(crate) drift: Vec3,
    pub(crate) radius: f32,
    pub(crate) colour: Vec3,
    pub(crate) seed: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Fireball(pub(crate) Burst);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Shock(pub(crate) Burst);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Sparks(pub(crate) Burst);

impl Record for Fireball {}
impl Record for Shock {}
impl Record for Sparks {}

pub(super) fn fireballs() -> Layer {
    Layer {
        name: "fireballs",
        shader: &[include_str!("bursts.wgsl")],
        form: Form::triangles::<Fireball>(QUAD),
        surface: Surface::Light,
    }
}

pub(super) fn shocks() -> Layer {
    Layer { name: "shocks", form: Form::triangles::<Shock>(QUAD), ..fireballs() }
}

pub(super) fn sparks() -> Layer {
    Layer { name: "sparks", form: Form::triangles::<Sparks>(SPARKS * 3), ..fireballs() }
}

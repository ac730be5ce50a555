//! The records that the layers draw. Each mirrors a struct in its layer's shader.

use bytemuck::{Pod, Zeroable};

use crate::render::layer::Record;

pub(crate) use myriad_view::scenery::records::{
    Beam, Building, Burst, Cloud, Figure, FogPatch, Globe, Lane, Rock, Vortex, Wedge,
};

/// Each kind of burst has a buffer, and so a type, of its own.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Fireball(pub(crate) Burst);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Shock(pub(crate) Burst);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Sparks(pub(crate) Burst);

impl Record for Beam {}
impl Record for Cloud {}
impl Record for Figure {}
impl Record for Fireball {}
impl Record for FogPatch {}
impl Record for Globe {}
impl Record for Lane {}
impl Record for Rock {}
impl Record for Shock {}
impl Record for Sparks {}
impl Record for Vortex {}
impl Record for Wedge {}

impl Record for Building {
    fn model(&self) -> usize {
        self.design as usize
    }
}

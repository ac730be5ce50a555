//! What there is to draw this frame. Each record mirrors the shaders' struct of the same name.

use std::ops::Range;

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::{Shape, ships::ShipPatches};

/// The game fills this in; the renderer uploads what has changed.
#[derive(Resource, Default)]
pub(crate) struct Scene {
    pub(crate) view: View,
    pub(crate) planets: Batch<Planet>,
    /// Planets first, then moons: the first `planets.len()` also get an atmosphere.
    pub(crate) globes: Batch<Globe>,
    pub(crate) territory: Batch<Wedge>,
    pub(crate) lanes: Batch<Lane>,
    pub(crate) buildings: Batch<Building>,
    /// The run of `buildings` that each model draws.
    pub(crate) building_runs: Vec<(Shape, Range<u32>)>,
    pub(crate) beams: Batch<Beam>,
    pub(crate) blasts: Batch<Blast>,
    pub(crate) ships: ShipPatches,
}

/// The records of one draw call, which know whether the GPU has them yet.
#[derive(Deref)]
pub(crate) struct Batch<T> {
    #[deref]
    records: Vec<T>,
    changed: bool,
}

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self { records: Vec::new(), changed: false }
    }
}

impl<T: Pod> Batch<T> {
    pub(crate) fn edit(&mut self) -> &mut Vec<T> {
        self.changed = true;
        &mut self.records
    }

    /// The bytes to upload, once after each edit.
    pub(super) fn take_changes(&mut self) -> Option<&[u8]> {
        std::mem::take(&mut self.changed).then(|| bytemuck::cast_slice(&self.records))
    }
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct View {
    pub(super) clip_from_world: Mat4,
    pub(super) eye: Vec3,
    pub(super) focal: f32,
    pub(super) right: Vec3,
    pub(super) point: f32,
    pub(super) up: Vec3,
    pub(super) remoteness: f32,
    pub(super) forward: Vec3,
    pub(super) near: f32,
    pub(super) size: Vec2,
    pub(crate) tick: u32,
    pub(crate) tick_fraction: f32,
    pub(super) hull_from: f32,
    pub(super) streak_from: f32,
    pub(super) octaves: u32,
    pub(super) sky_cells: u32,
    pub(super) seconds: f32,
    pub(super) ship_slots: u32,
    pub(super) patches: u32,
    pub(super) headroom: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Planet {
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
    pub(crate) owner: Vec4,
    pub(crate) copies: f32,
    pub(crate) weight: f32,
    pub(crate) crowding: f32,
    pub(crate) side: u32,
}

impl Planet {
    pub(crate) fn neutral(centre: Vec3, radius: f32) -> Self {
        Self { centre, radius, owner: Vec4::ZERO, copies: 1.0, weight: 1.0, crowding: 1.0, side: 0 }
    }
}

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

impl Globe {
    /// Surfaces below this number are planets' (`ground` in `globes.wgsl`).
    pub(crate) const MOON_SURFACE: u32 = 5;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Wedge {
    pub(crate) rim: [Vec2; 2],
    pub(crate) planet: u32,
    pub(crate) neighbour: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lane {
    pub(crate) ends: [u32; 2],
    pub(crate) brightness: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Building {
    pub(crate) moon: Vec3,
    pub(crate) moon_radius: f32,
    pub(crate) colour: Vec3,
    pub(crate) size: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Beam {
    pub(crate) gun: Vec3,
    pub(crate) progress: f32,
    pub(crate) hit: Vec3,
    pub(crate) width: f32,
    pub(crate) colour: Vec4,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Blast {
    pub(crate) centre: Vec3,
    pub(crate) progress: f32,
    pub(crate) drift: Vec3,
    pub(crate) radius: f32,
    pub(crate) colour: Vec4,
}

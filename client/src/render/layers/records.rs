//! The records that the layers draw. Each mirrors a struct in its layer's shader.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use crate::render::layer::Record;

/// A triangle of the tint over what a side owns.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Wedge {
    pub(crate) rim: [Vec2; 2],
    pub(crate) planet: u32,
    pub(crate) neighbour: u32,
    pub(crate) near: [u32; 8],
}

impl Record for Wedge {}

/// A level disc of glowing gas: a nebula, or the dust along a belt.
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

/// A planet or a moon.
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

impl Globe {
    /// Surfaces below this number are planets' (see `grounds.wgsl`).
    pub(crate) const MOON_SURFACE: u32 = 7;
}

/// An asteroid of a belt.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Rock {
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
}

impl Record for Rock {}

/// A square of the galaxy's plane, 16 cells across: the light of a player's sensors, and the murk.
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

/// The lane between two planets.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lane {
    pub(crate) ends: [u32; 2],
    pub(crate) brightness: f32,
}

impl Record for Lane {}

/// A spore, a grazer or a hunter, painted on one quad.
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

/// The mouth of a wormhole.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vortex {
    pub(crate) centre: Vec3,
    /// From 0, a spark, to 1, wide open.
    pub(crate) openness: f32,
}

impl Record for Vortex {}

/// A shot.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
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

/// A fireball, a shock ring or a shower of sparks. Each has a buffer, and so a type, of its own.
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

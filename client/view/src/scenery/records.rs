//! The records that a renderer draws. The window's shaders and the page's both read these bytes.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

/// A planet and its zone. Every shader can read these.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Planet {
    pub centre: Vec3,
    pub radius: f32,
    /// The owner's colour; alpha is 0 for a neutral planet.
    pub owner: Vec4,
    /// The colour of whoever is capturing it; alpha is how far they have come.
    pub captor: Vec4,
    /// Ships drawn for each one followed in this zone.
    pub copies: f32,
    /// How strongly a far ship is drawn.
    pub weight: f32,
    /// Raises the sizes at which ships get more detail, in a crowded zone.
    pub crowding: f32,
    /// Equal for allies; 0 for a neutral planet.
    pub side: u32,
}

impl Planet {
    pub fn neutral(centre: Vec3, radius: f32) -> Self {
        Self { centre, radius, copies: 1.0, weight: 1.0, crowding: 1.0, ..Self::zeroed() }
    }
}

/// A triangle of the tint over what a side owns.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Wedge {
    pub rim: [Vec2; 2],
    pub planet: u32,
    pub neighbour: u32,
    pub near: [u32; 8],
}

/// A level disc of glowing gas: a nebula, or the dust along a belt.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cloud {
    pub centre: Vec3,
    pub radius: f32,
    pub colour: Vec3,
    /// 0 for a smooth haze, which is cheaper to draw.
    pub swirl: f32,
}

/// A planet or a moon.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Globe {
    pub centre: Vec3,
    pub radius: f32,
    pub planet: u32,
    pub seed: u32,
    pub surface: u32,
    pub least: f32,
}

impl Globe {
    /// Surfaces below this number are planets' (see `grounds.wgsl`).
    pub const MOON_SURFACE: u32 = 7;
}

/// An asteroid of a belt.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Rock {
    pub centre: Vec3,
    pub radius: f32,
}

/// A square of the galaxy's plane, 16 cells across: the light of a player's sensors, and the murk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FogPatch {
    /// As (x, z).
    pub corner: Vec2,
    pub width: f32,
    /// The murk thins out to nothing at this distance from the origin.
    pub rim: f32,
    /// The sheet runs through the planets and the rocks, or shadows would fall beside them.
    /// They go one facet beyond each edge, so that two patches agree on the slope where they meet.
    pub heights: [[f32; FogPatch::FACETS + 3]; FogPatch::FACETS + 3],
    pub padding: u32,
    /// Row by row. Each has the light at all four of its corners, so that a pixel reads one word.
    pub cells: [[u8; 4]; 256],
}

impl FogPatch {
    /// The quads along its side.
    pub const FACETS: usize = 4;
}

/// The lane between two planets.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Lane {
    pub ends: [u32; 2],
    pub brightness: f32,
}

/// A spore, a grazer or a hunter, painted on one quad.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Figure {
    pub centre: Vec3,
    /// From its middle to its nose.
    pub radius: f32,
    pub heading: Vec3,
    /// How far through its stroke it is, in radians.
    pub stroke: f32,
    pub light: Vec3,
    /// Its place in the food chain, from 0.
    pub species: u32,
}

/// The mouth of a wormhole.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vortex {
    pub centre: Vec3,
    /// From 0, a spark, to 1, wide open.
    pub openness: f32,
}

/// A shot.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Beam {
    pub gun: Vec3,
    pub progress: f32,
    pub hit: Vec3,
    pub width: f32,
    pub colour: Vec3,
    pub heavy: f32,
}

/// A fireball, a shock ring or a shower of sparks.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Burst {
    pub centre: Vec3,
    pub progress: f32,
    pub drift: Vec3,
    pub radius: f32,
    pub colour: Vec3,
    pub seed: u32,
}

/// A building, or a site, on its moon.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Building {
    pub moon: Vec3,
    pub moon_radius: f32,
    pub colour: Vec3,
    pub size: f32,
    pub design: u32,
    /// From 0 to 1.
    pub built: f32,
    pub padding: [u32; 2],
}

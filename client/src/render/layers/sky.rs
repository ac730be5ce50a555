//! The nebula and the stars.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use myriad_view::scenery::Random;

use crate::render::layer::Record;
use crate::render::{Detail, Scene};
use crate::state::Viewport;

/// How far the camera may turn, in radians, before the stars in view are chosen again.
const SLACK: f32 = 0.06;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Star {
    direction: Vec3,
    /// From 0 for the brightest to 1 for the faintest.
    rank: f32,
}

impl Record for Star {}

/// Every star in the sky, the brightest first.
pub(crate) struct Catalogue(Vec<Star>);

impl Default for Catalogue {
    fn default() -> Self {
        const STARS: u32 = 90_000;
        let mut random = Random::default();
        let star = |number: u32| {
            let (y, around) = (random.roll() * 2.0 - 1.0, Vec2::from_angle(random.roll() * TAU));
            let direction = (around * (1.0 - y * y).sqrt()).extend(y).xzy();
            Star { direction, rank: number as f32 / STARS as f32 }
        };
        Self((0..STARS).map(star).collect())
    }
}

/// The view takes in a thirtieth of the sky, so only those stars go to the GPU.
pub(crate) fn choose_stars(
    viewport: Res<Viewport>,
    detail: Res<Detail>,
    catalogue: Local<Catalogue>,
    mut chosen_for: Local<(Vec3, f32)>,
    mut scene: ResMut<Scene>,
) {
    let reach = (viewport.size.length() * 0.5 / viewport.focal).atan();
    let still = chosen_for.0.distance(viewport.forward) + reach - chosen_for.1 < SLACK;
    if still && !detail.is_changed() && scene.has(std::any::TypeId::of::<Star>()) {
        return;
    }
    *chosen_for = (viewport.forward, reach);
    let least = (reach + SLACK).cos();
    let stars = catalogue.0.iter().take_while(|star| star.rank < detail.stars);
    scene.show(stars.filter(|star| star.direction.dot(viewport.forward) > least).copied());
}

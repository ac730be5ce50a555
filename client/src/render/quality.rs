//! How much drawing the machine is asked to do.

use bevy::camera::Hdr;
use bevy::post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use wgpu::DeviceType;

use super::governor::Governor;
use crate::settings::{Quality, Settings};

/// The figures behind the quality setting.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Detail {
    pub(crate) name: &'static str,
    /// The most ships to draw, companions included. Beyond it, companions brighten instead.
    pub(crate) ships: f32,
    /// Ships in one zone that can all have hulls; a fuller zone gets them only from closer by.
    pub(crate) hulls: f32,
    /// The most effects of each kind that are alive at once.
    pub(crate) effects: usize,
    /// Bytes a second from a server in this process. Loopback has plenty, so the limit is the drawing.
    pub(crate) local_budget: u32,
    pub(super) level: Level,
    /// The lengths on screen, in points, from which a ship has each of these.
    pub(super) streak_from: f32,
    pub(super) wake_from: f32,
    pub(super) hull_from: f32,
    pub(super) fine_from: f32,
    pub(super) octaves: u32,
    pub(super) sky_cells: u32,
    /// The share of the stars that are drawn.
    pub(super) stars: f32,
}

/// `QUALITY` in the shaders.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Level {
    Low,
    Medium,
    High,
}

impl Detail {
    pub(super) const LOW: Self = Self {
        name: "low",
        ships: 60_000.0,
        hulls: 1_200.0,
        effects: 800,
        local_budget: 3_000_000 / 8,
        level: Level::Low,
        streak_from: 1.7,
        wake_from: 7.0,
        hull_from: 7.0,
        fine_from: 22.0,
        octaves: 4,
        sky_cells: 48,
        stars: 0.35,
    };

    const MEDIUM: Self = Self {
        name: "medium",
        ships: 200_000.0,
        hulls: 5_000.0,
        effects: 4_000,
        local_budget: 5_000_000 / 8,
        level: Level::Medium,
        streak_from: 0.8,
        wake_from: 2.5,
        hull_from: 6.0,
        fine_from: 18.0,
        octaves: 5,
        sky_cells: 160,
        stars: 0.7,
    };

    const HIGH: Self = Self {
        name: "high",
        ships: 500_000.0,
        hulls: 12_000.0,
        effects: 12_000,
        local_budget: 8_000_000 / 8,
        level: Level::High,
        streak_from: 0.3,
        wake_from: 1.2,
        hull_from: 5.0,
        fine_from: 14.0,
        octaves: 6,
        sky_cells: 1,
        stars: 1.0,
    };

    pub(crate) fn is_lowest(&self) -> bool {
        self.level == Level::Low
    }

    pub(super) fn has_bloom(&self) -> bool {
        self.level != Level::Low
    }
}

/// Follows the setting or, left on automatic, the kind of GPU and how it has coped.
pub(super) fn choose(
    settings: Res<Settings>,
    adapter: Res<RenderAdapterInfo>,
    governor: Res<Governor>,
    mut detail: ResMut<Detail>,
) {
    let steps: &[Detail] = match (settings.quality, adapter.device_type) {
        (Quality::Low, _) | (Quality::Auto, DeviceType::Cpu) => &[Detail::LOW],
        (Quality::Medium, _) => &[Detail::MEDIUM],
        (Quality::High, _) => &[Detail::HIGH],
        (Quality::Auto, DeviceType::DiscreteGpu) => &[Detail::HIGH, Detail::MEDIUM, Detail::LOW],
        (Quality::Auto, _) => &[Detail::MEDIUM, Detail::LOW],
    };
    detail.set_if_neq(steps[governor.steps_down.min(steps.len() - 1)]);
}

pub(super) fn equip_camera(
    detail: Res<Detail>,
    settings: Res<Settings>,
    camera: Single<Entity, With<Camera>>,
    mut commands: Commands,
) {
    let mut camera = commands.entity(*camera);
    camera.insert(if detail.level == Level::High { Msaa::Sample4 } else { Msaa::Off });
    if detail.has_bloom() {
        // Only what is bright glows, and so the dark between the ships stays dark.
        camera.insert(Bloom {
            intensity: if settings.reduced_flashes { 0.08 } else { 0.2 },
            low_frequency_boost: 0.35,
            prefilter: BloomPrefilter { threshold: 0.5, threshold_softness: 0.6 },
            composite_mode: BloomCompositeMode::Additive,
            ..Bloom::NATURAL
        });
    } else {
        camera.remove::<(Bloom, Hdr)>();
    }
}

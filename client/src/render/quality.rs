//! How much drawing the machine is asked to do.

use bevy::{
    camera::Hdr, post_process::bloom::Bloom, prelude::*, render::renderer::RenderAdapterInfo,
};

use crate::settings::{Quality, Settings};

/// The figures behind the quality setting.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Detail {
    pub(crate) name: &'static str,
    /// The most ships to draw, companions included. Beyond it, companions brighten instead.
    pub(crate) ships: f32,
    /// Ships in one zone that can all have hulls; a fuller zone gets them only from closer by.
    pub(crate) hulls: f32,
    /// The most beams alive at once, and the most explosions.
    pub(crate) effects: usize,
    /// Bytes a second from a server in this process. Loopback has plenty, so the limit is the drawing.
    pub(crate) local_budget: u32,
    pub(super) hull_from: f32,
    pub(super) streak_from: f32,
    pub(super) octaves: u32,
    pub(super) sky_cells: u32,
    /// The share of the stars that are drawn.
    pub(super) stars: f32,
    pub(super) bloom: bool,
}

impl Detail {
    pub(super) const LOW: Self = Self {
        name: "low",
        ships: 60_000.0,
        hulls: 1_500.0,
        effects: 1_200,
        local_budget: 1_000_000 / 8,
        hull_from: 6.0,
        streak_from: 1.0,
        octaves: 4,
        sky_cells: 40,
        stars: 0.35,
        bloom: false,
    };

    const HIGH: Self = Self {
        name: "high",
        ships: 600_000.0,
        hulls: 12_000.0,
        effects: 12_000,
        local_budget: 8_000_000 / 8,
        hull_from: 5.0,
        streak_from: 0.0,
        octaves: 6,
        sky_cells: 220,
        stars: 1.0,
        bloom: true,
    };
}

/// Follows the setting; left on automatic, a software renderer gets low quality.
pub(super) fn choose(
    settings: Res<Settings>,
    adapter: Res<RenderAdapterInfo>,
    mut detail: ResMut<Detail>,
) {
    detail.set_if_neq(match settings.quality {
        Quality::Low => Detail::LOW,
        Quality::Auto if adapter.device_type == wgpu::DeviceType::Cpu => Detail::LOW,
        Quality::Auto | Quality::High => Detail::HIGH,
    });
}

pub(super) fn equip_camera(
    detail: Res<Detail>,
    camera: Single<Entity, With<Camera>>,
    mut commands: Commands,
) {
    let mut camera = commands.entity(*camera);
    if detail.bloom {
        let bloom = Bloom { intensity: 0.2, ..Bloom::NATURAL };
        camera.insert((bloom, Msaa::Sample4));
    } else {
        camera.remove::<(Bloom, Hdr)>().insert(Msaa::Off);
    }
}

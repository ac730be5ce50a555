//! Decides how many companions each followed ship gets, so that a sampled zone looks as full as it is.

use bevy::prelude::*;
use myriad_view::scenery::{self, approach};

use crate::render::scene::Planet;
use crate::render::{Detail, Scene};
use crate::state::{ShownWar, Viewport};

/// One thread of the GPU places all of a ship's companions.
const MOST_COPIES: f32 = 500.0;
/// With more ships than this in view, far ones are drawn fainter, or they would merge into blots;
/// with fewer, brighter.
const BRIGHT_SHIPS: f32 = 20_000.0;
/// How far from its planet a zone's ships may be, for telling whether any are on screen.
const ZONE_REACH: f32 = 130.0;

#[derive(Resource, Default)]
pub(crate) struct Crowds {
    pub(super) zones: scenery::Crowds,
    /// Ships in the zones on screen, companions included.
    pub(crate) drawn: u32,
}

pub(super) fn add_companions(
    war: Res<ShownWar>,
    viewport: Res<Viewport>,
    detail: Res<Detail>,
    time: Res<Time<Real>>,
    mut crowds: ResMut<Crowds>,
    mut scene: ResMut<Scene>,
) {
    let in_view = |planet| {
        let place = war.place(planet);
        place.distance(viewport.eye) < ZONE_REACH || viewport.find(place, ZONE_REACH, 0.0).is_some()
    };
    let visible: f32 =
        war.chart.planet_ids().filter(|&p| in_view(p)).map(|p| war.state.ships_in(p) as f32).sum();
    let visible = visible.max(1.0);
    let affordable = (detail.ships / visible).min(1.0);

    let exposure = (BRIGHT_SHIPS / visible).sqrt().clamp(0.42, 2.0);

    let seconds = time.delta_secs();
    crowds.drawn = 0;
    for (planet, record) in war.chart.planet_ids().zip(scene.edit::<Planet>()) {
        let zone = crowds.zones.zone(planet);
        zone.ships = war.state.ships_in(planet);
        let wanted = (zone.sampling() * affordable).clamp(1.0, MOST_COPIES);
        // Companions shift when their number does, so small changes are ignored.
        if wanted == 1.0 || !(0.85..1.15).contains(&(wanted / zone.copies)) {
            zone.copies = wanted;
        }
        let drawn = zone.followed[0] as f32 + zone.followed[1] as f32 * zone.copies;
        record.copies = approach(record.copies, zone.copies, seconds);
        record.weight = (zone.sampling() / zone.copies).max(1.0).sqrt() * exposure;
        record.crowding =
            approach(record.crowding, (drawn / detail.hulls).max(1.0).sqrt(), seconds);
        if in_view(planet) {
            crowds.drawn = crowds.drawn.saturating_add(drawn as u32);
        }
    }
}

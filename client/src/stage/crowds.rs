//! Decides how many companions each followed ship gets, so that a sampled zone looks as full as it is.

use bevy::prelude::*;
use myriad_protocol::PlanetId;

use super::approach;
use crate::render::scene::Planet;
use crate::render::{Detail, Scene};
use crate::state::{ShownWar, Viewport};

/// The exact counts run a little ahead of the picture, so a small shortfall is not sampling.
const SAMPLED_FROM: f32 = 1.3;
/// One thread of the GPU places all of a ship's companions.
const MOST_COPIES: f32 = 500.0;
/// With more ships than this in view, far ones are drawn fainter, or they would merge into blots;
/// with fewer, brighter.
const BRIGHT_SHIPS: f32 = 20_000.0;
/// How far from its planet a zone's ships may be, for telling whether any are on screen.
const ZONE_REACH: f32 = 130.0;

#[derive(Resource, Default)]
pub(crate) struct Crowds {
    zones: Vec<Zone>,
    /// Ships in the zones on screen, companions included.
    pub(crate) drawn: u32,
}

#[derive(Clone, Copy, Default)]
struct Zone {
    /// The ships in the GPU's buffer: those that get no companions, and those that do.
    followed: [u32; 2],
    /// The zone's true count.
    ships: u32,
    copies: f32,
}

impl Zone {
    /// The ships that each followed one stands for.
    fn sampling(&self) -> f32 {
        let [whole, sampled] = self.followed;
        let missing = self.ships.saturating_sub(whole + sampled);
        let ratio = 1.0 + missing as f32 / sampled.max(1) as f32;
        if ratio < SAMPLED_FROM || missing < 24 { 1.0 } else { ratio }
    }
}

impl Crowds {
    pub(super) fn count(&mut self, zone: PlanetId, sampled: bool, change: i32) {
        let followed = &mut self.zone(zone).followed[usize::from(sampled)];
        *followed = followed.saturating_add_signed(change);
    }

    pub(super) fn copies(&mut self, zone: PlanetId) -> f32 {
        self.zone(zone).copies
    }

    fn zone(&mut self, zone: PlanetId) -> &mut Zone {
        if zone.index() >= self.zones.len() {
            self.zones.resize(zone.index() + 1, default());
        }
        &mut self.zones[zone.index()]
    }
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

    crowds.drawn = 0;
    for (planet, record) in war.chart.planet_ids().zip(scene.edit::<Planet>()) {
        let zone = crowds.zone(planet);
        zone.ships = war.state.ships_in(planet);
        let wanted = (zone.sampling() * affordable).clamp(1.0, MOST_COPIES);
        // Companions shift when their number does, so small changes are ignored.
        if wanted == 1.0 || !(0.85..1.15).contains(&(wanted / zone.copies)) {
            zone.copies = wanted;
        }
        let drawn = zone.followed[0] as f32 + zone.followed[1] as f32 * zone.copies;
        record.copies = approach(record.copies, zone.copies, &time);
        record.weight = (zone.sampling() / zone.copies).max(1.0).sqrt() * exposure;
        record.crowding = approach(record.crowding, (drawn / detail.hulls).max(1.0).sqrt(), &time);
        if in_view(planet) {
            crowds.drawn = crowds.drawn.saturating_add(drawn as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn companions_make_up_the_ships_that_are_not_followed() {
        let zone = Zone { followed: [10, 500], ships: 4010, copies: 1.0 };
        assert_eq!(zone.sampling(), 8.0);
    }

    #[test]
    fn a_zone_whose_count_is_only_a_little_ahead_gets_none() {
        assert_eq!(Zone { followed: [0, 500], ships: 560, copies: 1.0 }.sampling(), 1.0);
        assert_eq!(Zone { followed: [0, 3], ships: 12, copies: 1.0 }.sampling(), 1.0);
    }
}

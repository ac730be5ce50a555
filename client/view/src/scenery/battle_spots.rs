//! Finds the thick of the fighting, from where ships have lately died.

use std::collections::VecDeque;

use glam::{Vec3, Vec4};
use myriad_protocol::{Camera, Moment, Tick, Ticks};

use crate::WarView;
use crate::camera::director::Subject;

const REMEMBERED: usize = 256;
const REMEMBERED_FOR: Ticks = Ticks(5 * Ticks::SECOND.0);
/// Fewer wrecks than this say little about where the fighting is.
const ENOUGH: usize = 24;
/// Wrecks this close together are of one fight.
const REACH: f32 = 35.0;
/// Wrecks within this distance of a planet are of its battle.
const BATTLEFIELD: f32 = 110.0;

/// Each wreck's time and place, and the number of ships that it stands for.
#[derive(Default)]
pub struct BattleSpots(VecDeque<(Tick, Vec3, f32)>);

impl BattleSpots {
    pub(super) fn note(&mut self, now: Tick, place: Vec3, ships: f32) {
        if self.0.len() == REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back((now, place, ships));
    }

    pub(super) fn forget_old(&mut self, now: Tick) {
        while self.0.pop_front_if(|wreck| now.since(wreck.0) > REMEMBERED_FOR).is_some() {}
    }

    pub fn is_informed(&self) -> bool {
        self.0.len() >= ENOUGH
    }

    pub fn thickest(&self) -> Option<Vec3> {
        self.thickest_within(Vec3::ZERO, f32::INFINITY).filter(|_| self.is_informed())
    }

    /// Where to film a subject from. `None` for the whole map, and for a fleet that is no more.
    pub fn framing(&self, war: &WarView, now: Moment, subject: Subject) -> Option<Camera> {
        let (focus, distance) = match subject {
            Subject::Galaxy => return None,
            Subject::Fleet(id) => (war.state.fleets.get(&id)?.position(&war.chart, now), 190.0),
            Subject::Planet(planet) => {
                // The thick of the fight is in the middle, with the planet still in the picture.
                let planet = war.place(planet);
                let spot = self.thickest_within(planet, BATTLEFIELD).unwrap_or(planet);
                (planet.lerp(spot, 0.7), 135.0 + planet.distance(spot) * 0.8)
            }
        };
        Some(Camera { focus, distance })
    }

    fn thickest_within(&self, middle: Vec3, radius: f32) -> Option<Vec3> {
        // The sum of the places, weighted by ships, and of the ships.
        let cluster = |centre: Vec3| -> Vec4 {
            let near = self.0.iter().filter(|(_, place, _)| place.distance(centre) < REACH);
            near.map(|&(_, place, ships)| place.extend(1.0) * ships).sum()
        };
        let places = self.0.iter().map(|&(_, place, _)| place);
        let clusters = places.filter(|place| place.distance(middle) < radius).map(cluster);
        clusters.max_by(|a, b| a.w.total_cmp(&b.w)).map(|sum| sum.truncate() / sum.w)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fight_with_most_deaths_is_found_until_it_is_old_news() {
        let mut spots = BattleSpots::default();
        for i in 0..20 {
            spots.note(Tick(0), Vec3::X * -300.0, 1.0);
            spots.note(Tick(0), Vec3::X * (100.0 + (i % 2) as f32 * 10.0), 4.0);
        }
        assert_eq!(spots.thickest(), Some(Vec3::X * 105.0));

        spots.forget_old(Tick(1) + REMEMBERED_FOR);
        assert_eq!(spots.thickest(), None);
    }
}

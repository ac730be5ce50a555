//! Keeps track of one ship, for the camera that follows it.
//!
//! The wire names a ship only by its slot in a zone's page. One that crosses a border is therefore
//! found again by its team, type and mark, near where it should be.

use bevy::prelude::*;
use myriad_protocol::{Chart, Moment, Ship, ShipRole};

use crate::stage::{Fate, ShipSlot};

/// Seconds for which a ship that has left its page is looked for, and a wreck is looked at.
const PATIENCE: f32 = 3.0;
/// How far from its last course a ship may be found again.
const STRAYING: f32 = 25.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct FollowTarget {
    slot: usize,
    pub(crate) ship: Ship,
    pub(crate) fate: Fate,
    /// Seconds since it was last seen flying.
    unseen: f32,
    pub(crate) position: Vec3,
    pub(super) heading: Vec3,
}

impl FollowTarget {
    /// A ship near `place`, and a large fighter if there is one. Large ships are never sampled out.
    pub(super) fn pick(
        ships: &[ShipSlot],
        chart: &Chart,
        place: Vec3,
        now: Moment,
        except: Option<&Self>,
    ) -> Option<Self> {
        let appeal = |target: &Self| {
            let kind = chart.ship_type(target.ship.kind);
            let role = if kind.role == ShipRole::Fighter { 4.0 } else { 1.0 };
            kind.length * role / (target.position.distance(place) + 30.0).powi(2)
        };
        let others = flying(ships, now).filter(|it| except.is_none_or(|old| !old.is(&it.ship)));
        others.max_by(|a, b| appeal(a).total_cmp(&appeal(b)))
    }

    /// False once there is nothing more to see.
    pub(super) fn track(&mut self, ships: &[ShipSlot], now: Moment, seconds: f32) -> bool {
        if self.fate != Fate::Died {
            let occupant = ships.get(self.slot).filter(|occupant| self.is(&occupant.ship));
            self.fate = occupant.map_or(Fate::Left, |occupant| occupant.fate);
            self.ship = occupant.map_or(self.ship, |occupant| occupant.ship);
            (self.position, self.heading) = self.ship.course.arc().at(now);
        }
        if self.fate == Fate::Left {
            let is_it =
                |it: &Self| self.is(&it.ship) && it.position.distance(self.position) < STRAYING;
            *self = flying(ships, now).find(is_it).unwrap_or(*self);
        }
        self.unseen = if self.fate == Fate::Flying { 0.0 } else { self.unseen + seconds };
        self.unseen < PATIENCE
    }

    fn is(&self, ship: &Ship) -> bool {
        (ship.team, ship.kind, ship.mark) == (self.ship.team, self.ship.kind, self.ship.mark)
    }
}

fn flying(ships: &[ShipSlot], now: Moment) -> impl Iterator<Item = FollowTarget> {
    let slots = ships.iter().enumerate().filter(|(_, occupant)| occupant.fate == Fate::Flying);
    slots.map(move |(slot, &ShipSlot { ship, fate, .. })| {
        let (position, heading) = ship.course.arc().at(now);
        FollowTarget { slot, ship, fate, unseen: 0.0, position, heading }
    })
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Course, PlanetId, Pose, Tick};

    use super::*;

    /// At `x` when the match begins, and flying along that axis at ten units a second.
    fn occupant(x: f32, mark: u8, fate: Fate) -> ShipSlot {
        let course = Course::straight(Tick(0), Pose::nearest(Vec3::X * x, Vec3::X), 10.0);
        ShipSlot { zone: PlanetId(0), ship: Ship { course, mark, ..default() }, fate }
    }

    fn at(seconds: u32) -> Moment {
        Tick(seconds * 30).into()
    }

    fn target() -> FollowTarget {
        flying(&[occupant(0.0, 7, Fate::Flying)], at(0)).next().unwrap()
    }

    #[test]
    fn a_ship_is_found_again_in_its_new_zone_and_not_mistaken_for_its_like() {
        let mut target = target();
        let mut ships = vec![occupant(0.0, 7, Fate::Left), occupant(300.0, 7, Fate::Flying)];
        assert!(target.track(&ships, at(1), 1.0));
        assert_eq!((target.fate, target.position.x.round()), (Fate::Left, 10.0));

        ships[0] = occupant(0.0, 8, Fate::Flying);
        ships.push(occupant(2.0, 7, Fate::Flying));
        assert!((2..9).all(|second| target.track(&ships, at(second), 1.0)));
        assert_eq!((target.slot, target.position.x.round()), (2, 82.0));
    }

    #[test]
    fn the_camera_stays_with_a_wreck_for_a_moment_and_gives_up_on_a_lost_ship() {
        for (fate, rests_at) in [(Fate::Died, 10.0), (Fate::Left, 30.0)] {
            let (mut target, ships) = (target(), [occupant(0.0, 7, fate)]);
            let watched = [1, 2, 3].map(|second| target.track(&ships, at(second), 1.0));
            assert_eq!((watched, target.position.x.round()), ([true, true, false], rests_at));
        }
    }
}

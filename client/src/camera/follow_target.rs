//! Keeps track of one ship, for the camera that follows it.
//!
//! The wire names a ship only by its slot in a zone's page. One that crosses a border is therefore
//! found again by its team, type and mark, near where it should be.

use bevy::prelude::*;
use myriad_protocol::{Chart, Moment, Ship, ShipRole};

use crate::stage::{Fate, Tenant};

/// Seconds for which a ship that has left its page is looked for, and a wreck is looked at.
const PATIENCE: f32 = 3.0;
/// How far from its last course a ship may be found again.
const STRAYING: f32 = 25.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Quarry {
    slot: usize,
    pub(crate) ship: Ship,
    pub(crate) fate: Fate,
    /// Seconds since it was last seen flying.
    unseen: f32,
    pub(crate) position: Vec3,
    pub(super) heading: Vec3,
}

impl Quarry {
    /// A ship near `place`, and a large fighter if there is one. Large ships are never sampled out.
    pub(super) fn pick(
        ships: &[Tenant],
        chart: &Chart,
        place: Vec3,
        now: Moment,
        except: Option<&Self>,
    ) -> Option<Self> {
        let appeal = |quarry: &Self| {
            let kind = chart.ship_type(quarry.ship.kind);
            let role = if kind.role == ShipRole::Fighter { 4.0 } else { 1.0 };
            kind.length * role / (quarry.position.distance(place) + 30.0).powi(2)
        };
        let others = flying(ships, now).filter(|it| except.is_none_or(|old| !old.is(&it.ship)));
        others.max_by(|a, b| appeal(a).total_cmp(&appeal(b)))
    }

    /// False once there is nothing more to see.
    pub(super) fn track(&mut self, ships: &[Tenant], now: Moment, seconds: f32) -> bool {
        if self.fate != Fate::Died {
            let tenant = ships.get(self.slot).filter(|tenant| self.is(&tenant.ship));
            self.fate = tenant.map_or(Fate::Left, |tenant| tenant.fate);
            self.ship = tenant.map_or(self.ship, |tenant| tenant.ship);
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

fn flying(ships: &[Tenant], now: Moment) -> impl Iterator<Item = Quarry> {
    let slots = ships.iter().enumerate().filter(|(_, tenant)| tenant.fate == Fate::Flying);
    slots.map(move |(slot, &Tenant { ship, fate, .. })| {
        let (position, heading) = ship.course.arc().at(now);
        Quarry { slot, ship, fate, unseen: 0.0, position, heading }
    })
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Course, PlanetId, Pose, Tick};

    use super::*;

    /// At `x` when the match begins, and flying along that axis at ten units a second.
    fn tenant(x: f32, mark: u8, fate: Fate) -> Tenant {
        let course = Course::straight(Tick(0), Pose::nearest(Vec3::X * x, Vec3::X), 10.0);
        Tenant { zone: PlanetId(0), ship: Ship { course, mark, ..default() }, fate }
    }

    fn at(seconds: u32) -> Moment {
        Tick(seconds * 30).into()
    }

    fn quarry() -> Quarry {
        flying(&[tenant(0.0, 7, Fate::Flying)], at(0)).next().unwrap()
    }

    #[test]
    fn a_ship_is_found_again_in_its_new_zone_and_not_mistaken_for_its_like() {
        let mut quarry = quarry();
        let mut ships = vec![tenant(0.0, 7, Fate::Left), tenant(300.0, 7, Fate::Flying)];
        assert!(quarry.track(&ships, at(1), 1.0));
        assert_eq!((quarry.fate, quarry.position.x.round()), (Fate::Left, 10.0));

        ships[0] = tenant(0.0, 8, Fate::Flying);
        ships.push(tenant(2.0, 7, Fate::Flying));
        assert!((2..9).all(|second| quarry.track(&ships, at(second), 1.0)));
        assert_eq!((quarry.slot, quarry.position.x.round()), (2, 82.0));
    }

    #[test]
    fn the_camera_stays_with_a_wreck_for_a_moment_and_gives_up_on_a_lost_ship() {
        for (fate, rests_at) in [(Fate::Died, 10.0), (Fate::Left, 30.0)] {
            let (mut quarry, ships) = (quarry(), [tenant(0.0, 7, fate)]);
            let watched = [1, 2, 3].map(|second| quarry.track(&ships, at(second), 1.0));
            assert_eq!((watched, quarry.position.x.round()), ([true, true, false], rests_at));
        }
    }
}

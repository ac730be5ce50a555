//! Shots land, and what they destroy is removed.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Berth, FleetTask, Health, Tick};

use super::Hits;
use crate::fleets::Fleets;
use crate::planets::{Building, Lot};
use crate::schedule::Inbox;
use crate::schedule::columns::columns;
use crate::setting::Setting;
use crate::ships::{Body, Census, Hangar, Journal, Target, Wake};
use crate::teams::{Defeated, Teams};
use crate::totals::Totals;

struct Graveyard<'a> {
    setting: &'a Setting,
    census: &'a mut Census,
    hangar: &'a mut Hangar,
    journal: &'a mut Journal,
}

impl Graveyard<'_> {
    fn bury(&mut self, berth: Berth, body: &mut Body, wake: &mut Wake) {
        self.census.remove(berth, body, &self.setting.units);
        self.hangar.release(berth);
        self.journal.died(berth);
        body.hit_points = 0.0;
        *wake = Wake(Tick::NEVER);
    }
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn deal_damage(
    world: &mut SubWorld,
    ships: &mut Query<(&mut Body, &mut Wake)>,
    moons: &mut Query<&mut Building>,
    #[resource] setting: &Setting,
    #[resource] fleets: &Fleets,
    #[resource] hits: &mut Hits,
    #[resource] census: &mut Census,
    #[resource] hangar: &mut Hangar,
    #[resource] journal: &mut Journal,
    #[resource] teams: &mut Teams,
    #[resource] totals: &mut Totals,
) {
    let (mut ship_world, mut moon_world) = world.split_for_query(ships);
    let (bodies, wakes) = columns!(mut ships, &mut ship_world);
    let buildings = columns!(mut moons, &mut moon_world);
    let mut graveyard = Graveyard { setting, census, hangar, journal };
    for hit in hits.0.drain(..) {
        if let Some(shot) = hit.shot {
            totals.shots += 1;
            graveyard.journal.shot(hit.zone, shot);
        }
        match hit.victim {
            Target::Ship { berth, .. } => {
                let body = &mut bodies[berth.index()];
                if !body.is_alive() {
                    continue;
                }
                let dodges =
                    body.fleet.is_some_and(|slot| fleets[slot].shown.task == FleetTask::Retreating);
                body.hit_points -=
                    hit.damage * if dodges { setting.figures.limits.retreat_damage } else { 1.0 };
                let health = Health::from_fraction(body.hit_points / body.full_hit_points);
                if !body.is_alive() {
                    graveyard.bury(berth, body, &mut wakes[berth.index()]);
                    hit.shot.iter().for_each(|shot| teams.0[shot.team.index()].kills += 1);
                    teams.0[body.ship.team.index()].losses += 1;
                    totals.deaths += 1;
                } else if health != body.ship.health {
                    body.ship.health = health;
                    graveyard.journal.seen(berth, body);
                }
            }
            Target::Building { moon } => {
                let lot = &mut buildings[usize::from(moon)].lot;
                if let Lot::Standing(structure) = lot {
                    structure.hit_points -= hit.damage;
                    if structure.hit_points <= 0.0 {
                        *lot = Lot::Empty;
                    }
                }
            }
        }
    }
}

#[system]
pub(super) fn scuttle_defeated(
    world: &mut SubWorld,
    ships: &mut Query<(&mut Body, &mut Wake)>,
    #[resource] setting: &Setting,
    #[resource] defeats: &Inbox<Defeated>,
    #[resource] census: &mut Census,
    #[resource] hangar: &mut Hangar,
    #[resource] journal: &mut Journal,
) {
    let mut graveyard = Graveyard { setting, census, hangar, journal };
    for &Defeated(team) in defeats.iter() {
        let (bodies, wakes) = columns!(mut ships, world);
        for (index, (body, wake)) in bodies.iter_mut().zip(wakes).enumerate() {
            if body.is_alive() && body.ship.team == team {
                graveyard.bury(Berth::at(index), body, wake);
            }
        }
    }
}

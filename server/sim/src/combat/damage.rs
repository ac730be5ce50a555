//! Shots land, and what they destroy is removed.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Doctrine, Empires, FleetTask, Health, ShipSlot, Shot, Strategic, Tick};

use super::{Casualties, Casualty, Hits};
use crate::constants::MatchConstants;
use crate::fleets::Fleets;
use crate::planets::{Building, Lot};
use crate::schedule::{Inbox, columns, prefetch};
use crate::ships::{BATCH, Body, Census, SightingLog, SlotAllocator, Target, Wake};
use crate::teams::{Defeated, Takings, Teams};
use crate::totals::Totals;

pub(crate) struct Graveyard<'a> {
    pub constants: &'a MatchConstants,
    pub census: &'a mut Census,
    pub allocator: &'a mut SlotAllocator,
    pub sighting_log: &'a mut SightingLog,
}

impl Graveyard<'_> {
    pub(crate) fn bury(&mut self, slot: ShipSlot, body: &mut Body, wake: &mut Wake) {
        self.census.remove(slot, body, &self.constants.units);
        self.allocator.release(slot);
        self.sighting_log.died(slot);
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
    #[resource] constants: &MatchConstants,
    #[resource] fleets: &Fleets,
    #[resource] view: &Strategic,
    #[resource] hits: &mut Hits,
    #[resource] casualties: &mut Casualties,
    #[resource] census: &mut Census,
    #[resource] allocator: &mut SlotAllocator,
    #[resource] sighting_log: &mut SightingLog,
    #[resource] teams: &mut Teams,
    #[resource] empires: &Empires,
    #[resource] takings: &mut Takings,
    #[resource] totals: &mut Totals,
) {
    let (mut ship_world, mut moon_world) = world.split_for_query(ships);
    let (bodies, wakes) = columns!(mut ships, &mut ship_world);
    let buildings = columns!(mut moons, &mut moon_world);
    let mut graveyard = Graveyard { constants, census, allocator, sighting_log };
    for (index, &hit) in hits.0.iter().enumerate() {
        if index.is_multiple_of(BATCH) {
            prefetch(hits.0[index..].iter().take(BATCH).map(|hit| match hit.victim {
                Target::Ship { slot, .. } => bodies[slot.index()].serial,
                Target::Building { .. } => 0,
            }));
        }
        if let Some(shot) = hit.shot {
            totals.shots += 1;
            graveyard.sighting_log.shot(hit.zone, shot);
        }
        match hit.victim {
            Target::Ship { slot, .. } => {
                let body = &mut bodies[slot.index()];
                if !body.is_alive() {
                    continue;
                }
                let dodges =
                    body.fleet.is_some_and(|slot| fleets[slot].shown.task == FleetTask::Retreating);
                let (zone, team) = (hit.zone, body.ship.team);
                let exposure = match dodges {
                    true => constants.figures.limits.retreat_damage,
                    false => 1.0 + constants.logistics.fatigue(&constants.chart, view, team, zone),
                };
                body.hit_points -= hit.damage * exposure;
                let health = Health::from_fraction(body.hit_points / body.full_hit_points);
                if !body.is_alive() {
                    graveyard.bury(slot, body, &mut wakes[slot.index()]);
                    if let Some(Shot { team: killer, .. }) = hit.shot {
                        teams.0[killer.index()].kills += 1;
                        if constants.has_reports {
                            let strength = body.strength(&constants.units).into();
                            let emptied = body
                                .fleet
                                .filter(|&it| graveyard.census.crew(it).roster.is_empty());
                            let last_of = emptied.map(|slot| fleets[slot].shown.call_sign);
                            casualties.0.push(Casualty { zone, team, strength, last_of });
                        }
                        if empires.follows(killer, Doctrine::Salvage) {
                            let share = constants.figures.treasury.doctrines.salvage;
                            takings.add(killer, constants.units.ship(body.ship.kind).cost * share);
                        }
                    }
                    teams.0[team.index()].losses += 1;
                    totals.deaths += 1;
                } else if health != body.ship.health {
                    body.ship.health = health;
                    graveyard.sighting_log.seen(slot, body);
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
    hits.0.clear();
}

#[system]
pub(super) fn scuttle_defeated(
    world: &mut SubWorld,
    ships: &mut Query<(&mut Body, &mut Wake)>,
    #[resource] constants: &MatchConstants,
    #[resource] defeats: &Inbox<Defeated>,
    #[resource] census: &mut Census,
    #[resource] allocator: &mut SlotAllocator,
    #[resource] sighting_log: &mut SightingLog,
) {
    let mut graveyard = Graveyard { constants, census, allocator, sighting_log };
    for &Defeated(team) in defeats.iter() {
        let (bodies, wakes) = columns!(mut ships, world);
        for (index, (body, wake)) in bodies.iter_mut().zip(wakes).enumerate() {
            if body.is_alive() && body.ship.team == team {
                graveyard.bury(ShipSlot::at(index), body, wake);
            }
        }
    }
}

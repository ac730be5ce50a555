//! Moves fleets on from hop to hop, and merges those that meet.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{FleetTask, ShipSlot, Strategic, Tick, Ticks};

use super::{FleetRecord, Fleets, Party, RouteQueue, assign, rouse};
use crate::constants::MatchConstants;
use crate::schedule::columns;
use crate::sensors::Grids;
use crate::ships::{Body, Census, FleetSlot, Wake};

/// The ships whose positions stand for the fleet's.
const SAMPLE: usize = 15;
/// The time of arrival shown is corrected only if it is off by more than this.
const SLIP: Ticks = Ticks(60);

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn lead_fleets(
    world: &mut SubWorld,
    ships: &mut Query<(&mut Body, &mut Wake)>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] view: &Strategic,
    #[resource] grids: &Grids,
    #[resource] census: &mut Census,
    #[resource] fleets: &mut Fleets,
    #[resource] queue: &mut RouteQueue,
) {
    let (bodies, wakes) = columns!(mut ships, world);
    for slot in fleets.slots() {
        let (fleet, crew) = (&mut fleets[slot], &census.crew(slot).roster);
        if crew.is_empty() {
            fleets.disband(slot);
            continue;
        }
        let was_retreating = fleet.shown.task == FleetTask::Retreating;
        let is_there = fleet.shown.stopped_at().is_some()
            || has_arrived(fleet, crew, bodies, grids, *now, constants);
        if !is_there {
            continue;
        }
        if go_on(fleet, queue, *now, constants, view) || was_retreating {
            rouse(crew, wakes, *now);
        } else if let Some(elder) = elder_twin(fleets, slot) {
            assign(&crew.clone(), Some(elder), bodies, census, &constants.units);
            fleets.disband(slot);
        }
    }
}

/// A fleet is where its middle ship is, so it waits for stragglers but not for the last of them.
fn has_arrived(
    fleet: &mut FleetRecord,
    crew: &[ShipSlot],
    bodies: &[Body],
    grids: &Grids,
    now: Tick,
    constants: &MatchConstants,
) -> bool {
    let planet = constants.chart.planet(fleet.shown.next);
    let mut distances: Vec<_> = (crew.iter().step_by(crew.len().div_ceil(SAMPLE)))
        .map(|slot| bodies[slot.index()].ship.course.position_at(now))
        .map(|position| fleet.shown.distance_left(&constants.chart, position))
        .collect();
    distances.sort_by(f32::total_cmp);
    let distance = distances[distances.len() / 2];
    // Defenders come out to meet a fleet, so it may never reach the planet until it has won.
    let is_met = grids.is_contested(fleet.shown.next) && !fleet.avoids_fights(now);
    let near_enough = if is_met {
        constants.nearest.sure_radius(fleet.shown.next).min(3.0 * constants.leg)
    } else {
        0.0
    };
    if distance < near_enough.max(planet.radius + constants.leg + 2.0) {
        fleet.shown.arrives = now;
        return true;
    }
    let expected = now + Ticks::from_seconds(distance / constants.chart.fleet_speed);
    if expected.0.abs_diff(fleet.shown.arrives.0) > SLIP.0 {
        fleet.expect_after(distance, now, &constants.chart);
    }
    false
}

/// Decides what a fleet that is at a planet does next. True if it leaves.
fn go_on(
    fleet: &mut FleetRecord,
    queue: &mut RouteQueue,
    now: Tick,
    constants: &MatchConstants,
    view: &Strategic,
) -> bool {
    let here = fleet.shown.next;
    fleet.shown.task = FleetTask::Waiting;
    if !view.is_friendly(&constants.chart, here, fleet.shown.team) {
        fleet.shown.task = FleetTask::Attacking;
    } else if fleet.awaits_route {
        return false;
    } else if let Some(&hop) = fleet.route.front() {
        if now >= fleet.leave_at {
            fleet.route.pop_front();
            fleet.depart(hop, FleetTask::Travelling, now, &constants.chart, view);
            return true;
        }
    } else {
        while fleet.targets.pop_front_if(|target| *target == here).is_some() {}
        if fleet.targets.is_empty() {
            fleet.shown.task = FleetTask::Holding;
        } else {
            queue.request(fleet, Party::Alone);
        }
    }
    false
}

/// An older fleet of the team that is doing just the same at the same planet.
fn elder_twin(fleets: &Fleets, slot: FleetSlot) -> Option<FleetSlot> {
    let fleet = &fleets[slot];
    let is_settled = |it: &FleetRecord| {
        matches!(it.shown.task, FleetTask::Holding | FleetTask::Attacking) && !it.awaits_route
    };
    let is_twin = |other: &FleetRecord| {
        other.id < fleet.id
            && is_settled(other)
            && other.shown.next == fleet.shown.next
            && other.targets == fleet.targets
    };
    let mut candidates = fleets.of(fleet.shown.team).filter(|_| is_settled(fleet));
    candidates.find(|(_, other)| is_twin(other)).map(|(slot, _)| slot)
}

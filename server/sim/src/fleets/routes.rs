//! Answers the route queue: plans fleets' routes over the lanes, and ships' ways round the rock.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{FleetTask, PlanetId, Strategic, Tick, Ticks, route};

use super::queue::Request;
use super::{FleetRecord, Fleets, Party, RouteQueue, rouse};
use crate::constants::MatchConstants;
use crate::planets::{Transfer, can_capture};
use crate::schedule::{Inbox, columns};
use crate::ships::{Census, Wake};
use crate::teams::Views;
use crate::tiles::TileMap;

/// Has fleets think again when a planet that matters to them has changed hands.
#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn review_routes(
    world: &mut SubWorld,
    ships: &mut Query<&mut Wake>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] truth: &Strategic,
    #[resource] views: &Views,
    #[resource] census: &Census,
    #[resource] transfers: &Inbox<Transfer>,
    #[resource] fleets: &mut Fleets,
    #[resource] queue: &mut RouteQueue,
) {
    for transfer in transfers.iter() {
        for slot in fleets.slots() {
            let fleet = &mut fleets[slot];
            let view = views.of(fleet.shown.team, truth);
            if !view.sees(transfer.planet) {
                continue;
            }
            if fleet.shown.task == FleetTask::Retreating {
                if let Some(haven) = new_haven(fleet, *now, constants, view) {
                    fleet.depart(haven, FleetTask::Retreating, *now, &constants.chart, view);
                    rouse(&census.crew(slot).roster, columns!(mut ships, world), *now);
                }
            } else if is_affected(fleet, transfer.planet, constants, view) {
                queue.request(fleet, Party::Alone);
            }
        }
    }
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn plan_routes(
    world: &mut SubWorld,
    ships: &mut Query<&mut Wake>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] truth: &Strategic,
    #[resource] views: &Views,
    #[resource] census: &Census,
    #[resource] tiles: &mut TileMap,
    #[resource] fleets: &mut Fleets,
    #[resource] queue: &mut RouteQueue,
) {
    let (now, chart) = (*now, &*constants.chart);
    let nodes = chart.planets.len() + 2 * truth.wormholes.len();
    queue.serve(nodes as u32, |request, budget, gathering| {
        let (id, party) = match request {
            Request::Route(id, party) => (id, party),
            Request::Way(request) => return tiles.work_on(chart, request, budget),
        };
        if let Some(slot) = fleets.find(id) {
            let fleet = &mut fleets[slot];
            let view = views.of(fleet.shown.team, truth);
            fleet.awaits_route = false;
            *budget = budget.saturating_sub(plan(fleet, now, constants, view));
            if party != Party::Alone && fleet.shown.stopped_at().is_some() {
                fleet.leave_at = Tick::NEVER;
            }
            if set_out(fleet, now, constants, view) {
                rouse(&census.crew(slot).roster, columns!(mut ships, world), now);
            }
            if party != Party::Alone {
                gathering.push((id, length_ahead(fleet, now, constants, view)));
            }
        }
        if party != Party::Member {
            let longest = gathering.iter().map(|&(_, length)| length).fold(0.0, f32::max);
            for (id, length) in gathering.drain(..) {
                let wait = Ticks::from_seconds((longest - length) / chart.fleet_speed);
                fleets.find(id).into_iter().for_each(|slot| fleets[slot].leave_at = now + wait);
            }
        }
        true
    });
}

/// Somewhere else to run to, if the fleet's haven has fallen.
fn new_haven(
    fleet: &FleetRecord,
    now: Tick,
    constants: &MatchConstants,
    view: &Strategic,
) -> Option<PlanetId> {
    let (chart, shown) = (&*constants.chart, &fleet.shown);
    let is_friendly = |planet: &PlanetId| view.is_friendly(chart, *planet, shown.team);
    let here = shown.position(chart, now.into());
    let others = chart.planet_ids().filter(is_friendly).filter(|_| !is_friendly(&shown.next));
    others.min_by_key(|&planet| chart.planet(planet).position.distance(here).to_bits())
}

/// The planet is on the fleet's way, or was what let it attack where it is.
fn is_affected(
    fleet: &FleetRecord,
    planet: PlanetId,
    constants: &MatchConstants,
    view: &Strategic,
) -> bool {
    let (next, team) = (fleet.shown.next, fleet.shown.team);
    let is_next_hop = next == planet && fleet.shown.stopped_at().is_none();
    let is_cut_off = !view.is_friendly(&constants.chart, next, team)
        && !can_capture(constants, view, next, team);
    !fleet.targets.is_empty() && (fleet.route.contains(&planet) || is_next_hop || is_cut_off)
}

/// Fills in the fleet's route to its first target, and returns the work that took.
fn plan(fleet: &mut FleetRecord, now: Tick, constants: &MatchConstants, view: &Strategic) -> u32 {
    let Some(&target) = fleet.targets.front() else { return 0 };
    let (chart, shown) = (&*constants.chart, &fleet.shown);
    let here = shown.position(chart, now.into());
    let distance_to = |planet| chart.planet(planet).position.distance(here);
    let is_friendly = |planet: &PlanetId| view.is_friendly(chart, *planet, shown.team);

    // A route starts on friendly ground, so that a fleet cannot slip past a front.
    let detour =
        |&planet: &PlanetId| (distance_to(planet) + chart.distance(planet, target)).to_bits();
    let ends = [shown.next, shown.stopped_at().unwrap_or(shown.from)];
    let start = (ends.into_iter().filter(is_friendly).min_by_key(detour))
        .or_else(|| {
            view.lanes[shown.next.index()].iter().copied().filter(is_friendly).min_by_key(detour)
        })
        .or_else(|| {
            chart.planet_ids().filter(is_friendly).min_by_key(|&p| distance_to(p).to_bits())
        })
        .filter(|_| target != shown.next || !can_capture(constants, view, target, shown.team))
        .unwrap_or(shown.next);
    let found = route(chart, view, shown.team, start, target);
    // It cuts the corner if it is already as near to the second planet as the first is.
    let is_past = |a, b| match view.wormhole_between(a, b) {
        Some(_) => (shown.from, shown.next) == (a, b),
        None => distance_to(b) <= chart.distance(a, b) * 1.1,
    };
    let cuts = matches!(found.planets[..], [a, b, ..] if is_past(a, b));
    fleet.route = found.planets.iter().copied().skip(cuts.into()).collect();
    if fleet.route.is_empty() {
        fleet.targets.clear();
    }
    found.expanded
}

/// Starts on a new route, unless the fleet is to wait at a friendly planet. True if it turned.
fn set_out(
    fleet: &mut FleetRecord,
    now: Tick,
    constants: &MatchConstants,
    view: &Strategic,
) -> bool {
    let Some(&first) = fleet.route.front() else { return false };
    let stop = fleet.shown.stopped_at();
    if stop == Some(first) {
        fleet.route.pop_front();
        fleet.has_fresh_order = false;
        return false;
    }
    if now < fleet.leave_at
        && stop.is_some_and(|at| view.is_friendly(&constants.chart, at, fleet.shown.team))
    {
        return false;
    }
    fleet.route.pop_front();
    // One that keeps its heading has no fight to break away from.
    fleet.has_fresh_order &= first != fleet.shown.next;
    fleet.depart(first, FleetTask::Travelling, now, &constants.chart, view);
    true
}

/// As the open space that would take as long.
fn length_ahead(
    fleet: &FleetRecord,
    now: Tick,
    constants: &MatchConstants,
    view: &Strategic,
) -> f32 {
    let (chart, shown) = (&constants.chart, &fleet.shown);
    let (here, logistics) = (shown.position(chart, now.into()), &constants.logistics);
    let next = if shown.through.is_some() { here } else { chart.planet(shown.next).position };
    let start = (shown.next, shown.distance_left(chart, here) + logistics.drag(chart, here, next));
    let add = |(from, length), &to| (to, length + logistics.leg_length(chart, view, from, to));
    fleet.route.iter().fold(start, add).1
}

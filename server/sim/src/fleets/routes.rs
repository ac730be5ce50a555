//! Plans fleets' routes, first come first served, within a fixed amount of work per tick.

use std::collections::VecDeque;

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{FleetId, FleetTask, PlanetId, Strategic, Tick, Ticks, route};
use serde::{Deserialize, Serialize};

use super::{FleetRecord, Fleets, rouse};
use crate::columns::columns;
use crate::planets::{Transfer, can_capture};
use crate::schedule::Inbox;
use crate::setting::Setting;
use crate::ships::{Census, Wake};

/// Planets expanded by A* per tick. A search that is begun is finished, so a tick can overrun by
/// at most one search.
const BUDGET: u32 = 256;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct RouteQueue {
    requests: VecDeque<(FleetId, Party)>,
    /// The planned members of the party at the head of the queue, with the length of their way.
    gathering: Vec<(FleetId, f32)>,
}

/// Fleets that are to arrive together are queued one after another.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Party {
    Alone,
    Member,
    LastMember,
}

impl RouteQueue {
    /// A fleet waits in the queue at most once, which bounds the queue. It is planned for the
    /// targets that it has when its turn comes.
    pub(crate) fn request(&mut self, fleet: &mut FleetRecord, party: Party) {
        if std::mem::replace(&mut fleet.awaits_route, true) {
            if party == Party::Alone {
                return;
            }
            self.requests.retain(|&(id, _)| id != fleet.id);
        }
        self.requests.push_back((fleet.id, party));
    }

    /// Answers requests until the budget is spent, and returns the work done.
    fn serve(
        &mut self,
        mut plan: impl FnMut(FleetId, Party, &mut Vec<(FleetId, f32)>) -> u32,
    ) -> u32 {
        let mut spent = 0;
        while spent < BUDGET
            && let Some((id, party)) = self.requests.pop_front()
        {
            spent += plan(id, party, &mut self.gathering).max(1);
        }
        spent
    }
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn plan_routes(
    world: &mut SubWorld,
    ships: &mut Query<&mut Wake>,
    #[resource] now: &Tick,
    #[resource] setting: &Setting,
    #[resource] view: &Strategic,
    #[resource] census: &Census,
    #[resource] transfers: &Inbox<Transfer>,
    #[resource] fleets: &mut Fleets,
    #[resource] queue: &mut RouteQueue,
) {
    for transfer in transfers.iter() {
        for slot in fleets.slots() {
            let fleet = &mut fleets[slot];
            if fleet.shown.task == FleetTask::Retreating {
                if let Some(haven) = new_haven(fleet, *now, setting, view) {
                    fleet.depart(haven, FleetTask::Retreating, *now, &setting.chart);
                    rouse(&census.crew(slot).roster, columns!(mut ships, world), *now);
                }
            } else if is_affected(fleet, transfer.planet, setting, view) {
                queue.request(fleet, Party::Alone);
            }
        }
    }
    let (now, chart) = (*now, &*setting.chart);
    queue.serve(|id, party, gathering| {
        let mut work = 0;
        if let Some(slot) = fleets.find(id) {
            let fleet = &mut fleets[slot];
            fleet.awaits_route = false;
            work = plan(fleet, now, setting, view);
            if party != Party::Alone && fleet.shown.stopped_at().is_some() {
                fleet.leave_at = Tick::NEVER;
            }
            if set_out(fleet, now, setting, view) {
                rouse(&census.crew(slot).roster, columns!(mut ships, world), now);
            }
            if party != Party::Alone {
                gathering.push((id, length_ahead(fleet, now, setting)));
            }
        }
        if party != Party::Member {
            let longest = gathering.iter().map(|&(_, length)| length).fold(0.0, f32::max);
            for (id, length) in gathering.drain(..) {
                let wait = Ticks::from_seconds((longest - length) / chart.fleet_speed);
                fleets.find(id).into_iter().for_each(|slot| fleets[slot].leave_at = now + wait);
            }
        }
        work
    });
}

/// Somewhere else to run to, if the fleet's haven has fallen.
fn new_haven(
    fleet: &FleetRecord,
    now: Tick,
    setting: &Setting,
    view: &Strategic,
) -> Option<PlanetId> {
    let (chart, shown) = (&*setting.chart, &fleet.shown);
    let is_friendly = |planet: &PlanetId| view.is_friendly(chart, *planet, shown.team);
    let here = shown.position(chart, now.into());
    let others = chart.planet_ids().filter(is_friendly).filter(|_| !is_friendly(&shown.next));
    others.min_by_key(|&planet| chart.planet(planet).position.distance(here).to_bits())
}

/// The planet is on the fleet's way, or was what let it attack where it is.
fn is_affected(fleet: &FleetRecord, planet: PlanetId, setting: &Setting, view: &Strategic) -> bool {
    let (next, team) = (fleet.shown.next, fleet.shown.team);
    let is_next_hop = next == planet && fleet.shown.stopped_at().is_none();
    let is_cut_off =
        !view.is_friendly(&setting.chart, next, team) && !can_capture(setting, view, next, team);
    !fleet.targets.is_empty() && (fleet.route.contains(&planet) || is_next_hop || is_cut_off)
}

/// Fills in the fleet's route to its first target, and returns the work that took.
fn plan(fleet: &mut FleetRecord, now: Tick, setting: &Setting, view: &Strategic) -> u32 {
    let Some(&target) = fleet.targets.front() else { return 0 };
    let (chart, shown) = (&*setting.chart, &fleet.shown);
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
        .filter(|_| target != shown.next || !can_capture(setting, view, target, shown.team))
        .unwrap_or(shown.next);
    let found = route(chart, view, shown.team, start, target);
    // It cuts the corner if it is already as near to the second planet as the first is.
    let cuts =
        matches!(found.planets[..], [a, b, ..] if distance_to(b) <= chart.distance(a, b) * 1.1);
    fleet.route = found.planets.iter().copied().skip(cuts.into()).collect();
    if fleet.route.is_empty() {
        fleet.targets.clear();
    }
    found.expanded
}

/// Starts on a new route, unless the fleet is to wait at a friendly planet. True if it turned.
fn set_out(fleet: &mut FleetRecord, now: Tick, setting: &Setting, view: &Strategic) -> bool {
    let Some(&first) = fleet.route.front() else { return false };
    let stop = fleet.shown.stopped_at();
    if stop == Some(first) {
        fleet.route.pop_front();
        fleet.has_fresh_order = false;
        return false;
    }
    if now < fleet.leave_at
        && stop.is_some_and(|at| view.is_friendly(&setting.chart, at, fleet.shown.team))
    {
        return false;
    }
    fleet.route.pop_front();
    // One that keeps its heading has no fight to break away from.
    fleet.has_fresh_order &= first != fleet.shown.next;
    fleet.depart(first, FleetTask::Travelling, now, &setting.chart);
    true
}

fn length_ahead(fleet: &FleetRecord, now: Tick, setting: &Setting) -> f32 {
    let chart = &setting.chart;
    let stops = [fleet.shown.next].into_iter().chain(fleet.route.iter().copied());
    let start = (fleet.shown.position(chart, now.into()), 0.0);
    let points = stops.map(|planet| chart.planet(planet).position);
    points.fold(start, |(from, length), to| (to, length + from.distance(to))).1
}

#[cfg(test)]
mod tests {
    use myriad_protocol::TeamId;

    use super::*;

    #[test]
    fn a_flood_of_requests_is_answered_in_order_and_within_the_budget() {
        let (mut fleets, mut queue) = (Fleets::default(), RouteQueue::default());
        for team in (0..100).flat_map(|team| [TeamId(team); 5]) {
            let slot = fleets.form(team, PlanetId(0), Tick(0));
            queue.request(&mut fleets[slot], Party::Alone);
            queue.request(&mut fleets[slot], Party::Alone);
        }
        let mut answered = Vec::new();
        while !queue.requests.is_empty() {
            let spent = queue.serve(|id, _, _| {
                answered.push(id.0);
                10
            });
            assert!(spent < BUDGET + 10);
        }
        assert_eq!(answered, (1..=500).collect::<Vec<_>>());
    }
}

//! Fleets: fighters that an order has claimed, and that move over the lanes as one.

mod queue;
mod routes;
mod travel;

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Index, IndexMut};

use legion::Resources;
use myriad_protocol::{
    Chart, Fleet, FleetId, FleetTask, Might, PlanetId, ShipSlot, Strategic, TeamId, Tick, Ticks,
};
pub(crate) use queue::{Party, RouteQueue};
use serde::{Deserialize, Serialize};

use crate::rules::Units;
use crate::schedule::{ScheduleBuilder, Stage};
use crate::ships::{Body, Census, FleetSlot, Wake};

pub(crate) const MAX_PER_TEAM: u16 = 48;
pub(crate) const MAX_TARGETS: u16 = 16;

/// After an order a fleet flies this long without stopping to fight, so that it can break away.
const DISENGAGE: Ticks = Ticks(150);

pub(crate) fn install(schedule: &mut ScheduleBuilder, resources: &mut Resources) {
    resources.insert(Fleets::default());
    resources.insert(RouteQueue::default());
    schedule.add(Stage::Planning, routes::review_routes_system());
    schedule.add(Stage::Planning, routes::plan_routes_system()).after("review_routes");
    (schedule.add(Stage::Planning, travel::lead_fleets_system()).every(Ticks(5)))
        .after("plan_routes")
        .after("index_units")
        .after("plan_teams");
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Fleets {
    slots: Vec<Option<FleetRecord>>,
    /// Per team, how many it has formed.
    formed: BTreeMap<TeamId, u32>,
    /// Per team. Names go round the alphabet, so that a dead fleet's is not reused at once.
    next_call_sign: BTreeMap<TeamId, u16>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FleetRecord {
    pub id: FleetId,
    /// What viewers see, apart from the might and the way onward, which the view fills in.
    pub shown: Fleet,
    /// The hops after `shown.next`, up to the first target.
    pub route: VecDeque<PlanetId>,
    /// The planets that it was told to go to, and has not taken or reached yet.
    pub targets: VecDeque<PlanetId>,
    /// Its request is in the [`RouteQueue`].
    pub awaits_route: bool,
    /// It has been given an order, and has not set out on it yet.
    pub has_fresh_order: bool,
    pub leave_at: Tick,
    peace_until: Tick,
}

impl Fleets {
    /// An empty fleet, holding at `planet`.
    pub(crate) fn form(&mut self, team: TeamId, planet: PlanetId, now: Tick) -> FleetSlot {
        let taken: Vec<_> = self.of(team).map(|(_, fleet)| fleet.shown.call_sign).collect();
        let next = self.next_call_sign.entry(team).or_default();
        let mut signs = (*next..Fleet::PLAIN_NAMES).chain(0..);
        let call_sign = signs.find(|sign| !taken.contains(sign)).unwrap_or_default();
        *next = call_sign + 1;
        let shown = Fleet {
            team,
            call_sign,
            author: None,
            might: Might::default(),
            task: FleetTask::Holding,
            from: planet,
            next: planet,
            departed: now,
            arrives: now,
            onward: Vec::new(),
            through: None,
        };
        let formed = self.formed.entry(team).or_default();
        *formed += 1;
        let record = FleetRecord {
            id: id(team, *formed),
            shown,
            route: VecDeque::new(),
            targets: VecDeque::new(),
            awaits_route: false,
            has_fresh_order: false,
            leave_at: now,
            peace_until: now,
        };
        let slot = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        self.slots.resize_with(self.slots.len().max(slot + 1), || None);
        self.slots[slot] = Some(record);
        FleetSlot(slot as u16)
    }

    /// The fleet must have no ships left.
    pub(crate) fn disband(&mut self, slot: FleetSlot) {
        self.slots[slot.index()] = None;
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (FleetSlot, &FleetRecord)> {
        (0..)
            .map(FleetSlot)
            .zip(&self.slots)
            .filter_map(|(slot, fleet)| Some((slot, fleet.as_ref()?)))
    }

    pub(crate) fn of(&self, team: TeamId) -> impl Iterator<Item = (FleetSlot, &FleetRecord)> {
        self.iter().filter(move |(_, fleet)| fleet.shown.team == team)
    }

    pub(crate) fn find(&self, id: FleetId) -> Option<FleetSlot> {
        self.iter().find(|(_, fleet)| fleet.id == id).map(|(slot, _)| slot)
    }

    pub(crate) fn slots(&self) -> Vec<FleetSlot> {
        self.iter().map(|(slot, _)| slot).collect()
    }
}

impl Index<FleetSlot> for Fleets {
    type Output = FleetRecord;

    fn index(&self, slot: FleetSlot) -> &FleetRecord {
        self.slots[slot.index()].as_ref().expect("a fleet outlives its ships")
    }
}

impl IndexMut<FleetSlot> for Fleets {
    fn index_mut(&mut self, slot: FleetSlot) -> &mut FleetRecord {
        self.slots[slot.index()].as_mut().expect("a fleet outlives its ships")
    }
}

impl FleetRecord {
    pub(crate) fn avoids_fights(&self, now: Tick) -> bool {
        self.shown.task == FleetTask::Retreating || now < self.peace_until
    }

    /// Turns the fleet towards `to`. Its ships follow once they are [`rouse`]d.
    pub(crate) fn depart(
        &mut self,
        to: PlanetId,
        task: FleetTask,
        now: Tick,
        chart: &Chart,
        view: &Strategic,
    ) {
        let shown = &mut self.shown;
        let here = shown.position(chart, now.into());
        if to != shown.next && (shown.stopped_at().is_some() || to == shown.from) {
            shown.from = shown.next;
        }
        (shown.next, shown.task) = (to, task);
        shown.through = view.wormhole_between(shown.from, to);
        let distance = shown.distance_left(chart, here);
        self.expect_after(distance, now, chart);
        if std::mem::take(&mut self.has_fresh_order) {
            self.peace_until = now + DISENGAGE;
        }
    }

    /// Dates the departure back so that the fleet's marker is `distance` short of its goal.
    fn expect_after(&mut self, distance: f32, now: Tick, chart: &Chart) {
        let flight = |distance: f32| Ticks::from_seconds(distance / chart.fleet_speed);
        let shown = &mut self.shown;
        shown.arrives = now + flight(distance);
        let whole = flight(shown.distance_left(chart, chart.planet(shown.from).position));
        shown.departed = Tick(shown.arrives.0.saturating_sub(whole.0)).min(now);
    }
}

/// Each team counts its own, so that its ids tell nothing of other teams' fleets.
pub(crate) fn id(team: TeamId, serial: u32) -> FleetId {
    FleetId(serial << 8 | u32::from(team.0))
}

/// Makes ships look at their orders within a few ticks.
pub(crate) fn rouse(slots: &[ShipSlot], wakes: &mut [Wake], now: Tick) {
    for slot in slots {
        let wake = &mut wakes[slot.index()].0;
        *wake = (*wake).min(now + Ticks(slot.index() as u32 % 3));
    }
}

/// Puts ships in a fleet, or with `None` gives them back to the AI.
pub(crate) fn assign(
    slots: &[ShipSlot],
    fleet: Option<FleetSlot>,
    bodies: &mut [Body],
    census: &mut Census,
    units: &Units,
) {
    for &slot in slots {
        census.amend(slot, &mut bodies[slot.index()], units, |body| body.fleet = fleet);
    }
}

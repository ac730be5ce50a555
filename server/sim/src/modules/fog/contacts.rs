//! The forces and fleets in a side's view: all of its own, and of its enemies' what is in the light.

use std::collections::BTreeMap;

use myriad_protocol::{Chart, Fleet, FleetId, FleetTask, Force, Might, Strategic, TeamId, Tick};
use serde::{Deserialize, Serialize};

use super::watch::{Contact, Watch};
use crate::fleets;
use crate::teams::{Side, Views};

/// No team has this number, so no alias is the id of a real fleet.
const NOBODY: TeamId = TeamId(u8::MAX);

/// By side. A real id or call sign would tell how many fleets its team has formed, so each side
/// names enemy fleets as it comes across them.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Aliases(Vec<Names>);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Names {
    /// By the real id, for as long as the fleet stays in sight.
    given: BTreeMap<FleetId, (FleetId, u16)>,
    count: u32,
}

impl Aliases {
    pub(super) fn new(views: &Views) -> Self {
        Self(views.sides().map(|_| Names::default()).collect())
    }
}

impl Names {
    fn of(&mut self, real: FleetId) -> (FleetId, u16) {
        if !self.given.contains_key(&real) {
            let first = (self.count % u32::from(Fleet::PLAIN_NAMES)) as u16;
            let mut signs = (first..Fleet::PLAIN_NAMES).chain(0..);
            let is_free = |sign: &u16| self.given.values().all(|(_, taken)| taken != sign);
            let call_sign = signs.find(is_free).unwrap_or_default();
            self.count += 1;
            self.given.insert(real, (fleets::id(NOBODY, self.count), call_sign));
        }
        self.given[&real]
    }
}

pub(super) fn note_ships(
    view: &mut Strategic,
    side: Side,
    truth: &Strategic,
    watch: &Watch,
    aliases: &mut Aliases,
    chart: &Chart,
    now: Tick,
) {
    // A ship can be seen just before its team falls.
    let contacts = |zone: usize| {
        let is_live = |it: &&Contact| !truth.teams[it.force.team.index()].defeated;
        watch.zones[zone].contacts.iter().filter(move |it| it.seen_by.has(side)).filter(is_live)
    };

    // By team first: the order of ids across teams depends on fleets that were never seen.
    let mut in_sight = BTreeMap::<(TeamId, FleetId), Might>::new();
    for contact in (0..watch.zones.len()).flat_map(contacts) {
        if let Some(id) = contact.fleet {
            *in_sight.entry((contact.force.team, id)).or_default() += contact.force.fighters;
        }
    }
    // A straggler must not give away where the rest are.
    let is_lit = |fleet: &Fleet| view.lit(fleet.position(chart, now.into()));
    in_sight.retain(|(_, id), _| truth.fleets.get(id).is_some_and(is_lit));

    let names = &mut aliases.0[side.index()];
    names.given.retain(|real, _| in_sight.keys().any(|(_, id)| id == real));
    let own = truth.fleets.iter().filter(|(_, fleet)| view.knows(chart, fleet.team));
    let hostile = in_sight.iter().map(|(&(_, id), &might)| {
        let (alias, call_sign) = names.of(id);
        (alias, from_outside(&truth.fleets[&id], call_sign, might))
    });
    view.fleets = own.map(|(&id, fleet)| (id, fleet.clone())).chain(hostile).collect();

    for (zone, all) in truth.forces.iter().enumerate() {
        let mut forces = std::mem::take(&mut view.forces[zone]);
        forces.clear();
        forces.extend(all.iter().filter(|force| view.knows(chart, force.team)));
        for &Contact { fleet, force: seen, .. } in contacts(zone) {
            let index = forces.binary_search_by_key(&seen.team, |force| force.team);
            let index = index.unwrap_or_else(|index| {
                forces.insert(index, Force { team: seen.team, ..Force::default() });
                index
            });
            let force = &mut forces[index];
            force.fighters += seen.fighters;
            force.workers += seen.workers;
            force.traders += seen.traders;
            if fleet.is_none_or(|id| !names.given.contains_key(&id)) {
                force.unclaimed += seen.fighters;
            }
        }
        view.forces[zone] = forces;
    }
}

/// Its heading shows the lane that a fleet is on, but not its orders.
fn from_outside(fleet: &Fleet, call_sign: u16, might: Might) -> Fleet {
    let moving = Fleet { call_sign, might, author: None, onward: Vec::new(), ..*fleet };
    let task = if fleet.task == FleetTask::Waiting { FleetTask::Holding } else { fleet.task };
    match fleet.stopped_at() {
        Some(from) => Fleet { task, from, departed: Tick(0), arrives: Tick(0), ..moving },
        None => moving,
    }
}

//! Lays a team's plan beside the goals that its ships really have.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use myriad_protocol::insight::{Aim, Allotment, Choice, Reason, Reasoning};
use myriad_protocol::{Empires, PlanetId, ShipRole, Strategic, TeamId, Tick};

use super::motives::Motives;
use super::{TeamView, commander};
use crate::constants::MatchConstants;
use crate::plans::{Options, TeamPlan};
use crate::ships::{Body, Census, Goal, Pilot};
use crate::teams::TeamRecord;

/// Of a larger team, an even sample of this size is polled. Shares are then right to about a point.
const MOST_POLLED: usize = 8192;
const MOST_CHOICES: usize = 16;

/// All that there is to know about one team's thinking.
pub(crate) struct Explainer<'a> {
    pub now: Tick,
    pub constants: &'a MatchConstants,
    /// The war as the team sees it.
    pub view: &'a Strategic,
    pub empires: &'a Empires,
    pub team: TeamId,
    pub record: &'a TeamRecord,
    pub plan: &'a TeamPlan,
    pub census: &'a Census,
    pub bodies: &'a [Body],
    pub pilots: &'a [Pilot],
}

/// The ships that have one goal, by its planet and whether it is a job.
type Poll = BTreeMap<(PlanetId, bool), HeadCount>;

#[derive(Clone, Copy, Default)]
struct HeadCount {
    ships: u32,
    arrived: u32,
}

fn key(goal: Goal) -> (PlanetId, bool) {
    (goal.planet(), !matches!(goal, Goal::Hold(_) | Goal::Rally(_)))
}

impl Explainer<'_> {
    pub(crate) fn reasoning(&self) -> Reasoning {
        let team_view = TeamView::new(self.constants, self.view, self.team, self.now);
        let motives = Motives::new(&team_view, self.plan);
        let [fighters, workers] = self.poll();
        let allotments = vec![
            allot(ShipRole::Fighter, &self.plan.fighters, fighters, &motives),
            allot(ShipRole::Worker, &self.plan.workers, workers, &motives),
        ];
        let commander = commander::explain(team_view, self.empires, self.record);
        Reasoning { team: self.team, at: self.now, allotments, commander }
    }

    /// The goals of the fighters and the workers that no order has claimed.
    fn poll(&self) -> [Poll; 2] {
        let zones = self.constants.chart.planet_ids();
        let rosters = zones.filter_map(|zone| Some(&self.census.presence(zone, self.team)?.roster));
        let stride = rosters.clone().map(Vec::len).sum::<usize>().div_ceil(MOST_POLLED).max(1);
        let mut polls = [Poll::new(), Poll::new()];
        for slot in rosters.flatten().step_by(stride) {
            let (body, goal) = (&self.bodies[slot.index()], self.pilots[slot.index()].goal);
            let poll = match self.constants.units.ship(body.ship.kind).role {
                _ if body.fleet.is_some() || matches!(goal, Goal::Rally(_)) => continue,
                ShipRole::Fighter => &mut polls[0],
                ShipRole::Worker => &mut polls[1],
                ShipRole::Trader => continue,
            };
            let tally = poll.entry(key(goal)).or_default();
            tally.ships += stride as u32;
            tally.arrived += if body.zone == goal.planet() { stride as u32 } else { 0 };
        }
        polls
    }
}

fn allot(role: ShipRole, options: &Options, mut poll: Poll, motives: &Motives) -> Allotment {
    let ships = poll.values().map(|tally| tally.ships).sum();
    let drawing = options.offers().filter(|&(.., only_keeps)| !only_keeps);
    let total: f32 = drawing.map(|(_, importance, _)| importance).sum();
    let mut choices = Vec::new();
    for (goal, importance, only_keeps) in options.offers() {
        let HeadCount { ships, arrived } = poll.remove(&key(goal)).unwrap_or_default();
        let (weight, (aim, reasons)) = match only_keeps {
            true => (0, (Aim::WAIT, vec![Reason::DEFENCE_OFF])),
            false => ((100.0 * importance / total).round() as u8, motives.of(role, goal)),
        };
        choices.push(Choice { planet: goal.planet(), aim, weight, ships, arrived, reasons });
    }
    // A ship keeps its goal until it next thinks, which in a fight may be a while.
    let has_offers = !choices.is_empty();
    choices.extend(poll.into_iter().map(|((planet, _), HeadCount { ships, arrived })| {
        let reasons = vec![if has_offers { Reason::WITHDRAWN } else { Reason::NO_JOB }];
        Choice { planet, aim: Aim::WAIT, weight: 0, ships, arrived, reasons }
    }));
    choices.retain(|choice| choice.ships > 0 || choice.weight > 0);
    choices.sort_by_key(|choice| Reverse((choice.ships, choice.weight)));
    choices.truncate(MOST_CHOICES);
    Allotment { role, ships, choices }
}

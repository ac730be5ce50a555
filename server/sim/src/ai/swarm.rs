//! The classic doctrine: everything known is an option, weighed by a product of scores.

use myriad_protocol::{MoonUse, PlanetId, ShipRole};

use super::{TeamView, chores, trade};
use crate::plans::TeamPlan;
use crate::rules::Floors;
use crate::ships::{Census, Goal};

/// The importance of what an order calls for: enough to turn a worker that is far away and busy.
const ORDERED: f32 = 8.0;

/// Each from 0 to 1, against the highest among the planets that the team knows.
#[derive(Clone, Copy, Default)]
pub(super) struct Scores {
    pub threat: f32,
    pub cover: f32,
    pub richness: f32,
    pub closeness: f32,
}

impl Floors {
    fn factors(&self, scores: Scores) -> impl Iterator<Item = f32> + Clone {
        let scored = [
            (self.threat, scores.threat),
            (self.cover, scores.cover),
            (self.richness, scores.richness),
            (self.closeness, scores.closeness),
            (self.weight, 0.0),
        ];
        scored.into_iter().filter_map(|(floor, score)| Some(score.max(floor?).min(1.0)))
    }

    fn importance(&self, scores: Scores) -> f32 {
        self.factors(scores).product()
    }
}

pub(super) fn plan(team_view: &TeamView, census: &Census, plan: &mut TeamPlan) {
    let (constants, ai) = (team_view.constants, &team_view.constants.figures.ai);
    chores::follow_orders(team_view, plan, ORDERED);
    let known = score(team_view);
    let (own, frontier) = known.split_at(team_view.own.len());
    let mut attacks = false;
    for &(planet, scores) in frontier.iter().filter(|(planet, _)| team_view.may_take(*planet)) {
        plan.fighters.offer(constants, Goal::Hold(planet), ai.attack.importance(scores));
        plan.workers.offer(constants, Goal::Capture(planet), ai.capture.importance(scores));
        attacks = true;
    }
    for &(planet, scores) in own {
        if team_view.autopilot.defence {
            // An option with fewer factors would otherwise win for that alone.
            let lacking =
                ai.attack.factors(scores).count().saturating_sub(ai.defend.factors(scores).count());
            let largest = ai.defend.factors(scores).fold(0.0, f32::max);
            let padding: f32 =
                std::iter::repeat_n(largest, if attacks { lacking } else { 0 }).product();
            let importance = ai.defend.importance(scores) * padding;
            plan.fighters.offer(constants, Goal::Hold(planet), importance);
        }
        if let Some(job) = chores::building_job(team_view, planet) {
            let moons = &team_view.view.moons[planet.index()];
            let empty =
                moons.iter().filter(|moon| !matches!(moon.holds, MoonUse::Building { .. })).count();
            let room = empty.max(1) as f32 / moons.len() as f32;
            plan.workers.offer(constants, job, ai.build.importance(scores) * room);
        }
    }
    // With no job anywhere, workers would fly on to the enemy planet of a fleet that was recalled.
    if plan.workers.total() == 0.0 {
        own.iter().for_each(|&(planet, _)| plan.workers.offer(constants, Goal::Hold(planet), 1.0));
    }
    let scores_of = |planet| own.iter().find(|(own, _)| *own == planet).map(|&(_, scores)| scores);
    plan.markets = trade::markets(team_view, |planet| {
        ai.trade.importance(scores_of(planet).unwrap_or_default())
    });
    plan.production = chores::production(team_view, |role| demand(team_view, census, role));
}

/// The team's own planets, then its frontier.
pub(super) fn score(team_view: &TeamView) -> Vec<(PlanetId, Scores)> {
    let link = |planet| {
        let friendly = team_view.neighbours(planet).filter(|&other| team_view.is_friendly(other));
        friendly.map(|other| team_view.chart.distance(planet, other)).fold(f32::INFINITY, f32::min)
    };
    let measure = |&planet| {
        let closeness = if team_view.is_friendly(planet) { 0.0 } else { link(planet) };
        let (threat, cover, richness) =
            (team_view.enemies(planet), team_view.friends(planet), team_view.richness(planet));
        (planet, Scores { threat, cover, richness, closeness })
    };
    let mut known: Vec<_> = team_view.own.iter().chain(&team_view.frontier).map(measure).collect();
    let highest = |score: fn(&Scores) -> f32| {
        known.iter().map(|(_, it)| score(it)).fold(f32::MIN_POSITIVE, f32::max)
    };
    let (threat, cover) = (highest(|it| it.threat), highest(|it| it.cover));
    let (richness, link) = (highest(|it| it.richness), highest(|it| it.closeness));
    for (_, scores) in &mut known {
        scores.threat /= threat;
        scores.cover /= cover;
        scores.richness /= richness;
        scores.closeness = 1.0 - scores.closeness / link;
    }
    known
}

fn demand(team_view: &TeamView, census: &Census, role: ShipRole) -> f32 {
    let demand = &team_view.constants.figures.ai.demand;
    let score = &team_view.view.scores[team_view.team.index()];
    let worth =
        || census.total(&team_view.constants.units, team_view.team, role, |ship| ship.worth);
    let (own, known) =
        (team_view.own.len() as f32, (team_view.own.len() + team_view.frontier.len()) as f32);
    let (wanted, had) = match role {
        ShipRole::Fighter => {
            (demand.fighters * (score.workers + score.traders) as f32, score.fighters.ships as f32)
        }
        ShipRole::Worker => (demand.workers * known, worth()),
        ShipRole::Trader if own < 2.0 => return 0.0,
        ShipRole::Trader => (demand.traders * own, worth()),
    };
    if had > 0.0 { wanted / had } else { demand.first }
}

//! The autopilot of a game with lanes: guard the border, grow a little at a time, and make one
//! war at once.
//!
//! A fighter option's importance is a share of the team's strength, and a worker option's is a
//! head count.

use myriad_protocol::{PlanetId, ShipRole};

use super::{TeamView, chores, trade};
use crate::plans::TeamPlan;
use crate::ships::Goal;

/// The autopilot goes for two neutral planets at a time, and one more for this many that it has.
const PLANETS_PER_VENTURE: usize = 4;

pub(super) fn plan(team_view: &TeamView, plan: &mut TeamPlan) {
    let (constants, ai) = (team_view.constants, &team_view.constants.figures.ai.fronts);
    chores::follow_orders(team_view, plan, 2.0 * ai.captors);
    let posts = posts(team_view);
    if team_view.autopilot.defence {
        posts.iter().for_each(|&(planet, weight)| {
            plan.fighters.offer(constants, Goal::Hold(planet), weight)
        });
    }
    plan.offensive = offensive(team_view, plan.offensive);
    if let Some(planet) = plan.offensive {
        let importance = plan.fighters.total().max(1.0) * ai.offensive;
        plan.fighters.offer(constants, Goal::Hold(planet), importance);
        chores::call_captors(team_view, plan, planet, 2.0 * ai.captors);
    }
    for planet in ventures(team_view) {
        plan.fighters.offer(constants, Goal::Hold(planet), ai.escort);
        plan.workers.offer(constants, Goal::Capture(planet), ai.captors);
    }
    let is_safe = |planet| team_view.enemies(planet) <= 0.2 * team_view.friends(planet);
    for &planet in team_view.own.iter().filter(|&&planet| is_safe(planet)) {
        if let Some(job) = chores::building_job(team_view, planet) {
            plan.workers.offer(constants, job, ai.builders);
        }
    }
    // The rest wait near the border, where the next job will be.
    let score = &team_view.view.scores[team_view.team.index()];
    let shelters: Vec<_> =
        posts.iter().map(|&(planet, _)| planet).filter(|&planet| is_safe(planet)).collect();
    let shelters = if shelters.is_empty() { &team_view.own } else { &shelters };
    let each = (score.workers as f32 - plan.workers.total()).max(0.5) / shelters.len() as f32;
    shelters.iter().for_each(|&planet| plan.workers.offer(constants, Goal::Hold(planet), each));

    plan.markets = trade::markets(team_view, |_| 1.0);
    let planets = team_view.own.len() as f32;
    let shortage = |had: u32, wanted: f32| (1.0 - had as f32 / wanted).max(0.0);
    plan.production = chores::production(team_view, |role| match role {
        ShipRole::Fighter => 1.0,
        ShipRole::Worker => 2.0 * shortage(score.workers, 24.0 + 7.0 * planets),
        ShipRole::Trader if planets < 2.0 || !team_view.autopilot.economy => 0.0,
        ShipRole::Trader => 0.4 * shortage(score.traders, 5.0 * planets),
    });
}

/// The friendly planets that want guarding, and how much.
fn posts(team_view: &TeamView) -> Vec<(PlanetId, f32)> {
    let ai = &team_view.constants.figures.ai.fronts;
    let strength = team_view.view.scores[team_view.team.index()].fighters.strength as f32;
    let usual_guard = (strength / 6.0).max(50.0);
    let friendly = team_view.chart.planet_ids().filter(|&planet| team_view.is_friendly(planet));
    let weigh = |planet| {
        let border = team_view.neighbours(planet).map(|other| match team_view.view.owner(other) {
            None => ai.guard_neutral_border,
            Some(_) if team_view.is_enemy(other) => ai.guard_enemy_border,
            Some(_) => 0.0,
        });
        let weight = border.fold(0.0, f32::max)
            + (0.5 * team_view.looming(planet) / usual_guard).min(2.0)
            + (3.0 * team_view.threat(planet) / usual_guard).min(10.0)
            + (3.0 * team_view.advice(planet).escort / usual_guard).min(ai.guard_neutral_border);
        let is_own = team_view.view.owner(planet) == Some(team_view.team);
        (planet, if is_own { weight } else { weight / 4.0 })
    };
    friendly.map(weigh).filter(|&(_, weight)| weight > 0.05).collect()
}

/// The neutral planets to take now: rich, near home, and those already begun.
fn ventures(team_view: &TeamView) -> impl Iterator<Item = PlanetId> {
    let home = team_view.chart.team(team_view.team).home;
    let appeal = |planet: PlanetId| {
        let remoteness = team_view.chart.distance(home, planet) + 100.0;
        team_view.richness(planet).sqrt() / remoteness
            * if is_begun(team_view, planet) { 4.0 } else { 1.0 }
    };
    let is_open = |&planet: &PlanetId| {
        !team_view.is_enemy(planet)
            && team_view.may_take(planet)
            && team_view.threat(planet) + team_view.turrets(planet)
                <= team_view.friends(planet) + 30.0
    };
    let mut open: Vec<_> = team_view.frontier.iter().copied().filter(is_open).collect();
    open.sort_by(|&a, &b| appeal(b).total_cmp(&appeal(a)));
    open.into_iter().take(2 + team_view.own.len() / PLANETS_PER_VENTURE)
}

pub(super) fn is_begun(team_view: &TeamView, planet: PlanetId) -> bool {
    team_view.view.force(planet, team_view.team).workers > 2
}

/// The softest enemy planet, if the team is strong enough for it. It sticks with the `present` one.
fn offensive(team_view: &TeamView, present: Option<PlanetId>) -> Option<PlanetId> {
    let score = &team_view.view.scores[team_view.team.index()];
    let ai = &team_view.constants.figures.ai.fronts;
    let needed = if present.is_some() { ai.supply_to_persist } else { ai.supply_to_attack };
    if !team_view.autopilot.offence || (score.supply_used as f32) < needed * score.supply_cap as f32
    {
        return None;
    }
    let defence = |planet| team_view.enemies(planet) + team_view.turrets(planet);
    let cost = |&planet: &PlanetId| {
        let habit = if present == Some(planet) { 0.25 } else { 1.0 };
        let grudge = if team_view.is_leaders(planet) { 0.4 } else { 1.0 };
        let guard = defence(planet) + 0.3 * team_view.looming(planet) + 50.0;
        (guard / team_view.richness(planet).sqrt().max(1.0) * habit * grudge).to_bits()
    };
    let is_in_reach = |&planet: &PlanetId| defence(planet) < 0.5 * score.fighters.strength as f32;
    let is_held = |&planet: &PlanetId| team_view.is_enemy(planet) || defence(planet) > 30.0;
    team_view.frontier.iter().copied().filter(is_held).filter(is_in_reach).min_by_key(cost)
}

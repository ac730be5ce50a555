//! The parts of a plan that both doctrines share.

use myriad_protocol::{PlanetId, ShipRole};

use super::TeamView;
use crate::planets::{can_capture, next_job};
use crate::plans::TeamPlan;
use crate::ships::Goal;

/// The planet's next building, if the autopilot or an order calls for one.
pub(super) fn building_job(team_view: &TeamView, planet: PlanetId) -> Option<Goal> {
    let (role, moons) =
        (team_view.view.planets[planet.index()].role, &team_view.view.moons[planet.index()]);
    let job = next_job(&team_view.constants.units, role, moons)?;
    (job.is_ordered || team_view.autopilot.economy)
        .then_some(Goal::Build { planet, moon: job.moon as u8 })
}

/// A weight for each type of ship: its role's demand, split by the team's mix.
pub(super) fn production(team_view: &TeamView, demand: impl Fn(ShipRole) -> f32) -> Vec<f32> {
    let units = &team_view.constants.units;
    let shares = units.mix_shares(team_view.view.teams[team_view.team.index()].mix);
    units.ships.iter().zip(shares).map(|(ship, share)| demand(ship.role) * share).collect()
}

/// Whatever the switches, workers follow fleets and rallies to capture what those attack.
pub(super) fn follow_orders(team_view: &TeamView, plan: &mut TeamPlan, importance: f32) {
    let TeamView { constants, view, team, .. } = *team_view;
    let points = team_view.own.iter().filter_map(|planet| view.planets[planet.index()].rally);
    plan.rally_points = points.clone().collect();

    // A fleet's next hostile planet, however far on, since workers are no faster than it is.
    let is_prize = |planet: &PlanetId| can_capture(constants, view, *planet, team);
    let fleets = team_view.fleets.iter().map(|&(_, fleet)| fleet);
    let ahead = fleets
        .filter_map(|fleet| [&fleet.next].into_iter().chain(&fleet.onward).copied().find(is_prize));
    for planet in ahead.chain(points.filter(is_prize)) {
        call_captors(team_view, plan, planet, importance);
    }
}

/// While the planet is still fought over, most of the workers wait one lane back. They would only
/// be shot, and their replacements would have far to come.
pub(super) fn call_captors(
    team_view: &TeamView,
    plan: &mut TeamPlan,
    planet: PlanetId,
    importance: f32,
) {
    let camp = camp(team_view, planet);
    let share = if camp.is_some() { 0.25 } else { 1.0 };
    plan.workers.offer(team_view.constants, Goal::Capture(planet), importance * share);
    if let Some(camp) = camp {
        plan.workers.offer(team_view.constants, Goal::Hold(camp), importance);
    }
}

/// Where workers wait for the planet, if it is too dangerous for them.
pub(super) fn camp(team_view: &TeamView, planet: PlanetId) -> Option<PlanetId> {
    let behind = team_view.neighbours(planet).filter(|&other| team_view.is_friendly(other));
    let camp = behind.min_by_key(|&other| team_view.chart.distance(planet, other).to_bits());
    camp.filter(|_| team_view.enemies(planet) > team_view.committed(planet) / 2.0 + 30.0)
}

/// With Defence off, fighters stay at whichever own planet they are at.
pub(super) fn stand_down(team_view: &TeamView, plan: &mut TeamPlan) {
    let importance = plan.fighters.total().max(1.0);
    for &planet in &team_view.own {
        plan.fighters.allow(team_view.constants, Goal::Hold(planet), importance);
    }
}

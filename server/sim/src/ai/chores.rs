//! The parts of a plan that both doctrines share.

use myriad_protocol::{PlanetId, ShipRole};

use super::TeamView;
use crate::planets::{can_capture, next_job};
use crate::plans::TeamPlan;
use crate::ships::Goal;

/// The planet's next building, if the autopilot or an order calls for one.
pub(super) fn building_job(outlook: &TeamView, planet: PlanetId) -> Option<Goal> {
    let (role, moons) =
        (outlook.view.planets[planet.index()].role, &outlook.view.moons[planet.index()]);
    let job = next_job(&outlook.constants.units, role, moons)?;
    (job.is_ordered || outlook.autopilot.economy)
        .then_some(Goal::Build { planet, moon: job.moon as u8 })
}

/// A weight for each type of ship: its role's demand, split by the team's mix.
pub(super) fn production(outlook: &TeamView, demand: impl Fn(ShipRole) -> f32) -> Vec<f32> {
    let units = &outlook.constants.units;
    let shares = units.mix_shares(outlook.view.teams[outlook.team.index()].mix);
    units.ships.iter().zip(shares).map(|(ship, share)| demand(ship.role) * share).collect()
}

/// Whatever the switches, workers follow fleets and rallies to capture what those attack.
pub(super) fn follow_orders(outlook: &TeamView, plan: &mut TeamPlan, importance: f32) {
    let TeamView { constants, view, team, .. } = *outlook;
    let points = outlook.own.iter().filter_map(|planet| view.planets[planet.index()].rally);
    plan.rally_points = points.clone().collect();

    // A fleet's next hostile planet, however far on, since workers are no faster than it is.
    let is_prize = |planet: &PlanetId| can_capture(constants, view, *planet, team);
    let fleets = view.fleets.values().filter(|fleet| fleet.team == team);
    let ahead = fleets
        .filter_map(|fleet| [&fleet.next].into_iter().chain(&fleet.onward).copied().find(is_prize));
    for planet in ahead.chain(points.filter(is_prize)) {
        call_captors(outlook, plan, planet, importance);
    }
}

/// While the planet is still fought over, most of the workers wait one lane back. They would only
/// be shot, and their replacements would have far to come.
pub(super) fn call_captors(
    outlook: &TeamView,
    plan: &mut TeamPlan,
    planet: PlanetId,
    importance: f32,
) {
    let camp = camp(outlook, planet);
    let share = if camp.is_some() { 0.25 } else { 1.0 };
    plan.workers.offer(outlook.constants, Goal::Capture(planet), importance * share);
    if let Some(camp) = camp {
        plan.workers.offer(outlook.constants, Goal::Hold(camp), importance);
    }
}

/// Where workers wait for the planet, if it is too dangerous for them.
pub(super) fn camp(outlook: &TeamView, planet: PlanetId) -> Option<PlanetId> {
    let behind = outlook.neighbours(planet).filter(|&other| outlook.is_friendly(other));
    let camp = behind.min_by_key(|&other| outlook.chart.distance(planet, other).to_bits());
    camp.filter(|_| outlook.enemies(planet) > outlook.friends(planet) / 3.0 + 30.0)
}

/// With Defence off, fighters stay at whichever own planet they are at.
pub(super) fn stand_down(outlook: &TeamView, plan: &mut TeamPlan) {
    let importance = plan.fighters.total().max(1.0);
    for &planet in &outlook.own {
        plan.fighters.allow(outlook.constants, Goal::Hold(planet), importance);
    }
}

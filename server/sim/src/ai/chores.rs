//! The parts of a plan that both doctrines share.

use myriad_protocol::{PlanetId, ShipRole};

use super::{Outlook, Plan};
use crate::planets::{can_capture, next_job};
use crate::ships::Goal;

/// The share of all the workers' options that a fleet's target gets, at the least.
const ESCORT_SHARE: f32 = 0.3;

/// The planet's next building, if the autopilot or an order calls for one.
pub(super) fn building_job(outlook: &Outlook, planet: PlanetId) -> Option<Goal> {
    let (role, moons) =
        (outlook.view.planets[planet.index()].role, &outlook.view.moons[planet.index()]);
    let job = next_job(&outlook.setting.units, role, moons)?;
    (job.is_ordered || outlook.autopilot.economy)
        .then_some(Goal::Build { planet, moon: job.moon as u8 })
}

/// A weight for each type of ship: its role's demand, split by the team's mix.
pub(super) fn production(outlook: &Outlook, demand: impl Fn(ShipRole) -> f32) -> Vec<f32> {
    let units = &outlook.setting.units;
    let shares = units.mix_shares(outlook.view.teams[outlook.team.index()].mix);
    units.ships.iter().zip(shares).map(|(ship, share)| demand(ship.role) * share).collect()
}

/// What follows from orders, whatever the switches: workers follow fleets to capture what they
/// attack, and rallied fighters stay rallied.
pub(super) fn honour_orders(outlook: &Outlook, plan: &mut Plan) {
    let Outlook { setting, view, team, .. } = *outlook;
    let points = outlook.own.iter().filter_map(|planet| view.planets[planet.index()].rally);
    plan.rally_points = points.collect();

    let importance = (plan.workers.total() * ESCORT_SHARE).max(1.0);
    let fleets = view.fleets.values().filter(|fleet| fleet.team == team);
    // Workers set out one hop early, so as not to be far behind.
    let ahead =
        fleets.flat_map(|fleet| [fleet.next].into_iter().chain(fleet.onward.first().copied()));
    for planet in ahead.chain(plan.rally_points.iter().copied()) {
        if can_capture(setting, view, planet, team) {
            plan.workers.offer(setting, Goal::Capture(planet), importance);
        }
    }
    if !outlook.autopilot.defence {
        let importance = plan.fighters.total().max(1.0);
        outlook
            .own
            .iter()
            .for_each(|&planet| plan.fighters.allow(setting, Goal::Hold(planet), importance));
    }
}

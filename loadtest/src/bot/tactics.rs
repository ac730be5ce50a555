//! Thinks up orders that are legal as far as a replica can tell.

use fastrand::Rng;
use myriad_protocol::{
    Autopilot, Chart, FleetId, Mix, Order, PlanetId, PlanetRole, PlayerId, Share, Source,
    Strategic, TeamId, Timing, forecast,
};

/// Beyond this, the oldest fleet goes back to the autopilot, so that no ship is parked for good.
const MAX_FLEETS: usize = 3;

/// The next order for `team`, unless it is out of the match.
pub fn choose(chart: &Chart, state: &Strategic, team: TeamId, rng: &mut Rng) -> Option<Order> {
    choose_beside(chart, state, team, |_| false, rng)
}

/// The same for a shared team. The fleets of team-mates are left to them, or else all would
/// release the same one, and most orders would be refused.
pub(super) fn choose_beside(
    chart: &Chart,
    state: &Strategic,
    team: TeamId,
    is_mate: impl Fn(PlayerId) -> bool,
    rng: &mut Rng,
) -> Option<Order> {
    let own = state.teams.get(team.index())?;
    if own.defeated || state.standing.outcome.is_some() {
        return None;
    }
    // A human's seat starts with Offence off, which would make the war under test a quieter one.
    if own.autopilot != Autopilot::FULL {
        return Some(Order::Autopilot(Autopilot::FULL));
    }
    let fleets = state.fleets.iter().filter(|(_, f)| f.team == team && f.author.is_some());
    let has_enough = fleets.clone().count() > MAX_FLEETS;
    let fleets = fleets.filter(|(_, f)| !f.author.is_some_and(&is_mate));
    let fleets: Vec<FleetId> = fleets.map(|(&id, _)| id).collect();
    if let Some(&oldest) = fleets.first().filter(|_| has_enough) {
        return Some(Order::Release { from: vec![Source::Fleet(oldest)] });
    }
    let planets: Vec<PlanetId> =
        chart.planet_ids().filter(|&planet| state.owner(planet) == Some(team)).collect();
    let planet = *rng.choice(&planets)?;
    let neighbour = rng.choice(&state.lanes[planet.index()]).copied();

    let order = match rng.u8(..10) {
        ..5 if !has_enough => neighbour.and_then(|to| send(chart, state, team, planet, to)),
        5 if planets.len() > 1 => {
            fleets.last().map(|&fleet| Order::Recall { from: vec![Source::Fleet(fleet)] })
        }
        6..8 => Some(rally(state, &planets, planet, neighbour)),
        8 => {
            let role = rng.choice([PlanetRole::Auto, PlanetRole::Forge])?;
            Some(Order::Role { planets: vec![planet], role })
        }
        _ => None,
    };
    order.or_else(|| rng.choice([Mix::Swarm, Mix::Balanced, Mix::Heavy]).map(Order::Mix))
}

fn send(
    chart: &Chart,
    state: &Strategic,
    team: TeamId,
    from: PlanetId,
    to: PlanetId,
) -> Option<Order> {
    let (from, share) = (vec![Source::Planet(from)], Share::Quarter);
    forecast(chart, state, team, (&from, share), to, Timing::Now).ok()?;
    Some(Order::Send { from, share, to, timing: Timing::Now })
}

/// Stops the team's rally if it has one, and otherwise starts one.
fn rally(state: &Strategic, own: &[PlanetId], from: PlanetId, to: Option<PlanetId>) -> Order {
    match own.iter().find(|planet| state.planets[planet.index()].rally.is_some()) {
        Some(&rallying) => Order::Rally { from: vec![rallying], to: None },
        None => Order::Rally { from: vec![from], to: to.filter(|to| own.contains(to)) },
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use myriad_host::MatchFlags;
    use myriad_sim::Simulation;

    use super::*;

    #[test]
    fn orders_of_many_kinds_are_all_legal() {
        let flags = MatchFlags { ships: Some(3000), ..MatchFlags::default() };
        let mut setup = flags.setup().unwrap();
        setup.seats[0].ai = None;
        let (mut war, mut rng) = (Simulation::new(&setup, 1).unwrap(), Rng::with_seed(1));
        let mut kinds = HashSet::new();
        war.order(TeamId(0), None, &Order::Autopilot(Autopilot::CHORES)).unwrap();

        for _ in 0..200 {
            (0..15).for_each(|_| war.step());
            let order = choose(war.chart(), &war.strategic(), TeamId(0), &mut rng).unwrap();
            let result = war.order(TeamId(0), Some(PlayerId(1)), &order);
            assert!(result.is_ok(), "{order:?}: {result:?}");
            kinds.insert(std::mem::discriminant(&order));
        }
        assert_eq!(kinds.len(), 7, "all but Build and Surrender");
    }
}

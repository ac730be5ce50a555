//! Sums the war up into the strategic view, which viewers and the AI both read.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Capture, Empires, Fleet, PlanetState, Score, Strategic, Ticks};

use crate::constants::MatchConstants;
use crate::fleets::Fleets;
use crate::planets::{Building, Economy, Holding};
use crate::schedule::columns;
use crate::ships::Census;
use crate::teams::Teams;

/// The view is refreshed as often as snapshots go out.
pub(crate) const PERIOD: Ticks = Ticks(3);

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(crate) fn refresh_view(
    world: &SubWorld,
    planets: &mut Query<(&Holding, &Economy)>,
    moons: &mut Query<&Building>,
    #[resource] constants: &MatchConstants,
    #[resource] census: &Census,
    #[resource] fleets: &Fleets,
    #[resource] teams: &Teams,
    #[resource] empires: &Empires,
    #[resource] view: &mut Strategic,
) {
    let ((holdings, economies), buildings) = (columns!(planets, world), columns!(moons, world));
    for ((record, state), score) in teams.0.iter().zip(&mut view.teams).zip(&mut view.scores) {
        *state = record.state;
        let (kills, losses, planet_seconds) = (record.kills, record.losses, record.planet_seconds);
        *score = Score { kills, losses, planet_seconds, ..Score::default() };
    }
    for (planet, (holding, economy)) in
        constants.chart.planet_ids().zip(holdings.iter().zip(economies))
    {
        let row = planet.index();
        let &Holding { owner, role, rally, siege } = holding;
        let capture = siege.map(|it| Capture {
            by: it.by,
            percent: (it.progress * 100.0) as u8,
            stalled: it.stalled,
        });
        view.planets[row] = PlanetState { owner, capture, role, rally };
        view.stocks[row] = economy.stock.as_uvec3().to_array();
        let buildings = &buildings[constants.moons_of(planet)];
        for (moon, building) in view.moons[row].iter_mut().zip(buildings) {
            *moon = building.state(&constants.units);
        }
        view.forces[row].clear();
        for force in census.zone(planet).iter().map(|presence| presence.force) {
            view.forces[row].push(force);
            let score = &mut view.scores[force.team.index()];
            score.fighters += force.fighters;
            score.workers += force.workers;
            score.traders += force.traders;
        }
        if let Some(score) = owner.map(|team| &mut view.scores[team.index()]) {
            score.planets += 1;
            score.buildings += buildings.iter().filter_map(Building::standing).count() as u32;
            score.income = economy.income.as_uvec3().saturating_add(score.income.into()).to_array();
        }
    }
    for (team, score) in constants.chart.team_ids().zip(&mut view.scores) {
        score.supply_used = census.supply(&constants.units, team).1 as u32;
        let cap = constants.figures.supply_cap(score.planets, empires, team) as u32;
        score.supply_cap =
            if constants.scenario.ships().is_some() { cap.max(score.supply_used) } else { cap };
    }

    view.fleets.clear();
    for (slot, fleet) in fleets.iter().filter(|&(slot, _)| census.crew(slot).might.ships > 0) {
        // The route ends at the first target, once it has been planned.
        let last = fleet.route.back().unwrap_or(&fleet.shown.next);
        let later = fleet.targets.iter().skip(usize::from(fleet.targets.front() == Some(last)));
        let onward = fleet.route.iter().chain(later).copied().collect();
        view.fleets
            .insert(fleet.id, Fleet { might: census.crew(slot).might, onward, ..fleet.shown });
    }
}

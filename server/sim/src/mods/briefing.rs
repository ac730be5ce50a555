//! Puts the strategic state into the types that mods read.

use myriad_mod::{Capture, Fleet, Force, Planet, Team, War};
use myriad_protocol::{Might, PlanetId, TICKS_PER_SECOND, TeamId};
use myriad_sandbox::Reading;

use super::Scene;
use crate::random::Purpose;

pub(super) fn war(scene: &Scene, reads: &[Reading]) -> War {
    let &Scene { index, now, constants, view, .. } = scene;
    let planets = constants.chart.planet_ids().filter(|_| reads.contains(&Reading::Planets));
    let teams = constants.chart.team_ids().filter(|_| reads.contains(&Reading::Teams));
    let fleets = view.fleets.values().filter(|_| reads.contains(&Reading::Fleets));
    let fleets = fleets.map(|fleet| Fleet {
        force: force(fleet.team, fleet.might),
        planet: planet_id(fleet.next),
        arrives: fleet.arrives.0,
    });
    War {
        tick: now.0,
        seconds: now.0 / TICKS_PER_SECOND,
        random: constants.random(index as u32, now, Purpose::Mod).word(),
        planets: planets.map(|id| planet(scene, id)).collect(),
        teams: teams.map(|id| team(scene, id)).collect(),
        fleets: fleets.collect(),
    }
}

fn planet(&Scene { constants, view, .. }: &Scene, id: PlanetId) -> Planet {
    let (planet, row) = (constants.chart.planet(id), id.index());
    let capture = view.planets[row].capture;
    Planet {
        id: planet_id(id),
        name: planet.name.clone(),
        position: planet.position.round().as_ivec3().to_array(),
        lanes: view.lanes[row].iter().copied().map(planet_id).collect(),
        owner: view.owner(id).map(team_id),
        capture: capture.map(|it| Capture { by: team_id(it.by), percent: it.percent }),
        stock: view.stocks[row],
        buildings: view.moons[row].iter().filter_map(|moon| moon.holds.standing()).count() as u32,
        forces: view.forces[row].iter().map(|it| force(it.team, it.fighters)).collect(),
    }
}

fn team(&Scene { constants, view, teams, .. }: &Scene, id: TeamId) -> Team {
    let (team, score) = (constants.chart.team(id), &view.scores[id.index()]);
    Team {
        id: team_id(id),
        name: team.name.clone(),
        alliance: team.alliance.0,
        home: team.seated.then(|| planet_id(team.home)),
        is_ai: teams.0[id.index()].commander.is_some(),
        is_defeated: view.teams[id.index()].defeated,
        planets: score.planets,
        ships: score.ships(),
        strength: score.fighters.strength,
        kills: score.kills,
        losses: score.losses,
    }
}

fn force(team: TeamId, might: Might) -> Force {
    Force { team: team_id(team), fighters: might.ships, strength: might.strength }
}

fn planet_id(id: PlanetId) -> myriad_mod::PlanetId {
    myriad_mod::PlanetId(id.0)
}

fn team_id(id: TeamId) -> myriad_mod::TeamId {
    myriad_mod::TeamId(id.0)
}

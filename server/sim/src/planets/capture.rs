//! Workers take planets.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Doctrine, Empires, PlanetId, Strategic, TeamId, Tick};
use serde::{Deserialize, Serialize};

use super::{Building, Holding, Lot, PERIOD, Siege, Structure};
use crate::Scenario;
use crate::constants::MatchConstants;
use crate::random::Purpose;
use crate::schedule::{Inbox, Outbox, columns};
use crate::ships::Census;
use crate::totals::Totals;

/// Event: a planet changes hands. It goes to nobody when its owner surrenders.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Transfer {
    pub planet: PlanetId,
    pub to: Option<TeamId>,
}

pub(crate) fn can_capture(
    constants: &MatchConstants,
    view: &Strategic,
    planet: PlanetId,
    team: TeamId,
) -> bool {
    let chart = &constants.chart;
    let has_lane = || view.lanes[planet.index()].iter().any(|&p| view.is_friendly(chart, p, team));
    !view.is_friendly(chart, planet, team)
        && !view.teams[team.index()].defeated
        && view.truce_over(planet, team).is_none()
        && (!constants.figures.capture.needs_lane || !chart.has_seat(team) || has_lane())
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn capture_planets(
    world: &mut SubWorld,
    planets: &mut Query<&mut Holding>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] census: &Census,
    #[resource] view: &Strategic,
    #[resource] empires: &Empires,
    #[resource] transfers: &mut Outbox<Transfer>,
) {
    let rules = &constants.figures.capture;
    // In an endless war the homes, which come first, cannot fall.
    let immune =
        if constants.scenario == Scenario::Fresh { 0 } else { constants.chart.teams.len() };
    for (planet, holding) in
        constants.chart.planet_ids().zip(columns!(mut planets, world)).skip(immune)
    {
        let chart = &constants.chart;
        let is_besieging = |team| holding.siege.is_some_and(|siege| chart.allied(siege.by, team));
        let is_stalled = |team| {
            let defenders = view.enemies_at(chart, planet, team) + view.turrets(chart, planet);
            rules.defenders_stall
                && defenders.strength > view.friends_at(chart, planet, team).strength
        };
        // A tie goes to whoever leads already, then to chance, and never to a team's number.
        let leader = (census.zone(planet).iter())
            .map(|presence| match presence.force {
                force if chart.has_seat(force.team) => (force.team, presence.capture_rate),
                outsider => (outsider.team, outsider.fighters.strength),
            })
            .filter(|&(team, rate)| rate > 0 && can_capture(constants, view, planet, team))
            .max_by_key(|&(team, rate)| {
                let luck = constants.random(team.0.into(), *now, Purpose::CaptureTie).word();
                (!is_stalled(team), rate, is_besieging(team), luck)
            });
        let Some((team, rate)) = leader else {
            holding.siege = holding.siege.and_then(|siege| {
                let progress = siege.progress - PERIOD.seconds() / rules.decay_seconds;
                (progress > 0.0).then_some(Siege { progress, stalled: false, ..siege })
            });
            continue;
        };
        // Allies carry on from each other's progress.
        let progress =
            holding.siege.filter(|_| is_besieging(team)).map_or(0.0, |siege| siege.progress);
        let siege = holding.siege.insert(Siege { by: team, progress, stalled: is_stalled(team) });
        if !siege.stalled {
            let shortest =
                if holding.owner.is_some() { rules.owned_seconds } else { rules.neutral_seconds };
            let raids = empires.follows(team, Doctrine::Raiders);
            let pace = if raids { constants.figures.treasury.doctrines.raid_pace } else { 1.0 };
            siege.progress += PERIOD.seconds() * pace / (rules.work / rate as f32).max(shortest);
        }
        if siege.progress >= 1.0 {
            holding.siege = None;
            transfers.send(Transfer { planet, to: Some(team) });
        }
    }
}

#[system]
pub(super) fn transfer_planets(
    world: &mut SubWorld,
    planets: &mut Query<&mut Holding>,
    moons: &mut Query<&mut Building>,
    #[resource] constants: &MatchConstants,
    #[resource] transfers: &Inbox<Transfer>,
    #[resource] view: &mut Strategic,
    #[resource] totals: &mut Totals,
) {
    for &Transfer { planet, to } in transfers.iter() {
        let holdings = columns!(mut planets, world);
        let loser = holdings[planet.index()].owner;
        // A surrender can cross with a capture by that team, or of one of its planets.
        let is_out = |team: TeamId| view.teams[team.index()].defeated;
        if to.map_or(!loser.is_some_and(is_out), is_out) {
            continue;
        }
        holdings[planet.index()] = Holding { owner: to, ..Holding::default() };
        // New ships would trickle to their deaths at a rally point that has fallen.
        let has_lost = |team: Option<TeamId>| {
            team.zip(loser).is_some_and(|(a, b)| constants.chart.allied(a, b))
        };
        for holding in holdings.iter_mut().filter(|holding| has_lost(holding.owner)) {
            holding.rally = holding.rally.filter(|&point| point != planet);
        }
        // The guns of a team that has given up go on firing in its name.
        let mut guns = constants.units.abandoned.iter().zip(loser.into_iter().cycle());
        for building in &mut columns!(mut moons, world)[constants.moons_of(planet)] {
            building.planned = None;
            match (&mut building.lot, to, guns.next()) {
                (Lot::Standing(structure), Some(team), _) => structure.owner = team,
                (lot, None, Some((&gun, team))) => {
                    *lot = Lot::Standing(Structure::new(gun, team, &constants.units));
                }
                (lot, ..) => *lot = Lot::Empty,
            }
        }
        // Routes and orders rely on ownership, so the view must not wait for its next refresh.
        view.planets[planet.index()].owner = to;
        totals.captures += u64::from(to.is_some());
    }
}

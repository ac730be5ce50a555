//! The nests that waves come from, and the queen that comes with the last.

use std::cmp::Reverse;

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{Chart, Horde, PlanetId, Queen, Strategic, Tick};

use super::OnslaughtRules;
use crate::constants::MatchConstants;
use crate::planets::{Building, Holding, Lot, Structure};
use crate::rules::Goods;
use crate::schedule::columns;
use crate::ships::{Body, Census};
use crate::teams::Takings;

/// Even one defender has two ways to watch.
const FEWEST_NESTS: usize = 2;

/// The outermost planets are the nests, one for each seat.
pub(super) fn at_the_start(chart: &Chart, rules: &OnslaughtRules) -> Horde {
    let seats = chart.seat_ids().len();
    let mut nests: Vec<_> = chart.planet_ids().skip(seats).collect();
    // Whole units, or rounding would choose between the turned copies of a planet.
    nests.sort_by_key(|&planet| Reverse(chart.planet(planet).position.length() as u32));
    nests.truncate(if rules.nests.guards.is_empty() { 0 } else { seats.max(FEWEST_NESTS) });
    Horde {
        nest_percent: (rules.nests.share * 100.0 / nests.len().max(1) as f32).round() as u32,
        nests,
        fallen_nests: 0,
        queen: (rules.queen.wave > 0).then_some(Queen::Awaited { wave: rules.queen.wave }),
    }
}

#[system]
pub(super) fn found_nests(
    world: &mut SubWorld,
    planets: &mut Query<&mut Holding>,
    moons: &mut Query<&mut Building>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] rules: &OnslaughtRules,
    #[resource] horde: &Horde,
) {
    let Some(team) = constants.chart.outsider().filter(|_| *now == Tick(0)) else { return };
    let guards = constants.figures.layout(&rules.nests.guards);
    for &nest in &horde.nests {
        columns!(mut planets, world)[nest.index()].owner = Some(team);
        let mut guards = guards.iter().map(|&kind| Structure::new(kind, team, &constants.units));
        for building in &mut columns!(mut moons, world)[constants.moons_of(nest)] {
            building.lot = guards.next().map_or(Lot::Empty, Lot::Standing);
        }
    }
}

/// A nest that has been taken stays dead, whoever holds its planet later.
#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn watch_lair(
    world: &SubWorld,
    ships: &mut Query<&Body>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] rules: &OnslaughtRules,
    #[resource] view: &Strategic,
    #[resource] census: &Census,
    #[resource] horde: &mut Horde,
    #[resource] takings: &mut Takings,
) {
    let chart = &*constants.chart;
    let Some(team) = chart.outsider().filter(|_| view.standing.outcome.is_none()) else { return };
    let captor = |nest: PlanetId| view.owner(nest).filter(|&owner| owner != team);
    for captor in horde.nests.extract_if(.., |nest| captor(*nest).is_some()).filter_map(captor) {
        takings.add(captor, Goods::from(rules.nests.bounty.map(|it| it as f32)));
        horde.fallen_nests += 1;
    }

    let (bodies, kind) = (columns!(ships, world), constants.figures.ship_named(&rules.queen.ship));
    let is_abroad = kind.is_some_and(|kind| census.of_type(team, kind) > 0);
    let forces = chart.planet_ids().filter_map(|zone| census.presence(zone, team));
    let swarm = forces.filter(|_| is_abroad).flat_map(|it| &it.roster);
    let found = swarm.map(|slot| &bodies[slot.index()]).find(|body| Some(body.ship.kind) == kind);
    horde.queen = horde.queen.map(|before| match (before, found) {
        (_, Some(body)) => Queen::Abroad {
            planet: body.zone,
            percent_health: (100.0 * body.hit_points / body.full_hit_points).ceil() as u8,
        },
        (Queen::Abroad { .. }, None) => Queen::Slain { at: *now },
        (other, None) => other,
    });
}

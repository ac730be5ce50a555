//! Sets the stage: the homes of a fresh match, or an endless war and the ships that feed it.

use glam::Vec3;
use legion::world::SubWorld;
use legion::{Query, World, system};
use myriad_protocol::{
    BuildingKind, BuildingTypeId, Mix, PlanetId, ShipRole, ShipTypeId, Strategic, TeamId, Tick,
    Ticks,
};

use crate::Scenario;
use crate::constants::MatchConstants;
use crate::galaxy::{heartlands, homes};
use crate::planets::{Building, Economy, Holding, Lot, Structure};
use crate::random::{Purpose, Random};
use crate::rules::Goods;
use crate::schedule::{Outbox, columns};
use crate::sensors::Grids;
use crate::ships::{Bonuses, Census, Launch};
use crate::tiles::{ChunkSlot, TileMap};

/// Reinforcements keep up this share of the ships asked for, and leave the rest to the factories.
const REINFORCED_SHARE: f32 = 0.985;
/// The first ships stay at home this long, so that a player's first order finds them there.
pub(crate) const OPENING_PAUSE: Ticks = Ticks(10 * Ticks::SECOND.0);
const ROLE_SHARES: [(ShipRole, f32); 3] =
    [(ShipRole::Fighter, 0.92), (ShipRole::Worker, 0.05), (ShipRole::Trader, 0.03)];

/// Adds every planet and moon to the world, and the first ships to `launches`.
pub(crate) fn populate(
    world: &mut World,
    constants: &MatchConstants,
    launches: &mut Outbox<Launch>,
) {
    let (chart, figures) = (&constants.chart, &constants.figures);
    let is_fresh = constants.scenario == Scenario::Fresh;
    let owners =
        if is_fresh { heartlands(chart, figures.start.planets) } else { empires(constants) };
    world.extend(chart.planet_ids().map(|planet| {
        let owner = owners[planet.index()];
        let stock = match owner {
            Some(_) if is_fresh => figures.start.stock,
            Some(_) => Goods::splat(figures.galaxy.storage / 4.0),
            None => Goods::ZERO,
        };
        let economy =
            Economy { stock, income: chart.planet(planet).income.into(), bonuses: Bonuses::NONE };
        (Holding { owner, ..Holding::default() }, economy)
    }));
    let lots = chart
        .planet_ids()
        .flat_map(|planet| (0..constants.moons_of(planet).len()).map(move |moon| (planet, moon)));
    world.extend(lots.map(|(planet, moon)| {
        let structure = owners[planet.index()].zip(first_building(constants, planet, moon));
        let lot = structure
            .map(|(owner, kind)| Lot::Standing(Structure::new(kind, owner, &constants.units)));
        (Building { planet, lot: lot.unwrap_or(Lot::Empty), planned: None },)
    }));
    if !is_fresh {
        return;
    }
    for (home, team) in chart.planet_ids().zip(owners).filter_map(|it| Some((it.0, it.1?))) {
        let mut random = constants.random(home.0.into(), Tick(0), Purpose::Reinforcement);
        for (name, &count) in &figures.start.ships {
            let kind = figures.ship_named(name).expect("the name was checked on loading");
            for _ in 0..count {
                let launch = Launch::new(team, kind, near(constants, home, &mut random), home);
                launches.send(Launch { delay: Ticks(1), patience: OPENING_PAUSE, ..launch });
            }
        }
    }
}

/// The teams take turns to pick the free planet nearest to their home.
fn empires(constants: &MatchConstants) -> Vec<Option<TeamId>> {
    let (chart, mut owners) = (&constants.chart, homes(&constants.chart));
    for team in chart.team_ids().cycle() {
        let free = chart.planet_ids().filter(|planet| owners[planet.index()].is_none());
        let Some(pick) =
            free.min_by_key(|&planet| chart.distance(planet, chart.team(team).home).to_bits())
        else {
            break;
        };
        owners[pick.index()] = Some(team);
    }
    owners
}

fn first_building(
    constants: &MatchConstants,
    planet: PlanetId,
    moon: usize,
) -> Option<BuildingTypeId> {
    if constants.scenario == Scenario::Fresh {
        return constants.figures.building_named(constants.figures.start.buildings.get(moon)?);
    }
    let mut random = constants.random(planet.0.into(), Tick(moon as u32), Purpose::Construction);
    let types = constants.units.buildings.iter();
    let weights = types
        .map(|it| if moon > 0 { it.draw } else { f32::from(it.kind == BuildingKind::Factory) });
    random.draw(weights).map(|index| BuildingTypeId(index as u8))
}

/// A place in the band where ships hold.
pub(crate) fn near(constants: &MatchConstants, planet: PlanetId, random: &mut Random) -> Vec3 {
    let planet = constants.chart.planet(planet);
    planet.position
        + random.direction() * (planet.radius + random.between([4.0, constants.leg - 1.0]))
}

/// Replaces an endless war's losses, at planets that are out of the fighting. On the first tick
/// that is every ship, and they start all along the lanes.
#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(crate) fn reinforce(
    world: &SubWorld,
    planets: &mut Query<&Economy>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] census: &Census,
    #[resource] view: &Strategic,
    #[resource] grids: &Grids,
    #[resource] tiles: &TileMap,
    #[resource] launches: &mut Outbox<Launch>,
) {
    let Some(ships) = constants.scenario.ships() else { return };
    let (chart, units, economies) = (&constants.chart, &constants.units, columns!(planets, world));
    let (brawl, tiles) = (constants.arena, tiles.cursor(chart, ChunkSlot::default()));
    let is_opening = census.ships() == 0;
    let wanted = if is_opening { ships } else { (ships as f32 * REINFORCED_SHARE).ceil() as u32 };
    let mut missing = wanted.saturating_sub(census.ships() + launches.waiting().len() as u32);

    let mut bases = vec![Vec::new(); chart.teams.len()];
    for planet in chart.planet_ids().filter(|&planet| !grids.is_contested(planet)) {
        view.owner(planet).into_iter().for_each(|owner| bases[owner.index()].push(planet));
    }
    // The first in line changes every tick, in case there is not enough for all.
    for team in
        chart.team_ids().cycle().skip(now.0 as usize % chart.teams.len()).take(chart.teams.len())
    {
        let mut random = constants.random(team.0.into(), *now, Purpose::Reinforcement);
        for (role, share) in ROLE_SHARES.into_iter().filter(|_| !view.teams[team.index()].defeated)
        {
            let share = if brawl.is_some() { f32::from(role == ShipRole::Fighter) } else { share };
            let quota = (ships as f32 * share / chart.teams.len() as f32).ceil();
            let count = ((quota - census.total(units, team, role, |_| 1.0)) as u32).min(missing);
            if count == 0 {
                continue;
            }
            missing -= count;
            let mix = units.ships.iter().zip(units.mix_shares(Mix::Balanced));
            let mix: Vec<_> =
                mix.map(|(ship, share)| if ship.role == role { share } else { 0.0 }).collect();
            for _ in 0..count {
                let Some(kind) =
                    random.draw(mix.iter().copied()).map(|index| ShipTypeId(index as u8))
                else {
                    break;
                };
                let bases = &bases[team.index()];
                let base =
                    bases.get(random.below(bases.len())).copied().unwrap_or(chart.team(team).home);
                let position = match brawl {
                    Some(arena) => ringside(constants, arena, team, &mut random),
                    None if is_opening => along_a_lane(constants, view, base, &mut random),
                    None => near(constants, base, &mut random),
                };
                // Behind rock it might be walled in.
                let anchor = brawl.unwrap_or(base);
                let is_free = tiles.is_clear(chart.planet(anchor).position, position, 1.0);
                let position =
                    if is_free { position } else { near(constants, anchor, &mut random) };
                let delay = Ticks(if is_opening { random.below(60) as u32 } else { 0 });
                let bonuses = economies[base.index()].bonuses;
                launches.send(Launch { bonuses, delay, ..Launch::new(team, kind, position, base) });
            }
        }
    }
}

/// On the team's side of the arena's zone.
fn ringside(
    constants: &MatchConstants,
    arena: PlanetId,
    team: TeamId,
    random: &mut Random,
) -> Vec3 {
    let centre = constants.chart.planet(arena).position;
    let side = constants.random(team.0.into(), Tick::NEVER, Purpose::Reinforcement).direction();
    let reach = constants.nearest.sure_radius(arena).min(150.0);
    centre + (side + random.direction() * 0.35).normalize() * reach * random.between([0.8, 0.95])
}

fn along_a_lane(
    constants: &MatchConstants,
    view: &Strategic,
    base: PlanetId,
    random: &mut Random,
) -> Vec3 {
    let (start, lanes) = (near(constants, base, random), &view.lanes[base.index()]);
    let end =
        lanes.get(random.below(lanes.len())).map_or(start, |&other| near(constants, other, random));
    let position = start.lerp(end, random.between([0.0, 0.45]));
    let nearest = constants.chart.planet(constants.nearest.zone_of(position, base));
    if position.distance(nearest.position) > nearest.radius + 2.0 { position } else { start }
}

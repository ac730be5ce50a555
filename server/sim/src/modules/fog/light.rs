//! Traces each side's light in its turn, and keeps the tile map's light layer in step with it.

use std::collections::BTreeMap;

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::terrain::Tile;
use myriad_protocol::tile_set::{Block, TileSet};
use myriad_protocol::{Strategic, TeamId, Tick};
use serde::{Deserialize, Serialize};

use super::rays::{Cover, Rays, Sensor};
use super::watch::Watch;
use super::{FogRules, Sides, fog_of, fog_of_mut, is_turn};
use crate::combat::Hits;
use crate::constants::MatchConstants;
use crate::schedule::columns;
use crate::ships::{Body, Target};
use crate::teams::{Side, Views};
use crate::tiles::{ChunkPos, TileMap};

/// Spreads the sides' turns over the round.
const TICKS_APART: usize = 5;

/// By side.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Lamps(Vec<Lamp>);

/// Each counts for two rounds, so that a ship which changes zone just so as to miss its turn does
/// not put its light out.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Lamp {
    this_round: Sources,
    last_round: Sources,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Sources {
    /// A tile is in it once, however many ships are in the tile.
    pub ships: TileSet,
    gunfire: TileSet,
}

impl Lamps {
    pub(super) fn new(views: &Views) -> Self {
        Self(views.sides().map(|_| Lamp::default()).collect())
    }

    pub(super) fn sources(&mut self, side: Side) -> &mut Sources {
        &mut self.0[side.index()].this_round
    }
}

/// A shot shows the shooter to its victim, and the victim to the shooter, even in a nebula.
#[system]
pub(super) fn note_gunfire(
    world: &SubWorld,
    ships: &mut Query<&Body>,
    #[resource] constants: &MatchConstants,
    #[resource] rules: &FogRules,
    #[resource] views: &Views,
    #[resource] hits: &Hits,
    #[resource] watch: &mut Watch,
) {
    let (bodies, chart) = (columns!(ships, world), &constants.chart);
    // Ships have moved on since their light was traced.
    let sure_range = rules.ship_range - 3.0 * Tile::SIZE;
    for hit in &hits.0 {
        let (Some(shot), Target::Ship { slot, .. }) = (hit.shot, hit.victim) else { continue };
        let (length, muzzle) = (shot.from.distance(shot.to), shot.from.with_y(0.0));
        let is_murky = chart.terrain.nebulae.iter().any(|nebula| {
            let reach = nebula.radius + length + Tile::REACH;
            nebula.centre.with_y(0.0).distance_squared(muzzle) < reach * reach
        });
        if is_murky || length > sure_range {
            let victim = bodies[slot.index()].ship.team;
            watch.lamps.sources(views.side(victim)).gunfire.insert(Tile::at(shot.from));
            watch.lamps.sources(views.side(shot.team)).gunfire.insert(Tile::at(shot.to));
        }
    }
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn trace_light(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] rules: &FogRules,
    #[resource] truth: &Strategic,
    #[resource] rays: &Rays,
    #[resource] watch: &mut Watch,
    #[resource] views: &mut Views,
    #[resource] tiles: &mut TileMap,
) {
    for side in views.sides().filter(|side| is_turn(side.index() * TICKS_APART, *now)) {
        let lamp = &mut watch.lamps.0[side.index()];
        let fresh = std::mem::take(&mut lamp.this_round);
        let mut sources = std::mem::replace(&mut lamp.last_round, fresh);
        sources.ships.add(&lamp.last_round.ships);
        sources.gunfire.add(&lamp.last_round.gunfire);

        let is_own = |team| views.side(team) == side;
        let light = trace(&sources, is_own, truth, constants, rules, rays, tiles);
        let known = &mut fog_of_mut(&mut views[side]).light;
        known.changes(&light).for_each(|(corner, block)| paint(tiles, corner, side, &block));
        *known = light;
    }
}

fn trace(
    sources: &Sources,
    is_own: impl Fn(TeamId) -> bool,
    truth: &Strategic,
    constants: &MatchConstants,
    rules: &FogRules,
    rays: &Rays,
    tiles: &TileMap,
) -> TileSet {
    let chart = &constants.chart;
    let (mut planets, mut buildings) = (TileSet::default(), TileSet::default());
    for id in chart.planet_ids().filter(|&id| truth.owner(id).is_some_and(&is_own)) {
        let planet = chart.planet(id);
        planets.insert(Tile::at(planet.position));
        let moons = planet.moons.iter().zip(&truth.moons[id.index()]);
        for (moon, _) in moons.filter(|(_, state)| state.holds.standing().is_some()) {
            buildings.insert(Tile::at(moon.position));
        }
    }

    let mut covers = BTreeMap::new();
    let mut cover = |corner| {
        *covers
            .entry(corner)
            .or_insert_with(|| Cover::of(&tiles.opacity(chart, ChunkPos::of(corner))))
    };
    let mut light = TileSet::default();
    for (sources, range) in [
        (&sources.ships, rules.ship_range),
        (&planets, rules.planet_range),
        (&buildings, rules.building_range),
        (&sources.gunfire, Tile::SIZE),
    ] {
        rays.shine(sources, &Sensor::new(range, rules.nebula_range), &mut cover, &mut light);
    }

    // To see a planet is to see what orbits it. Half a garrison would be remembered as all of it.
    let planets = chart.planets.iter().map(|planet| Tile::at(planet.position));
    let in_sight = planets.filter(|&tile| light.contains(tile)).collect();
    let orbits = constants.figures.galaxy.planet_diameter[1] / 2.0 + constants.leg + Tile::SIZE;
    rays.shine(&in_sight, &Sensor::new(orbits, rules.nebula_range), &mut cover, &mut light);
    light
}

/// Fills the light layer of the chunks that have been loaded since the last call.
pub(super) fn light_new_chunks(tiles: &mut TileMap, views: &Views) {
    for corner in tiles.pool.take_unlit().into_iter().map(ChunkPos::corner) {
        for side in views.sides() {
            paint(tiles, corner, side, &fog_of(&views[side]).light.block(corner));
        }
    }
}

/// The sides that see a tile, without the help of the light layer.
#[cold]
pub(super) fn sides_that_see(tile: Tile, views: &Views) -> Sides {
    let sides = views.sides().filter(|&side| fog_of(&views[side]).light.contains(tile));
    Sides(sides.map(|side| Sides::only(side).0).sum())
}

fn paint(tiles: &mut TileMap, corner: Tile, side: Side, block: &Block) {
    let Some(layer) = tiles.pool.light_mut(ChunkPos::of(corner)) else { return };
    for (row, &lit) in layer.chunks_exact_mut(TileSet::SIDE as usize).zip(block) {
        for (x, sides) in row.iter_mut().enumerate() {
            let own = if lit & 1 << x == 0 { Sides::NONE } else { Sides::only(side) };
            *sides = Sides(*sides).without(side).0 | own.0;
        }
    }
}

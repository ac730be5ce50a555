//! Makes the records of the belts, nebulae and wormholes.

use glam::{Vec3, vec3};
use myriad_protocol::terrain::Tile;
use myriad_protocol::{Chart, Moment, TICKS_PER_SECOND, Tick};

use super::Random;
use super::records::{Cloud, Rock, Vortex};
use crate::WarView;

/// A large map gets fewer stones in each tile.
const STONES: usize = 5000;
const MOST_STONES_IN_A_TILE: usize = 7;
/// Rock blocks at every height, so a belt is drawn as a wall.
const WALL_HEIGHT: f32 = 16.0;
const DUST: Vec3 = vec3(0.020, 0.016, 0.012);
const GASES: [Vec3; 3] = [vec3(0.10, 0.025, 0.13), vec3(0.02, 0.07, 0.13), vec3(0.13, 0.035, 0.06)];
const SECONDS_TO_OPEN: f32 = 2.0;

pub fn lay_out(chart: &Chart) -> (Vec<Rock>, Vec<Cloud>) {
    let terrain = &chart.terrain;
    let tiles = terrain.belts.iter().flat_map(|belt| belt.tiles());
    let places: Vec<_> = tiles.map(|tile| tile.at_height(chart.level(tile.centre()))).collect();
    let each = (STONES / places.len().max(1)).clamp(1, MOST_STONES_IN_A_TILE);
    let mut random = Random::with_seed(chart.seed as u32);
    let stones = places.iter().flat_map(|&place| (0..each).map(move |rank| (place, rank as f32)));
    let rocks = stones.map(|(place, rank)| {
        let mut spread = || random.roll() * 2.0 - 1.0;
        let radius = (4.4 + 1.6 * spread()) / (1.0 + rank * 0.6);
        // Ships fly right up to the tile, so a stone must not stick far out of it.
        let room = (Tile::SIZE * 0.6 - radius * 0.6).max(0.0);
        let height = spread() * WALL_HEIGHT * (0.4 + 0.2 * rank).min(1.0);
        Rock { centre: place + vec3(spread() * room, height, spread() * room), radius }
    });

    let dust = places.iter().step_by(2).map(|&centre| Cloud {
        centre,
        radius: 22.0,
        colour: DUST,
        swirl: 0.0,
    });
    let gas = terrain.nebulae.iter().flat_map(|nebula| {
        // Turned copies are of one size, and so get one colour.
        let colour = GASES[nebula.radius as usize % GASES.len()];
        [(-9.0, 2.5), (9.0, 4.0)].map(|(height, swirl)| Cloud {
            centre: nebula.centre + Vec3::Y * height,
            radius: nebula.radius * 1.25,
            colour,
            swirl,
        })
    });
    (rocks.collect(), dust.chain(gas).collect())
}

pub fn vortices(war: &WarView, now: Moment) -> impl Iterator<Item = Vortex> {
    let until = move |tick: Tick| {
        (tick.0 as f32 - now.tick.0 as f32 - now.fraction) / TICKS_PER_SECOND as f32
    };
    war.state.wormholes.iter().flat_map(move |wormhole| {
        let ramp = |seconds: f32| (seconds / SECONDS_TO_OPEN).clamp(0.0, 1.0);
        let openness = (1.0 - ramp(until(wormhole.opens))) * ramp(until(wormhole.closes));
        wormhole.mouths.map(|mouth| Vortex { centre: mouth.position.as_vec3(), openness })
    })
}

//! Works the layers of tiles out from the chart's terrain.

use myriad_protocol::terrain::{Ground, Terrain, Tile};

use super::pool::SIDE;
use super::{Opacity, STEPS, Site};

/// How far beyond a chunk rock is looked for, and so the highest clearance less one.
const MARGIN: i16 = 6;
const WIDTH: i16 = SIDE + 2 * MARGIN;

/// It looks no further than the neighbours, so its clearance is at most 2.
#[cold]
pub(super) fn one_tile(terrain: &Terrain, tile: Tile) -> Site {
    let ground = terrain.ground(tile);
    let blocked = blocked(|step| terrain.ground(tile + step) == Ground::Rock);
    let clearance = if ground == Ground::Rock { 0 } else { 1 + u8::from(blocked == 0) };
    Site { blocked, opacity: Opacity::of(ground), clearance }
}

/// The chunk's tiles, row by row.
pub(super) fn chunk(terrain: &Terrain, corner: Tile) -> impl Iterator<Item = Site> + use<> {
    let middle = (corner + [SIDE / 2; 2]).centre();
    let terrain = terrain.around(middle, f32::from(WIDTH) * Tile::SIZE);
    let square = |from: i16, to: i16| (from..to).flat_map(move |z| (from..to).map(move |x| [x, z]));
    let at = |[x, z]: [i16; 2]| ((z + MARGIN) * WIDTH + x + MARGIN) as usize;
    let wide = || square(-MARGIN, SIDE + MARGIN);
    let grounds: Vec<_> = wide().map(|offset| terrain.ground(corner + offset)).collect();

    let mut clearance = vec![MARGIN as u8 + 1; grounds.len()];
    for [x, z] in wide().filter(|&offset| grounds[at(offset)] == Ground::Rock) {
        let near =
            square(-MARGIN, MARGIN + 1).map(|[dx, dz]| ([x + dx, z + dz], dx.abs().max(dz.abs())));
        for (tile, steps) in near.filter(|(tile, _)| tile.iter().all(|it| (0..SIDE).contains(it))) {
            clearance[at(tile)] = clearance[at(tile)].min(steps as u8);
        }
    }
    square(0, SIDE).map(move |[x, z]| Site {
        blocked: blocked(|[dx, dz]| grounds[at([x + dx, z + dz])] == Ground::Rock),
        opacity: Opacity::of(grounds[at([x, z])]),
        clearance: clearance[at([x, z])],
    })
}

fn blocked(is_rock: impl Fn([i16; 2]) -> bool) -> u8 {
    (0..8).fold(0, |mask, bit| mask | u8::from(is_rock(STEPS[bit])) << bit)
}

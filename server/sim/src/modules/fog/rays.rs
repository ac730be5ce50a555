//! Discrete ray tracing: which tiles a source lights.
//!
//! A ray runs from the centre of the source's tile to the centre of another, and is stopped by
//! rock in any tile that it crosses between them. Rays are the same wherever the source is, so
//! they are traced once, and kept as the shadow that a rock at each offset casts. Lighting a tile
//! is then a matter of taking the shadows of the rocks in range away from a disc, a row at a time.

use myriad_protocol::terrain::Tile;
use myriad_protocol::tile_set::{Block, TileSet};

use crate::tiles::Opacity;

/// In tiles. So a source reaches no further than the blocks around its own.
const REACH: usize = 15;
pub(super) const MAX_RANGE: f32 = REACH as f32 * Tile::SIZE;
const SIDE: usize = TileSet::SIDE as usize;

/// The tiles around a source, which is bit [`REACH`] of row [`REACH`].
type Stencil = [u32; 32];
/// A block and the eight around it.
type Window = [u64; 3 * SIDE];

pub(super) struct Rays {
    /// By the rock's row and bit in a stencil.
    shadows: Vec<[Stencil; 32]>,
}

/// How far a source sees.
pub(super) struct Sensor {
    reach: usize,
    in_the_open: Stencil,
    in_a_nebula: Stencil,
}

/// One block's terrain.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    rock: Block,
    nebula: Block,
}

impl Rays {
    pub(super) fn new() -> Self {
        let mut shadows = vec![[Stencil::default(); 32]; 32];
        for (row, bit) in offsets() {
            for (rock_row, rock_bit) in crossed(row, bit) {
                shadows[rock_row][rock_bit][row] |= 1 << bit;
            }
        }
        Self { shadows }
    }

    /// Adds to `light` what the sensors at `sources` see. `cover` is asked for the block at a corner.
    pub(super) fn shine(
        &self,
        sources: &TileSet,
        sensor: &Sensor,
        cover: &mut impl FnMut(Tile) -> Cover,
        light: &mut TileSet,
    ) {
        for (corner, block) in sources.blocks() {
            let [mut rock, mut nebula, mut lit]: [Window; 3] = [[0; _]; 3];
            for (corner, place) in around(corner) {
                let cover = cover(corner);
                paste(&mut rock, place, &cover.rock);
                paste(&mut nebula, place, &cover.nebula);
                paste(&mut lit, place, &light.block(corner));
            }
            for (z, &row) in block.iter().enumerate() {
                for x in bits(row.into()) {
                    let origin = [SIDE + x - REACH, SIDE + z - REACH];
                    self.trace(origin, sensor, &rock, &nebula, &mut lit);
                }
            }
            around(corner).for_each(|(corner, place)| light.add_block(corner, &cut(&lit, place)));
        }
    }

    /// One source, whose stencil begins at `[x, z]` of the windows.
    #[inline]
    fn trace(
        &self,
        [x, z]: [usize; 2],
        sensor: &Sensor,
        rock: &Window,
        nebula: &Window,
        lit: &mut Window,
    ) {
        let rows = REACH - sensor.reach..=REACH + sensor.reach;
        let slice = |window: &Window, row: usize| (window[z + row] >> x) as u32;
        let mut dark = Stencil::default();
        for row in rows.clone() {
            for bit in bits(slice(rock, row) & sensor.in_the_open[row]) {
                dark.iter_mut().zip(&self.shadows[row][bit]).for_each(|(dark, it)| *dark |= it);
            }
        }
        for row in rows {
            let seen = sensor.in_the_open[row] & !slice(nebula, row) | sensor.in_a_nebula[row];
            lit[z + row] |= u64::from(seen & !dark[row]) << x;
        }
    }
}

impl Sensor {
    /// Both ranges are in units, from centre to centre.
    pub(super) fn new(range: f32, nebula_range: f32) -> Self {
        let range = range.min(MAX_RANGE);
        Self {
            reach: (range / Tile::SIZE) as usize,
            in_the_open: disc(range),
            in_a_nebula: disc(nebula_range.min(range)),
        }
    }
}

impl Cover {
    /// From a block's tiles, row by row.
    pub(super) fn of(tiles: &[Opacity; SIDE * SIDE]) -> Self {
        let (rows, _) = tiles.as_chunks::<SIDE>();
        let block = |wanted: Opacity| {
            let mask = |row: &[Opacity; SIDE]| {
                (0..SIDE).fold(0, |mask, x| mask | u16::from(row[x] == wanted) << x)
            };
            std::array::from_fn(|z| mask(&rows[z]))
        };
        Self { rock: block(Opacity::ROCK), nebula: block(Opacity::NEBULA) }
    }
}

/// Every row and bit of a stencil.
fn offsets() -> impl Iterator<Item = (usize, usize)> {
    (0..=2 * REACH).flat_map(|row| (0..=2 * REACH).map(move |bit| (row, bit)))
}

fn from_source(index: usize) -> i32 {
    index as i32 - REACH as i32
}

/// The tiles that the ray to a tile passes through, without its two ends. Touching a corner is
/// not passing through, so sight is the same in both directions.
fn crossed(row: usize, bit: usize) -> impl Iterator<Item = (usize, usize)> {
    let between = |end: usize| end.min(REACH)..=end.max(REACH);
    let (to_x, to_z) = (from_source(bit), from_source(row));
    let is_on_ray = move |&(z, x): &(usize, usize)| {
        2 * (from_source(x) * to_z - from_source(z) * to_x).abs() < to_x.abs() + to_z.abs()
    };
    let tiles = between(row).flat_map(move |z| between(bit).map(move |x| (z, x)));
    tiles.filter(is_on_ray).filter(move |&tile| tile != (REACH, REACH) && tile != (row, bit))
}

/// Half a tile of grace rounds it off, where four single tiles would stick out.
fn disc(range: f32) -> Stencil {
    let radius = (range / Tile::SIZE) as i32;
    let mut stencil = Stencil::default();
    for (row, bit) in offsets() {
        let is_inside = from_source(row).pow(2) + from_source(bit).pow(2) <= radius * (radius + 1);
        stencil[row] |= u32::from(is_inside) << bit;
    }
    stencil
}

/// The corners of a window's nine blocks, each with its place in the window.
fn around(corner: Tile) -> impl Iterator<Item = (Tile, [usize; 2])> {
    let places = (0..3).flat_map(|z| (0..3).map(move |x| [x * SIDE, z * SIDE]));
    places.map(move |place| (corner + place.map(|it| it as i16 - TileSet::SIDE), place))
}

fn paste(window: &mut [u64], [x, z]: [usize; 2], block: &Block) {
    window[z..].iter_mut().zip(block).for_each(|(row, &bits)| *row |= u64::from(bits) << x);
}

/// The block that begins at `[x, z]` of some rows of tiles.
pub(super) fn cut(window: &[u64], [x, z]: [usize; 2]) -> Block {
    std::array::from_fn(|row| (window[z + row] >> x) as u16)
}

#[inline]
fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use myriad_protocol::Tick;

    use super::*;
    use crate::random::{Purpose, Random};

    fn light(sources: &[Tile], sensor: &Sensor, rock: &TileSet, nebula: &TileSet) -> TileSet {
        let mut cover = |corner| Cover { rock: rock.block(corner), nebula: nebula.block(corner) };
        let mut light = TileSet::default();
        Rays::new().shine(&sources.iter().copied().collect(), sensor, &mut cover, &mut light);
        light
    }

    /// Lights a map on which `@` is the source, `#` rock and `~` nebula. The dark comes out blank.
    fn picture(map: &[&str], sensor: &Sensor) -> Vec<String> {
        // The map lies across the borders of four blocks.
        let tile = |x: usize, z: usize| Tile { x: x as i16 - 6, z: z as i16 - 3 };
        let all = |wanted: u8| {
            let rows = map.iter().enumerate();
            let signs = rows.flat_map(|(z, row)| row.bytes().enumerate().map(move |it| (z, it)));
            signs.filter(move |(_, (_, sign))| *sign == wanted).map(|(z, (x, _))| tile(x, z))
        };
        let sources: Vec<_> = all(b'@').collect();
        let light = light(&sources, sensor, &all(b'#').collect(), &all(b'~').collect());
        let shown = |z, (x, sign)| if light.contains(tile(x, z)) { sign } else { ' ' };
        let rows = map.iter().enumerate();
        rows.map(|(z, row)| row.chars().enumerate().map(|it| shown(z, it)).collect()).collect()
    }

    #[test]
    fn rock_casts_a_widening_shadow_and_a_nebula_shows_only_close_by() {
        let map = [
            "~~~~~...........",
            "~~~~~...........",
            "~~~~~...........",
            "~~~~~.@..#......",
            "~~~~~...........",
            "~~~~~...........",
            "~~~~~...........",
        ];
        let seen = [
            "     .........  ",
            "     .......... ",
            "    ~.......    ",
            "    ~.@..#      ",
            "    ~.......    ",
            "     .......... ",
            "     .........  ",
        ];
        assert_eq!(picture(&map, &Sensor::new(80.0, 20.0)), seen);
    }

    #[test]
    fn the_shadows_agree_with_walking_along_every_ray() {
        let mut random = Random::new(1, 0, Tick(0), Purpose::Galaxy);
        let mut anywhere =
            || Tile { x: random.below(70) as i16 - 35, z: random.below(70) as i16 - 35 };
        let rock: TileSet = (0..250).map(|_| anywhere()).collect();
        let sources: Vec<_> = (0..6).map(|_| anywhere()).collect();
        let light = light(&sources, &Sensor::new(MAX_RANGE, 0.0), &rock, &TileSet::default());

        let sees = |from: Tile, to: Tile| {
            let points =
                (0..2000).map(|step| from.centre().lerp(to.centre(), step as f32 / 2000.0));
            // A point on the border of a tile is not inside it.
            let is_inside =
                |point: &Vec2| (*point - Tile::at_xz(*point).centre()).abs().max_element() < 4.99;
            let mut crossed = points.filter(is_inside).map(Tile::at_xz);
            from.xz().distance_squared(to.xz()) <= 15 * 16
                && crossed.all(|tile| tile == from || tile == to || !rock.contains(tile))
        };
        let mut lit = 0;
        for tile in (-55..55).flat_map(|x| (-55..55).map(move |z| Tile { x, z })) {
            let is_seen = sources.iter().any(|&source| sees(source, tile));
            assert_eq!(light.contains(tile), is_seen, "{tile:?}");
            lit += usize::from(is_seen);
        }
        assert!((1000..4000).contains(&lit), "{lit}");
    }
}

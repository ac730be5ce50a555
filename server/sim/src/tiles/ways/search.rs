//! A* over tiles, which can stop when a tick's budget is spent and go on in the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use myriad_protocol::terrain::Tile;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::tiles::{Cursor, STEPS};

const STRAIGHT: u32 = 100;
const DIAGONAL: u32 = 141;
/// Makes a path keep a tile away from the rock where it can, which leaves ships room to turn.
const BESIDE_ROCK: u32 = 80;
/// Overestimating by a fifth expands several times fewer tiles, for a path that is at most that
/// much too long.
const GREED_PERCENT: u32 = 120;
/// The map has no edge, so a search for a walled-in end would go on for ever.
const MOST_EXPANSIONS: u32 = 200_000;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Search {
    start: Tile,
    end: Tile,
    expanded: u32,
    /// Not saved, because repeating the expansions makes it again.
    #[serde(skip)]
    frontier: Option<Frontier>,
}

#[derive(Clone)]
struct Frontier {
    open: BinaryHeap<Reverse<(u32, Tile)>>,
    reached: FxHashMap<Tile, Reached>,
}

#[derive(Clone, Copy)]
struct Reached {
    cost: u32,
    from: Option<Tile>,
    is_expanded: bool,
}

impl Search {
    pub(super) fn new(start: Tile, end: Tile) -> Self {
        Self { start, end, expanded: 0, frontier: None }
    }

    /// Takes one from `budget` for each tile that it expands. Once it has finished, it returns the
    /// path from the end back to the start, which is empty if there is none.
    pub(super) fn advance(&mut self, tiles: &mut Cursor, budget: &mut u32) -> Option<Vec<Tile>> {
        let frontier = self.frontier.get_or_insert_with(|| {
            let mut frontier = Frontier::at(self.start);
            (0..self.expanded).for_each(|_| _ = frontier.expand(self.end, tiles));
            frontier
        });
        while *budget > 0 {
            *budget -= 1;
            self.expanded += 1;
            match frontier.expand(self.end, tiles) {
                Some(tile) if tile == self.end => {
                    let back = |tile: &Tile| frontier.reached[tile].from;
                    return Some(std::iter::successors(Some(tile), back).collect());
                }
                Some(_) if self.expanded < MOST_EXPANSIONS => {}
                _ => return Some(Vec::new()),
            }
        }
        None
    }
}

impl Frontier {
    fn at(start: Tile) -> Self {
        let first = Reached { cost: 0, from: None, is_expanded: false };
        Self { open: [Reverse((0, start))].into(), reached: [(start, first)].into_iter().collect() }
    }

    /// Opens the neighbours of the most promising tile, and returns that tile.
    fn expand(&mut self, end: Tile, tiles: &mut Cursor) -> Option<Tile> {
        let (tile, cost) = loop {
            let Reverse((_, tile)) = self.open.pop()?;
            let reached = self.reached.get_mut(&tile)?;
            if !std::mem::replace(&mut reached.is_expanded, true) {
                break (tile, reached.cost);
            }
        };
        let blocked = tiles.site(tile).blocked;
        let cost = cost + if blocked == 0 { 0 } else { BESIDE_ROCK };
        for (bit, step) in STEPS.into_iter().enumerate() {
            // A diagonal step needs the edges on both sides of its corner open too.
            let (needs, length) = match bit {
                0..4 => (1 << bit, STRAIGHT),
                _ => (1 << bit | 1 << (bit % 4) | 1 << ((bit + 1) % 4), DIAGONAL),
            };
            if blocked & needs == 0 {
                self.offer(
                    tile + step,
                    Reached { cost: cost + length, from: Some(tile), is_expanded: false },
                    end,
                );
            }
        }
        Some(tile)
    }

    fn offer(&mut self, tile: Tile, reached: Reached, end: Tile) {
        match self.reached.entry(tile) {
            Entry::Occupied(known)
                if known.get().is_expanded || known.get().cost <= reached.cost =>
            {
                return;
            }
            entry => entry.insert_entry(reached),
        };
        let away = (end.xz() - tile.xz()).abs().as_uvec2();
        let least = STRAIGHT * away.max_element() + (DIAGONAL - STRAIGHT) * away.min_element();
        self.open.push(Reverse((reached.cost + least * GREED_PERCENT / 100, tile)));
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::terrain::Ground;
    use myriad_protocol::{PlanetId, codec};

    use super::*;
    use crate::tiles::{ChunkSlot, TileMap};
    use crate::{MatchSetup, Rules};

    #[test]
    fn a_path_cuts_no_corner_and_is_the_same_however_often_it_is_interrupted_and_saved() {
        let setup = MatchSetup::new(Rules::preset("frontier").unwrap(), 4, 3).unwrap();
        let (chart, map) = (setup.chart().unwrap(), TileMap::default());
        let mut tiles = map.cursor(&chart, ChunkSlot::default());
        let tile_of = |planet| Tile::at(chart.planet(planet).position);
        let mut detours = 0;
        for planet in chart.planet_ids().skip(1).step_by(3) {
            let mut search = Search::new(tile_of(PlanetId(0)), tile_of(planet));
            let path = search.clone().advance(&mut tiles, &mut { u32::MAX }).unwrap();
            assert_eq!((path[0], path[path.len() - 1]), (search.end, search.start));
            for pair in path.windows(2) {
                let (a, b) = (pair[0], pair[1]);
                assert_eq!((a.xz() - b.xz()).abs().max_element(), 1);
                for tile in [a, Tile { x: a.x, z: b.z }, Tile { x: b.x, z: a.z }] {
                    assert_ne!(chart.terrain.ground(tile), Ground::Rock);
                }
            }
            let [from, to] = [search.start, search.end].map(|tile| tile.at_height(0.0));
            detours += usize::from(!tiles.is_clear(from, to, 0.0));

            let again = std::iter::repeat_with(|| {
                search = codec::decode(&codec::encode(&search)).unwrap();
                search.advance(&mut tiles, &mut 70)
            });
            assert_eq!(again.flatten().next(), Some(path));
        }
        assert!(detours >= 5);
    }
}

//! The fixed pool of chunks, and the links by which a lookup finds its chunk.

use std::collections::BTreeMap;

use myriad_protocol::terrain::{Terrain, Tile};
use myriad_protocol::{Chart, Tick};
use serde::{Deserialize, Serialize};

use super::{Opacity, STEPS, Site, survey};

/// Tiles along a chunk's side.
pub(super) const SIDE: i16 = 16;
pub(super) const TILES: usize = (SIDE * SIDE) as usize;
const MOST_CHUNKS: usize = 16_384;

/// A chunk's place on the map, in chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ChunkPos(i16, i16);

/// A chunk's place in the pool. Another chunk has it after this one is unloaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ChunkSlot(u16);

/// Each layer is one flat array, in which a slot has its tiles row by row. The arrays grow only
/// when no slot is free, so memory follows the most that was ever active.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Pool {
    capacity: usize,
    chunks: Vec<Chunk>,
    free: Vec<ChunkSlot>,
    directory: BTreeMap<ChunkPos, ChunkSlot>,
    blocked: Vec<u8>,
    opacity: Vec<Opacity>,
    clearance: Vec<u8>,
    /// A bit for each side that sees the tile.
    light: Vec<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Chunk {
    /// `None` while the slot is free.
    position: Option<ChunkPos>,
    /// In the order of the first four [`STEPS`].
    links: [Option<ChunkSlot>; 4],
    /// When something was last in it or next to it.
    wanted: Tick,
    /// When something was last in it.
    visited: Option<Tick>,
    /// Its light layer has not been filled in since it was loaded.
    is_unlit: bool,
}

impl Chunk {
    const FREE: Self =
        Self { position: None, links: [None; 4], wanted: Tick(0), visited: None, is_unlit: true };
}

impl ChunkPos {
    #[inline]
    pub(crate) fn of(tile: Tile) -> Self {
        Self(tile.x.div_euclid(SIDE), tile.z.div_euclid(SIDE))
    }

    /// The tile with the lowest x and z.
    pub(crate) fn corner(self) -> Tile {
        Tile { x: self.0.saturating_mul(SIDE), z: self.1.saturating_mul(SIDE) }
    }

    #[inline]
    fn step(self, [x, z]: [i16; 2]) -> Self {
        Self(self.0 + x, self.1 + z)
    }
}

impl Pool {
    /// Room for the whole galaxy and two chunks around it, unless that is vast.
    pub(super) fn for_chart(chart: &Chart) -> Self {
        let across = 2 * (chart.radius / (Tile::SIZE * f32::from(SIDE))) as usize + 8;
        Self { capacity: (across * across).min(MOST_CHUNKS), ..Self::default() }
    }

    /// Whether any chunk can be loaded.
    #[inline]
    pub(crate) fn is_in_use(&self) -> bool {
        self.capacity > 0
    }

    /// The tile's index in the layers, if it is loaded. Moves `near` to its chunk.
    #[inline]
    pub(crate) fn locate(&self, tile: Tile, near: &mut ChunkSlot) -> Option<usize> {
        let position = ChunkPos::of(tile);
        if self.chunks.get(usize::from(near.0))?.position != Some(position) {
            *near = self.find(position, *near)?;
        }
        let within = tile.z.rem_euclid(SIDE) * SIDE + tile.x.rem_euclid(SIDE);
        Some(usize::from(near.0) * TILES + within as usize)
    }

    #[inline]
    pub(crate) fn site(&self, index: usize) -> Site {
        let (blocked, opacity) = (self.blocked[index], self.opacity[index]);
        Site { blocked, opacity, clearance: self.clearance[index] }
    }

    #[inline]
    pub(super) fn clearance(&self, index: usize) -> u8 {
        self.clearance[index]
    }

    /// When the loader last heard that something is at this position, whose slot `slot` may be.
    #[inline]
    pub(super) fn visited(&self, position: ChunkPos, slot: ChunkSlot) -> Option<Tick> {
        self.chunks.get(usize::from(slot.0)).filter(|it| it.position == Some(position))?.visited
    }

    /// The chunk's tiles in one layer, row by row, if it is loaded.
    pub(super) fn opacity(&self, position: ChunkPos) -> Option<&[Opacity; TILES]> {
        self.opacity.as_chunks().0.get(usize::from(self.directory.get(&position)?.0))
    }

    pub(crate) fn light(&self, position: ChunkPos) -> Option<&[u32; TILES]> {
        self.light.as_chunks().0.get(usize::from(self.directory.get(&position)?.0))
    }

    pub(crate) fn light_mut(&mut self, position: ChunkPos) -> Option<&mut [u32; TILES]> {
        self.light.as_chunks_mut().0.get_mut(usize::from(self.directory.get(&position)?.0))
    }

    /// The chunks that have been loaded since the last call.
    pub(crate) fn take_unlit(&mut self) -> Vec<ChunkPos> {
        let unlit = |it: &mut Chunk| it.position.filter(|_| std::mem::take(&mut it.is_unlit));
        self.chunks.iter_mut().filter_map(unlit).collect()
    }

    /// Loads the chunk and the eight around it, as far as there is room.
    pub(crate) fn visit(&mut self, position: ChunkPos, now: Tick, terrain: &Terrain) {
        for step in [[0, 0]].into_iter().chain(STEPS) {
            let position = position.step(step);
            let known = self.directory.get(&position).copied();
            if let Some(slot) = known.or_else(|| self.load(position, terrain)) {
                let chunk = &mut self.chunks[usize::from(slot.0)];
                chunk.wanted = now;
                chunk.visited = chunk.visited.max((step == [0, 0]).then_some(now));
            }
        }
    }

    pub(crate) fn unload_unwanted_since(&mut self, tick: Tick) {
        let is_idle = |slot: &ChunkSlot| self.chunks[usize::from(slot.0)].wanted < tick;
        let idle: Vec<_> = self.directory.extract_if(.., |_, slot| is_idle(slot)).collect();
        for (_, slot) in idle {
            self.link(slot, None);
            self.chunks[usize::from(slot.0)].position = None;
            self.free.push(slot);
        }
    }

    #[cold]
    fn find(&self, position: ChunkPos, near: ChunkSlot) -> Option<ChunkSlot> {
        let chunk = &self.chunks[usize::from(near.0)];
        let side =
            (0..4).find(|&side| chunk.position.map(|it| it.step(STEPS[side])) == Some(position));
        side.map_or_else(|| self.directory.get(&position).copied(), |side| chunk.links[side])
    }

    fn load(&mut self, position: ChunkPos, terrain: &Terrain) -> Option<ChunkSlot> {
        let slot = self.free.pop().or_else(|| self.grow())?;
        let links =
            [0, 1, 2, 3].map(|side| self.directory.get(&position.step(STEPS[side])).copied());
        self.chunks[usize::from(slot.0)] = Chunk { position: Some(position), links, ..Chunk::FREE };
        self.link(slot, Some(slot));
        self.directory.insert(position, slot);
        let sites = survey::chunk(terrain, position.corner());
        for (index, site) in (usize::from(slot.0) * TILES..).zip(sites) {
            (self.blocked[index], self.opacity[index]) = (site.blocked, site.opacity);
            (self.clearance[index], self.light[index]) = (site.clearance, 0);
        }
        Some(slot)
    }

    fn grow(&mut self) -> Option<ChunkSlot> {
        let slot = self.chunks.len();
        if slot >= self.capacity {
            return None;
        }
        self.chunks.push(Chunk::FREE);
        let tiles = self.chunks.len() * TILES;
        self.blocked.resize(tiles, 0);
        self.opacity.resize(tiles, Opacity::CLEAR);
        self.clearance.resize(tiles, 0);
        self.light.resize(tiles, 0);
        Some(ChunkSlot(slot as u16))
    }

    /// Points the neighbours' links towards `slot` at `to`.
    fn link(&mut self, slot: ChunkSlot, to: Option<ChunkSlot>) {
        for (side, neighbour) in self.chunks[usize::from(slot.0)].links.into_iter().enumerate() {
            if let Some(neighbour) = neighbour {
                self.chunks[usize::from(neighbour.0)].links[(side + 2) % 4] = to;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MatchSetup, Rules};

    fn chart(overrides: &str) -> Chart {
        let rules = Rules::preset("frontier").unwrap().with_overrides(overrides).unwrap();
        MatchSetup::new(rules, 4, 1).unwrap().chart().unwrap()
    }

    #[test]
    fn memory_follows_a_traveller_across_a_vast_map_and_not_the_map() {
        let chart = chart("galaxy.radius = 20000");
        let mut pool = Pool::for_chart(&chart);
        for (step, x) in (-120..120).enumerate() {
            pool.visit(ChunkPos(x, x / 2), Tick(step as u32), &chart.terrain);
            pool.unload_unwanted_since(Tick(step as u32));
            assert_eq!(pool.directory.len(), 9);
        }
        assert!(pool.light.len() <= 14 * TILES, "{} chunks", pool.chunks.len());
    }

    #[test]
    fn a_tile_reads_the_same_from_any_start_after_any_loading_and_in_a_full_pool() {
        let chart = chart("");
        let mut pool = Pool { capacity: 20, ..Pool::default() };
        let (mut near, mut rock) = (ChunkSlot::default(), 0);
        for round in 0..12 {
            pool.visit(ChunkPos(round % 5 - 2, round % 3 - 1), Tick(round as u32), &chart.terrain);
            pool.unload_unwanted_since(Tick((round as u32).saturating_sub(2)));
            for tile in (-60..60).flat_map(|z| (-60..60).map(move |x| Tile { x, z })) {
                let found = pool.locate(tile, &mut near).map(|index| pool.site(index));
                assert_eq!(found.is_some(), pool.directory.contains_key(&ChunkPos::of(tile)));
                let Some(site) = found.filter(|_| round % 4 == 3) else { continue };
                let clearance = site.clearance.min(2);
                assert_eq!(Site { clearance, ..site }, survey::one_tile(&chart.terrain, tile));
                rock += usize::from(site.clearance == 0);
            }
            assert!(pool.chunks.len() <= 20);
        }
        assert!(rock > 100);
    }
}

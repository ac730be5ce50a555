//! A set of tiles, kept and sent as square blocks of bits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::terrain::Tile;

/// Bit `x` of row `z` is the tile that far from the block's corner.
pub type Block = [u16; TileSet::SIDE as usize];

/// It takes memory only for the blocks that it has tiles in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileSet(BTreeMap<Tile, Block>);

impl TileSet {
    /// Tiles along a block's side. A block's corner is a multiple of it.
    pub const SIDE: i16 = 16;

    /// The corner of the block that `tile` is in.
    #[inline]
    pub fn corner_of(tile: Tile) -> Tile {
        Tile { x: tile.x & -Self::SIDE, z: tile.z & -Self::SIDE }
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        let (row, bit) = row_and_bit(tile);
        self.0.get(&Self::corner_of(tile)).is_some_and(|block| block[row] & bit != 0)
    }

    #[inline]
    pub fn insert(&mut self, tile: Tile) {
        let (row, bit) = row_and_bit(tile);
        self.0.entry(Self::corner_of(tile)).or_default()[row] |= bit;
    }

    /// The block that `tile` is in.
    pub fn block(&self, tile: Tile) -> Block {
        self.0.get(&Self::corner_of(tile)).copied().unwrap_or_default()
    }

    /// Those that are not empty, each with its corner.
    pub fn blocks(&self) -> impl Iterator<Item = (Tile, &Block)> {
        self.0.iter().map(|(&corner, block)| (corner, block))
    }

    pub(crate) fn block_count(&self) -> usize {
        self.0.len()
    }

    /// Adds these tiles of the block that `tile` is in.
    pub fn add_block(&mut self, tile: Tile, block: &Block) {
        if *block != Block::default() {
            let rows = self.0.entry(Self::corner_of(tile)).or_default();
            rows.iter_mut().zip(block).for_each(|(row, more)| *row |= more);
        }
    }

    pub fn add(&mut self, other: &Self) {
        other.blocks().for_each(|(corner, block)| self.add_block(corner, block));
    }

    /// The blocks in which `newer` differs, as it has them.
    pub fn changes<'a>(&'a self, newer: &'a Self) -> impl Iterator<Item = (Tile, Block)> {
        let emptied = self.0.keys().filter(|corner| !newer.0.contains_key(corner));
        let changed = newer.0.iter().filter(|&(corner, block)| self.0.get(corner) != Some(block));
        let emptied = emptied.map(|&corner| (corner, Block::default()));
        emptied.chain(changed.map(|(&corner, &block)| (corner, block)))
    }

    /// Applies one of [`Self::changes`].
    pub(crate) fn replace_block(&mut self, tile: Tile, block: &Block) {
        self.0.remove(&Self::corner_of(tile));
        self.add_block(tile, block);
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let mut set = Self::default();
        tiles.into_iter().for_each(|tile| set.insert(tile));
        set
    }
}

#[inline]
fn row_and_bit(tile: Tile) -> (usize, u16) {
    ((tile.z & (TileSet::SIDE - 1)) as usize, 1 << (tile.x & (TileSet::SIDE - 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(tiles: &[(i16, i16)]) -> TileSet {
        tiles.iter().map(|&(x, z)| Tile { x, z }).collect()
    }

    #[test]
    fn it_holds_exactly_what_was_put_in_on_both_sides_of_zero() {
        let tiles = [(-17, 0), (-16, 15), (-1, -1), (0, 16), (15, -16)];
        let set = set(&tiles);
        let all = (-40..40).flat_map(|x| (-40..40).map(move |z| (x, z)));
        assert_eq!(all.filter(|&(x, z)| set.contains(Tile { x, z })).collect::<Vec<_>>(), tiles);
    }

    #[test]
    fn the_changes_turn_one_set_into_another_and_leave_out_what_is_the_same() {
        let mut old = set(&[(0, 0), (20, 0), (-20, 0)]);
        let new = set(&[(0, 0), (21, 0), (50, 50)]);
        let changes: Vec<_> = old.changes(&new).collect();
        changes.iter().for_each(|(corner, block)| old.replace_block(*corner, block));
        assert_eq!((changes.len(), old), (3, new));
    }
}

//! The tile map: what blocks, hides and lights each tile where something is going on.
//!
//! A chunk is a cache of the chart's terrain. A lookup outside the loaded chunks gives the same
//! answer, more slowly, so nothing depends on when a chunk comes or goes.

mod pool;
mod rays;
mod survey;
mod ways;

use myriad_protocol::terrain::{Ground, Tile};
use myriad_protocol::{Chart, Tick, Ticks};
pub(crate) use pool::{ChunkPos, ChunkSlot, Pool};
use serde::{Deserialize, Serialize};
pub(crate) use ways::{Trip, WayRequest, Ways};

/// A ship in a chunk reports it if nobody has for this long.
const REPORT_AFTER: Ticks = Ticks(5 * Ticks::SECOND.0);

/// The eight steps from a tile. Bit `n` of [`Site::blocked`] stands for step `n`.
pub(crate) const STEPS: [[i16; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// Without a module that installs it, it is empty and all space is open.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct TileMap {
    pub pool: Pool,
    pub ways: Ways,
}

/// One tile, as the layers have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Site {
    /// The edges and corners beyond which there is rock.
    pub blocked: u8,
    pub opacity: Opacity,
    /// No rock is fewer steps away than this. It is 0 in rock.
    pub clearance: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Opacity(u8);

/// Looks tiles up, starting from the chunk of the last one.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pool: &'a Pool,
    chart: &'a Chart,
    pub slot: ChunkSlot,
}

impl Opacity {
    pub(crate) const CLEAR: Self = Self(0);
    pub(crate) const NEBULA: Self = Self(64);
    pub(crate) const ROCK: Self = Self(u8::MAX);

    fn of(ground: Ground) -> Self {
        match ground {
            Ground::Open => Self::CLEAR,
            Ground::Nebula => Self::NEBULA,
            Ground::Rock => Self::ROCK,
        }
    }
}

impl TileMap {
    pub(crate) fn for_chart(chart: &Chart) -> Self {
        Self { pool: Pool::for_chart(chart), ways: Ways::default() }
    }

    /// A whole chunk's tiles, row by row.
    pub(crate) fn opacity(&self, chart: &Chart, position: ChunkPos) -> [Opacity; pool::TILES] {
        self.pool.opacity(position).copied().unwrap_or_else(|| {
            let mut sites = survey::chunk(&chart.terrain, position.corner());
            std::array::from_fn(|_| sites.next().map_or(Opacity::CLEAR, |site| site.opacity))
        })
    }

    /// Lookups are quickest near `start`. Any slot will do, the default one too.
    #[inline]
    pub(crate) fn cursor<'a>(&'a self, chart: &'a Chart, start: ChunkSlot) -> Cursor<'a> {
        Cursor { pool: &self.pool, chart, slot: start }
    }

    /// See [`Ways::work_on`].
    pub(crate) fn work_on(&mut self, chart: &Chart, request: WayRequest, budget: &mut u32) -> bool {
        let end = Tile::at(chart.planet(request.trip.to).position);
        let tiles = Cursor { pool: &self.pool, chart, slot: ChunkSlot::default() };
        self.ways.work_on(request, end, tiles, budget)
    }
}

impl Cursor<'_> {
    /// False if no module has installed the map.
    #[inline]
    pub(crate) fn is_in_use(&self) -> bool {
        self.pool.is_in_use()
    }

    /// The tile's chunk, if the loader should hear that a ship is there.
    #[inline]
    pub(crate) fn visit_to_report(&mut self, tile: Tile, now: Tick) -> Option<ChunkPos> {
        let position = ChunkPos::of(tile);
        self.pool.locate(tile, &mut self.slot);
        let is_known =
            self.pool.visited(position, self.slot).is_some_and(|at| now < at + REPORT_AFTER);
        (!is_known).then_some(position)
    }

    /// [`Site::clearance`], without touching the other layers.
    #[inline(always)]
    fn clearance(&mut self, tile: Tile) -> u8 {
        match self.pool.locate(tile, &mut self.slot) {
            Some(index) => self.pool.clearance(index),
            None => survey::one_tile(&self.chart.terrain, tile).clearance,
        }
    }

    #[inline]
    pub(crate) fn site(&mut self, tile: Tile) -> Site {
        match self.pool.locate(tile, &mut self.slot) {
            Some(index) => self.pool.site(index),
            None => survey::one_tile(&self.chart.terrain, tile),
        }
    }
}

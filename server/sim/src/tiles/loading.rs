//! Loads chunks where ships and owned planets are, and unloads the rest, before a tick's work begins.

use std::collections::BTreeSet;

use legion::system;
use myriad_protocol::terrain::Tile;
use myriad_protocol::{Strategic, Tick, Ticks};
use serde::{Deserialize, Serialize};

use super::{ChunkPos, Cursor, TileMap};
use crate::setting::Setting;
use crate::ships::{Census, Decisions};

pub(super) const PERIOD: Ticks = Ticks(15);
/// A ship in a chunk reports it if nobody has for this long.
const REPORT_AFTER: Ticks = Ticks(5 * Ticks::SECOND.0);
/// Longer than the slowest ship takes between two looks around.
const LINGER: Ticks = Ticks(40 * Ticks::SECOND.0);

/// The chunks in which ships under way have found themselves since the last loading.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Visits(BTreeSet<ChunkPos>);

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
}

#[system]
pub(super) fn note_visits(#[resource] decisions: &Decisions, #[resource] visits: &mut Visits) {
    visits.0.extend(decisions.0.iter().flat_map(|effects| &effects.visits));
}

#[system]
pub(super) fn load_chunks(
    #[resource] now: &Tick,
    #[resource] setting: &Setting,
    #[resource] view: &Strategic,
    #[resource] census: &Census,
    #[resource] visits: &mut Visits,
    #[resource] tiles: &mut TileMap,
) {
    let chart = &setting.chart;
    // Ships in orbit never look around, so their planets speak for them.
    let is_active = |&planet: &_| view.owner(planet).is_some() || !census.zone(planet).is_empty();
    let planets =
        chart.planet_ids().filter(is_active).map(|id| Tile::at(chart.planet(id).position));
    visits.0.extend(planets.map(ChunkPos::of));
    tiles.pool.unload_unwanted_since(Tick(now.0.saturating_sub(LINGER.0)));
    for position in std::mem::take(&mut visits.0) {
        tiles.pool.visit(position, *now, &chart.terrain);
    }
}

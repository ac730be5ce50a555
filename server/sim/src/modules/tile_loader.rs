//! Loads chunks where ships and owned planets are, and unloads the rest, before a tick's work begins.

use std::collections::BTreeSet;

use legion::system;
use myriad_protocol::terrain::Tile;
use myriad_protocol::{Strategic, Tick, Ticks};
use serde::{Deserialize, Serialize};

use crate::constants::MatchConstants;
use crate::module::Installer;
use crate::pilots::Decisions;
use crate::schedule::Stage;
use crate::ships::Census;
use crate::tiles::{ChunkPos, TileMap};

const PERIOD: Ticks = Ticks(15);
/// Longer than the slowest ship takes between two looks around.
const LINGER: Ticks = Ticks(40 * Ticks::SECOND.0);

/// The chunks in which ships under way have found themselves since the last loading.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Visits(BTreeSet<ChunkPos>);

/// Starts loading chunks. Any number of modules may ask for that.
pub(super) fn install(installer: &mut Installer) {
    if !installer.keeps("tiles") {
        installer.keep("tiles", TileMap::for_chart(installer.chart()));
        installer.keep("tiles.visits", Visits::default());
        installer.add(Stage::Arrivals, load_chunks_system()).every(PERIOD);
        installer.add(Stage::Ships, note_visits_system());
    }
}

#[system]
fn note_visits(#[resource] decisions: &Decisions, #[resource] visits: &mut Visits) {
    visits.0.extend(decisions.0.iter().flat_map(|effects| &effects.visits));
}

#[system]
fn load_chunks(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] view: &Strategic,
    #[resource] census: &Census,
    #[resource] visits: &mut Visits,
    #[resource] tiles: &mut TileMap,
) {
    let chart = &constants.chart;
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

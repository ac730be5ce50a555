//! The unit grid.
//!
//! Only a zone with enemies in it has one, since most of a war is quiet at any moment. It is
//! rebuilt twice a second, so a search treats it as a hint and checks what it finds.

use std::sync::Arc;

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::insight::UnitGrid;
use myriad_protocol::limits::MAX_MOONS;
use myriad_protocol::{AllianceId, PlanetId, Tick};
use prefetch_index::prefetch_index;
use serde::{Deserialize, Serialize};

use super::cells::{Blip, Cell, Cells};
use crate::constants::MatchConstants;
use crate::planets::Building;
use crate::schedule::columns;
use crate::ships::{BATCH, Body, Census, Fixes, Target};

const REBUILD_PERIOD: u32 = 15;
const SHIPS_WORTH_SHARING: usize = 2000;
/// The most cells that a debug view is shown.
const MOST_SHOWN: usize = 400;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Grids {
    /// A checkpoint shares them, and so need not copy them.
    pub(super) zones: Vec<Arc<Cells>>,
    pub(super) cells_per_unit: f32,
}

impl Grids {
    pub(super) fn new(constants: &MatchConstants) -> Self {
        // Fighters search most often, and need only the 27 nearest cells; nothing needs over 125.
        let guns = constants.units.ships.iter().filter_map(|ship| ship.gun.as_ref());
        let cell = (guns.map(|gun| gun.search_reach()))
            .chain(constants.units.weapons().map(|weapon| weapon.search_reach() / 2.0))
            .fold(1.0, f32::max);
        let zones = constants.chart.planet_ids().map(|_| Arc::default()).collect();
        Self { zones, cells_per_unit: 1.0 / cell }
    }

    /// Starts afresh if tuning has changed the size that cells need.
    pub(crate) fn fit_weapons(&mut self, constants: &MatchConstants) {
        let fitted = Self::new(constants);
        if fitted.cells_per_unit != self.cells_per_unit {
            *self = fitted;
        }
    }

    /// The grids of as many of `zones` as can be shown, with everybody's units or `only` one side's.
    pub(crate) fn occupied(&self, zones: &[PlanetId], only: Option<AllianceId>) -> UnitGrid {
        let cell = 1.0 / self.cells_per_unit;
        let (mut grid, mut room) =
            (UnitGrid { cell, zones: Vec::new(), is_cut_short: false }, MOST_SHOWN);
        for &zone in zones.iter().filter(|&&zone| self.is_contested(zone)) {
            let mut cells = self.zones[zone.index()].occupied(self.cells_per_unit, only);
            let shown: Vec<_> = cells.by_ref().take(room).collect();
            room -= shown.len();
            grid.zones.extend((!shown.is_empty()).then_some((zone, shown)));
            if cells.next().is_some() {
                return UnitGrid { is_cut_short: true, ..grid };
            }
        }
        grid
    }

    #[inline]
    pub(crate) fn is_contested(&self, zone: PlanetId) -> bool {
        !self.zones[zone.index()].is_empty()
    }
}

#[system]
pub(super) fn index_units(
    world: &SubWorld,
    ships: &mut Query<&Body>,
    moons: &mut Query<&Building>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] census: &Census,
    #[resource] grids: &mut Grids,
) {
    let (bodies, buildings) = (columns!(ships, world), columns!(moons, world));
    let per_unit = grids.cells_per_unit;
    let mut due = Vec::new();
    for (zone, grid) in constants.chart.planet_ids().zip(&mut grids.zones) {
        // A quiet zone is looked at more often, so that a fight starts promptly.
        let period = if grid.is_empty() { 3 } else { REBUILD_PERIOD };
        if !(now.0 + u32::from(zone.0)).is_multiple_of(period) {
            continue;
        }
        let owner = buildings[constants.moons_of(zone)].iter().find_map(Building::standing);
        let teams = census.zone(zone).iter().map(|presence| presence.force.team);
        let mut sides = teams.chain(owner.map(|it| it.owner)).map(|team| constants.alliance(team));
        match sides.next() {
            Some(first) if sides.any(|side| side != first) => due.push((zone, grid)),
            _ if grid.is_empty() => {}
            _ => *grid = Arc::default(),
        }
    }
    let ships_in = |zone| census.zone(zone).iter().map(|presence| presence.roster.len());
    let ships: usize = due.iter().flat_map(|&(zone, _)| ships_in(zone)).sum();
    let is_worth_sharing = due.len() > 1 && ships > SHIPS_WORTH_SHARING;
    constants.threads.each(is_worth_sharing, due.into_iter(), |(zone, cells)| {
        let blip = |position, target, alliance| Blip {
            position,
            target,
            alliance,
            cell: Cell::at(position, per_unit),
        };
        let mut blips = Vec::with_capacity(ships_in(zone).sum::<usize>() + MAX_MOONS);
        for moon in constants.moons_of(zone) {
            blips.extend(buildings[moon].standing().map(|structure| {
                let target = Target::Building { moon: moon as u16 };
                blip(constants.moons[moon].position, target, constants.alliance(structure.owner))
            }));
        }
        let mut fixes = Fixes::default();
        let batches = census.zone(zone).iter().flat_map(|presence| presence.roster.chunks(BATCH));
        let mut batches = batches.peekable();
        while let Some(slots) = batches.next() {
            fixes.take(slots.iter().map(|slot| bodies[slot.index()].ship.course), *now);
            let next = batches.peek().copied().unwrap_or_default();
            next.iter().for_each(|slot| prefetch_index(bodies, slot.index()));
            blips.extend(slots.iter().enumerate().map(|(index, &slot)| {
                let body = &bodies[slot.index()];
                let target = Target::Ship { slot, serial: body.serial as u16 };
                blip(fixes.get(index).position, target, body.alliance)
            }));
        }
        // A few long runs, which a stable sort only has to merge.
        blips.sort_by_key(|blip| blip.alliance);
        if Arc::get_mut(cells).is_none() {
            *cells = Arc::default();
        }
        Arc::make_mut(cells).fill(&blips);
    });
}

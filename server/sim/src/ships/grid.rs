//! The unit grid, in which fighters and turrets find their targets.
//!
//! Only a zone with enemies in it has one, since most of a war is quiet at any moment. It is
//! rebuilt twice a second, so a search treats it as a hint and checks what it finds.

use glam::Vec3;
use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::insight::UnitGrid;
use myriad_protocol::limits::MAX_MOONS;
use myriad_protocol::{AllianceId, PlanetId, ShipTypeId, Tick};
use serde::{Deserialize, Serialize};

use super::cells::{Blip, Cell, Cells};
use super::{Berth, Body, Census, prefetch};
use crate::columns::columns;
use crate::dice::Dice;
use crate::planets::Building;
use crate::setting::Setting;
use crate::tiles::Cursor;

const REBUILD_PERIOD: u32 = 15;
/// A search takes the nearest of this many enemies, drawn at random so that fire is spread.
const SAMPLES_PER_CELL: usize = 3;
/// The most enemies that one search looks at.
const SEARCH_BUDGET: usize = 24;
/// Wider than the helm's, so that a fighter can fly at whatever it can see.
const ROCK_MARGIN: f32 = 0.5;
const SHIPS_WORTH_SHARING: usize = 2000;
/// The most cells that a debug view is shown.
const MOST_SHOWN: usize = 400;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Target {
    /// The low bits of the serial tell it from the berth's next tenant.
    Ship {
        berth: Berth,
        serial: u16,
    },
    Building {
        moon: u16,
    },
}

/// A target as it is now.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub target: Target,
    pub position: Vec3,
    /// `None` for a building.
    pub kind: Option<ShipTypeId>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Grids {
    zones: Vec<Cells>,
    cells_per_unit: f32,
}

/// Everything needed to look for enemies.
#[derive(Clone, Copy)]
pub(crate) struct Sensors<'a> {
    pub now: Tick,
    pub setting: &'a Setting,
    pub grids: &'a Grids,
    pub bodies: &'a [Body],
    pub buildings: &'a [Building],
    pub tiles: Cursor<'a>,
}

impl Grids {
    pub(super) fn new(setting: &Setting) -> Self {
        // Fighters search most often, and need only the 27 nearest cells; nothing needs over 125.
        let guns = setting.units.ships.iter().filter_map(|ship| ship.gun.as_ref());
        let cell = (guns.map(|gun| gun.search_reach()))
            .chain(setting.units.weapons().map(|weapon| weapon.search_reach() / 2.0))
            .fold(1.0, f32::max);
        let zones = setting.chart.planet_ids().map(|_| Cells::default()).collect();
        Self { zones, cells_per_unit: 1.0 / cell }
    }

    /// Starts afresh if tuning has changed the size that cells need.
    pub(crate) fn fit_weapons(&mut self, setting: &Setting) {
        let fitted = Self::new(setting);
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

impl Sensors<'_> {
    /// Where the target is, if it is still an enemy and still in `zone`. Fights do not cross the
    /// border of a zone, which is what lets a fleet get away.
    #[inline]
    pub(crate) fn locate(
        &self,
        target: Target,
        zone: PlanetId,
        side: AllianceId,
    ) -> Option<Contact> {
        match target {
            Target::Ship { berth, serial } => {
                let body = &self.bodies[berth.index()];
                let same = body.is_alive() && body.serial as u16 == serial;
                (same && body.zone == zone && body.alliance != side).then(|| Contact {
                    target,
                    position: body.ship.course.position_at(self.now),
                    kind: Some(body.ship.kind),
                })
            }
            Target::Building { moon } => {
                let building = &self.buildings[usize::from(moon)];
                let owner = self.setting.alliance(building.standing()?.owner);
                let position = self.setting.moons[usize::from(moon)].position;
                (building.planet == zone && owner != side).then_some(Contact {
                    target,
                    position,
                    kind: None,
                })
            }
        }
    }

    /// Whether the contact is within `reach`, with no rock in between.
    #[inline]
    pub(crate) fn reaches(&self, from: Vec3, contact: &Contact, reach: f32) -> bool {
        contact.position.distance_squared(from) <= reach * reach && self.has_line_to(from, contact)
    }

    #[inline]
    pub(crate) fn has_line_to(&self, from: Vec3, contact: &Contact) -> bool {
        self.tiles.is_clear(from, contact.position, ROCK_MARGIN)
    }

    /// A near enemy that is truly within `reach`. The work is bounded however dense the battle.
    pub(crate) fn search(
        &self,
        zone: PlanetId,
        side: AllianceId,
        from: Vec3,
        reach: f32,
        dice: impl Fn() -> Dice,
    ) -> Option<Contact> {
        let per_unit = self.grids.cells_per_unit;
        let shells = if reach * per_unit <= 1.001 { 1 } else { 2 };
        let cells = &self.grids.zones[zone.index()];
        let (mut budget, mut rolled) = (SEARCH_BUDGET, None);
        for (before, after) in cells.enemies_around(Cell::at(from, per_unit), shells, side) {
            let count = before.len() + after.len();
            let samples = count.min(SAMPLES_PER_CELL);
            let first = rolled.get_or_insert_with(&dice).below(count);
            let nearest = (0..samples)
                .map(|sample| {
                    // Neighbours in the list share a cache line, and are as good as random in space.
                    let index = first + sample;
                    let index = if index < count { index } else { index - count };
                    before.get(index).unwrap_or_else(|| &after[index - before.len()])
                })
                .map(|blip| (blip.position.distance_squared(from), blip.target))
                .filter(|&(distance, _)| distance <= reach * reach)
                .min_by_key(|&(distance, _)| distance.to_bits());
            let found = nearest.and_then(|(_, target)| self.locate(target, zone, side));
            if found.is_some_and(|contact| self.reaches(from, &contact, reach)) {
                return found;
            }
            budget = budget.checked_sub(samples)?;
        }
        None
    }
}

#[system]
pub(super) fn index_units(
    world: &SubWorld,
    ships: &mut Query<&Body>,
    moons: &mut Query<&Building>,
    #[resource] now: &Tick,
    #[resource] setting: &Setting,
    #[resource] census: &Census,
    #[resource] grids: &mut Grids,
) {
    let (bodies, buildings) = (columns!(ships, world), columns!(moons, world));
    let per_unit = grids.cells_per_unit;
    let mut due = Vec::new();
    for (zone, grid) in setting.chart.planet_ids().zip(&mut grids.zones) {
        // A quiet zone is looked at more often, so that a fight starts promptly.
        let period = if grid.is_empty() { 3 } else { REBUILD_PERIOD };
        if !(now.0 + u32::from(zone.0)).is_multiple_of(period) {
            continue;
        }
        let owner = buildings[setting.moons_of(zone)].iter().find_map(Building::standing);
        let teams = census.zone(zone).iter().map(|presence| presence.force.team);
        let mut sides = teams.chain(owner.map(|it| it.owner)).map(|team| setting.alliance(team));
        match sides.next() {
            Some(first) if sides.any(|side| side != first) => due.push((zone, grid)),
            _ => *grid = Cells::default(),
        }
    }
    let ships_in = |zone| census.zone(zone).iter().map(|presence| presence.roster.len());
    let ships: usize = due.iter().flat_map(|&(zone, _)| ships_in(zone)).sum();
    let is_worth_sharing = due.len() > 1 && ships > SHIPS_WORTH_SHARING;
    setting.workers.each(is_worth_sharing, due.into_iter(), |(zone, cells)| {
        let blip = |position, target, alliance| Blip {
            position,
            target,
            alliance,
            cell: Cell::at(position, per_unit),
        };
        let mut blips = Vec::with_capacity(ships_in(zone).sum::<usize>() + MAX_MOONS);
        for moon in setting.moons_of(zone) {
            blips.extend(buildings[moon].standing().map(|structure| {
                let target = Target::Building { moon: moon as u16 };
                blip(setting.moons[moon].position, target, setting.alliance(structure.owner))
            }));
        }
        for berths in census.zone(zone).iter().flat_map(|presence| presence.roster.chunks(128)) {
            prefetch(berths.iter().map(|berth| bodies[berth.index()].serial));
            blips.extend(berths.iter().map(|&berth| {
                let body = &bodies[berth.index()];
                let target = Target::Ship { berth, serial: body.serial as u16 };
                blip(body.ship.course.position_at(*now), target, body.alliance)
            }));
        }
        // A few long runs, which a stable sort only has to merge.
        blips.sort_by_key(|blip| blip.alliance);
        cells.fill(&blips);
    });
}

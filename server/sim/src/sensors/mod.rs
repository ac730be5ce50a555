//! How fighters and turrets find their targets.

mod cells;
mod grid;

use cells::Cell;
use glam::Vec3;
pub(crate) use grid::Grids;
use legion::Resources;
use myriad_protocol::{AllianceId, PlanetId, ShipTypeId, Tick};

use crate::constants::MatchConstants;
use crate::planets::Building;
use crate::random::Random;
use crate::schedule::{ScheduleBuilder, Stage};
use crate::ships::{Body, Target};
use crate::tiles::Cursor;

/// A search takes the nearest of this many enemies, drawn at random so that fire is spread.
const SAMPLES_PER_CELL: usize = 3;
/// The most enemies that one search looks at.
const SEARCH_BUDGET: usize = 24;
/// Wider than the steering's, so that a fighter can fly at whatever it can see.
const ROCK_MARGIN: f32 = 0.5;

pub(crate) fn install(
    schedule: &mut ScheduleBuilder,
    resources: &mut Resources,
    constants: &MatchConstants,
) {
    resources.insert(Grids::new(constants));
    schedule.add(Stage::Planning, grid::index_units_system());
}

/// A target as it is now.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub target: Target,
    pub position: Vec3,
    /// `None` for a building.
    pub kind: Option<ShipTypeId>,
}

/// Everything needed to look for enemies.
#[derive(Clone, Copy)]
pub(crate) struct Sensors<'a> {
    pub now: Tick,
    pub constants: &'a MatchConstants,
    pub grids: &'a Grids,
    pub bodies: &'a [Body],
    pub buildings: &'a [Building],
    pub tiles: Cursor<'a>,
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
            Target::Ship { slot, serial } => {
                let body = &self.bodies[slot.index()];
                let same = body.is_alive() && body.serial as u16 == serial;
                (same && body.zone == zone && body.alliance != side).then(|| Contact {
                    target,
                    position: body.ship.course.position_at(self.now),
                    kind: Some(body.ship.kind),
                })
            }
            Target::Building { moon } => {
                let building = &self.buildings[usize::from(moon)];
                let owner = self.constants.alliance(building.standing()?.owner);
                let position = self.constants.moons[usize::from(moon)].position;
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
        random: impl Fn() -> Random,
    ) -> Option<Contact> {
        let per_unit = self.grids.cells_per_unit;
        let shells = if reach * per_unit <= 1.001 { 1 } else { 2 };
        let cells = &self.grids.zones[zone.index()];
        let (mut budget, mut rolled) = (SEARCH_BUDGET, None);
        for (before, after) in cells.enemies_around(Cell::at(from, per_unit), shells, side) {
            let count = before.len() + after.len();
            let samples = count.min(SAMPLES_PER_CELL);
            let first = rolled.get_or_insert_with(&random).below(count);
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

//! How fighters and turrets find their targets.

mod cells;
mod grid;
mod search;

use glam::Vec3;
pub(crate) use grid::Grids;
use legion::Resources;
use myriad_protocol::{AllianceId, Course, PlanetId, ShipTypeId, Tick};
pub(crate) use search::Searcher;

use crate::constants::MatchConstants;
use crate::planets::Building;
use crate::schedule::{ScheduleBuilder, Stage};
use crate::ships::{Body, Target};
use crate::tiles::{ChunkSlot, Cursor};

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
        self.identify(target, zone, side, || self.course_of(target).position_at(self.now))
    }

    /// [`Self::locate`], for one who has worked out where the target is if it is a ship.
    #[inline]
    pub(crate) fn identify(
        &self,
        target: Target,
        zone: PlanetId,
        side: AllianceId,
        position: impl FnOnce() -> Vec3,
    ) -> Option<Contact> {
        match target {
            Target::Ship { slot, serial } => {
                let body = &self.bodies[slot.index()];
                let same = body.is_alive() && body.serial as u16 == serial;
                (same && body.zone == zone && body.alliance != side).then(|| Contact {
                    target,
                    position: position(),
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

    /// The same sensors, for a ship whose lookups in the tile map start at `chunk`.
    #[inline]
    pub(crate) fn near(mut self, chunk: ChunkSlot) -> Self {
        self.tiles.slot = chunk;
        self
    }

    /// The course that [`Self::identify`] needs the target's position on.
    #[inline]
    pub(crate) fn course_of(&self, target: Target) -> Course {
        match target {
            Target::Ship { slot, .. } => self.bodies[slot.index()].ship.course,
            Target::Building { .. } => Course::default(),
        }
    }
}

//! What others can know of a ship.

use myriad_protocol::pages::Tier;
use myriad_protocol::{AllianceId, PlanetId, Ship};
use serde::{Deserialize, Serialize};

use crate::rules::Units;

/// Component: all that others can know of a ship, in one cache line.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[repr(align(64))]
pub(crate) struct Body {
    #[serde(with = "stored_ship")]
    pub ship: Ship,
    /// With the team, the ship's id.
    pub serial: u32,
    /// Zero in an empty slot.
    pub hit_points: f32,
    pub full_hit_points: f32,
    pub zone: PlanetId,
    pub fleet: Option<FleetSlot>,
    pub work: Work,
    pub alliance: AllianceId,
    pub tier: Tier,
}

impl Body {
    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        self.hit_points > 0.0
    }

    #[inline]
    pub(crate) fn strength(&self, units: &Units) -> u16 {
        units.strength(self.ship.kind, self.full_hit_points, self.ship.mark)
    }
}

/// What a worker is adding its effort to, in its zone.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Work {
    #[default]
    None,
    Capture,
    Build {
        moon: u8,
    },
}

/// Where a living fleet is kept. Unlike its id, a slot is reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FleetSlot(pub u16);

impl FleetSlot {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// For `#[serde(with)]`. A ship has no serde form of its own, since the wire packs it into bits.
mod stored_ship {
    use myriad_protocol::{Course, Health, Ship, ShipTypeId, TeamId};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    struct Stored {
        course: [u64; 3],
        team: TeamId,
        kind: ShipTypeId,
        health: f32,
        mark: u8,
    }

    pub(super) fn serialize<S: Serializer>(ship: &Ship, to: S) -> Result<S::Ok, S::Error> {
        let &Ship { course, team, kind, health, mark } = ship;
        Stored { course: course.words(), team, kind, health: health.fraction(), mark }.serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Ship, D::Error> {
        let Stored { course, team, kind, health, mark } = Stored::deserialize(from)?;
        let (course, health) = (Course::from_words(course), Health::from_fraction(health));
        Ok(Ship { course, team, kind, health, mark })
    }
}

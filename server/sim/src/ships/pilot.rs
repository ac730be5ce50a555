//! What a ship has in mind.

use myriad_protocol::terrain::Tile;
use myriad_protocol::{PlanetId, ShipSlot, Tick};
use serde::{Deserialize, Serialize};

use crate::tiles::ChunkSlot;

/// Component: when the pilot next has something to decide. It is a column by itself because it is
/// the only thing read of every ship on every tick.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Wake(pub Tick);

/// Component: what only the ship's own decisions read and write.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[repr(align(64))]
pub(crate) struct Pilot {
    pub goal: Goal,
    pub target: Option<Target>,
    /// In a steady orbit at the goal.
    pub on_station: bool,
    /// When the present course runs out.
    #[serde(alias = "helm_due")]
    pub steering_due: Tick,
    pub rethink_due: Tick,
    pub reloaded: Tick,
    /// Fixed for life. It gives the ship its tastes in options and orbits.
    pub luck: u32,
    pub top_speed: f32,
    pub acceleration: f32,
    pub damage_bonus: f32,
    pub cargo: f32,
    pub bearing: Bearing,
    /// Where its lookups in the tile map start.
    pub chunk: ChunkSlot,
}

const _: () = assert!(size_of::<Pilot>() == 64, "a pilot is one cache line");

/// Where a ship is going, and what for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Goal {
    /// Orbit the planet. To attack and to defend are both this.
    Hold(PlanetId),
    /// The same, sent by a Rally order, and so deaf to the AI.
    Rally(PlanetId),
    Capture(PlanetId),
    Build {
        planet: PlanetId,
        moon: u8,
    },
    Fetch {
        from: PlanetId,
        to: PlanetId,
        resource: u8,
    },
    Deliver {
        to: PlanetId,
        resource: u8,
    },
}

impl Default for Goal {
    fn default() -> Self {
        Self::Hold(PlanetId(0))
    }
}

impl Goal {
    pub(crate) fn planet(self) -> PlanetId {
        match self {
            Self::Hold(planet)
            | Self::Rally(planet)
            | Self::Capture(planet)
            | Self::Build { planet, .. }
            | Self::Fetch { from: planet, .. }
            | Self::Deliver { to: planet, .. } => planet,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Target {
    /// The low bits of the serial tell it from the slot's next tenant.
    Ship {
        #[serde(alias = "berth")]
        slot: ShipSlot,
        serial: u16,
    },
    Building {
        moon: u16,
    },
}

/// How the pilot means to get past the rock.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Bearing {
    /// Where its way starts. It keeps to one way, because changing at each zone could lead in circles.
    pub from: Option<PlanetId>,
    pub mark: Mark,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mark {
    #[default]
    Unknown,
    /// Nothing is in between.
    Goal,
    Post(Tile),
    /// No post is in sight, so it waits in its tile for a path from there.
    Lost,
}

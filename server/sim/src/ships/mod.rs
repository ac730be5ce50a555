//! Ships: their components, and the systems that launch, fly and sink them.

mod cells;
mod census;
mod cockpit;
mod damage;
mod fighter;
mod flight;
mod grid;
mod hangar;
mod helm;
mod intentions;
mod navigator;
#[cfg(test)]
mod tests;
mod trader;
mod worker;

pub(crate) use census::{Census, Presence};
pub(crate) use damage::{Hit, Hits};
pub(crate) use flight::Decisions;
pub(crate) use grid::{Grids, Sensors, Target};
pub(crate) use hangar::{Hangar, Launch, grow};
pub(crate) use intentions::Survey;
use legion::Resources;
use myriad_protocol::pages::Tier;
use myriad_protocol::{AllianceId, PlanetId, Ship, Tick};
use navigator::Bearing;
use serde::{Deserialize, Serialize};

use crate::fleets::FleetSlot;
use crate::schedule::{ScheduleBuilder, Stage};
use crate::setting::Setting;
use crate::tiles::ChunkSlot;

pub(crate) fn install(
    schedule: &mut ScheduleBuilder,
    resources: &mut Resources,
    setting: &Setting,
) {
    resources.insert(Census::new(setting));
    resources.insert(Grids::new(setting));
    resources.insert(Hangar::new(setting));
    resources.insert(Hits::default());
    resources.insert(Decisions::default());
    schedule.add_event::<Launch>(resources);
    schedule.add(Stage::Arrivals, hangar::launch_ships_system());
    schedule.add(Stage::Arrivals, damage::scuttle_defeated_system()).after("launch_ships");
    schedule.add(Stage::Planning, grid::index_units_system());
    schedule.add(Stage::Ships, flight::wake_pilots_system());
    schedule.add(Stage::Ships, flight::set_courses_system()).after("wake_pilots");
    schedule.add(Stage::Ships, trader::move_cargo_system()).after("wake_pilots");
    schedule.add(Stage::Aftermath, damage::deal_damage_system());
}

/// Reads a word of each of some scattered rows. In a loop this tight the cache misses overlap,
/// where in the work that follows they would come one after another.
#[inline]
pub(crate) fn prefetch(words: impl Iterator<Item = u32>) {
    std::hint::black_box(words.fold(0, |sum, word| sum ^ word));
}

/// The row that a ship has for as long as it lives. A later ship may have the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Berth(u32);

impl Berth {
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// Below the most ships that were ever alive at once, give or take a few thousand.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Component: all that others can know of a ship, in one cache line.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[repr(align(64))]
pub(crate) struct Body {
    #[serde(with = "crate::checkpoint::ship")]
    pub ship: Ship,
    /// With the team, the ship's id.
    pub serial: u32,
    /// Zero in an empty berth.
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
    pub helm_due: Tick,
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

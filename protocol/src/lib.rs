//! What Myriad's server and clients say to each other, and the replica that a client builds from it.
//!
//! This crate knows no sockets, clocks, legion or Bevy. `docs/protocol.md` describes the bytes.

mod bits;
mod camera;
mod catalogue;
mod change;
mod chart;
pub mod codec;
pub mod control;
mod course;
mod forecast;
pub mod frame;
pub mod history;
mod ids;
pub mod insight;
pub mod limits;
pub mod lockstep;
mod orders;
pub mod pages;
mod replica;
mod route;
mod ship;
pub mod shots;
mod sighting;
pub mod snapshot;
mod stamp;
mod strategic;
pub mod terrain;
pub mod text;
pub mod text_file;
pub mod tile_set;
mod time;
pub mod trig;
pub mod words;

pub use camera::Camera;
pub use catalogue::Catalogue;
pub use change::{Change, ReplicaStats, ShipKey};
pub use chart::{BuildingKind, BuildingType, Chart, Moon, Planet, ShipRole, ShipType, Team};
pub use codec::DecodeError;
pub use course::{Course, CourseArc, Fix, Heading, Point, Pose};
pub use forecast::{Disarray, Forecast, Logistics, Odds, forecast, relief};
pub use ids::{
    AllianceId, BuildingTypeId, CreatureId, Epoch, FleetId, PlanetId, PlayerId, ShipTypeId, TeamId,
};
pub use orders::{
    Autopilot, Boon, Doctrine, Funds, Mix, Order, OrderRefusal, Overture, OvertureRefusal,
    PlanetRole, Purchase, PurchaseRefusal, Share, Source, Timing,
};
pub use replica::Replica;
pub use route::{Route, check_truces, route};
pub use ship::{Health, Ship};
pub use shots::Shot;
pub use sighting::{ShipSlot, Sighting};
pub use snapshot::ReplicaReport;
pub use stamp::Stamp;
pub use strategic::{
    Battle, Battles, Belligerent, Beyond, Blurb, Capture, Countdown, Creature, Decider, Delay,
    Diplomacy, Empire, Empires, Ending, Fleet, FleetTask, Fog, Force, Front, Gift, Handbook, Horde,
    Keel, Landmark, Leg, Limits, LostFleet, Makeup, Makeups, Might, ModBoard, ModBoards, ModText,
    Mood, MoonState, MoonUse, Mouth, Outcome, PlanetState, Province, Queen, Relation, Rewound,
    Score, Seen, Side, Species, Stance, Standing, Strategic, Survival, Table, Tables, TeamState,
    Tribute, Wave, Wildlife, Wormhole, ZoneLife,
};
pub use time::{Moment, TICKS_PER_SECOND, Tick, Ticks};

/// The presets of the course, in its order, each with what it teaches. One person plays them, as the
/// first team.
pub const LESSONS: [(&str, &str); 5] = [
    ("sending", "Send fleets, read the odds, and take planets"),
    ("defending", "Rally, fortify, and meet two raids"),
    ("economy", "Turn a treasury into levels, an age and a titan"),
    ("counters", "Build the ships that beat theirs"),
    ("diplomacy", "Close one border, and win on the other"),
];

/// Its place in [`LESSONS`], if the preset is a lesson.
pub fn lesson_number(preset: &str) -> Option<usize> {
    LESSONS.iter().position(|(name, _)| name.eq_ignore_ascii_case(preset))
}

/// This build's release, which both ends tell each other for their logs and messages.
pub fn release() -> control::Name {
    control::Name::lossy(env!("CARGO_PKG_VERSION"))
}

//! Turns a match's changes into each viewer's stream of snapshots.
//!
//! Each snapshot is encoded once for an audience. Every viewer is sent a slice of those bytes, so
//! one more viewer costs a copy and no encoding. The feeds read plain [`TickData`]: this crate knows
//! no simulation, socket or clock.

mod audience;
mod audiences;
mod briefing;
mod crowd;
mod delay_buffer;
mod feeds;
mod findings;
mod flashback;
mod history;
mod interest;
mod pace;
mod parcel;
mod projector;
mod queue_delay;
mod recorder;
mod reel;
mod resighter;
mod rewinds;
mod screening;
mod thinning;
mod tick_data;
mod viewer;
mod zone;

pub use audiences::Visibility;
pub use briefing::Briefing;
pub use crowd::{Crowd, Headcount};
pub use feeds::Feeds;
pub use findings::{Inquiry, Question};
pub use history::HistoryLog;
use myriad_protocol::TICKS_PER_SECOND;
pub use parcel::{Budget, Parcel, ViewerId};
pub use projector::Projector;
pub use recorder::Recorder;
pub use reel::Footage;
pub use resighter::Resighter;
pub use screening::Screening;
pub use tick_data::{Changes, MatchInfo, TickData, Wanted};

pub const TICKS_PER_SNAPSHOT: u32 = 3;
const SNAPSHOTS_PER_SECOND: f64 = (TICKS_PER_SECOND / TICKS_PER_SNAPSHOT) as f64;

/// A viewer gets at most 98 shots a snapshot, and this many leave a choice of zones.
const MAX_SHOTS: usize = 256;

/// The share of a viewer's rate that deltas may take on average. The rest is for new pages and
/// for shots.
const DELTA_SHARE: f32 = 0.86;

//! Replays: [`Recording`] writes one as a match is played, and [`Replay`] plays it back.
//!
//! A replay is the spectators' stream, so playing it needs no simulation. `docs/replays.md`
//! describes the file.

mod block;
mod error;
mod file;
mod folder;
mod player;
mod recording;
mod sections;
mod summary;
mod verify;
mod writer;

pub use error::ReplayError;
pub(crate) use folder::Folder;
pub use player::Replay;
pub(crate) use recording::Earlier;
pub use recording::{Recording, ReplayOptions};
pub use sections::Player;
pub use summary::{Flaw, Summary};
pub use verify::Verified;

/// The format that this release writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;
/// How a replay's file name ends, after the dot.
pub const EXTENSION: &str = "myriad-replay";

const RELEASE: &str = env!("CARGO_PKG_VERSION");

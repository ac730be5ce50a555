//! The replay file, and [`Replay`], which plays one.
//!
//! A replay is the spectators' stream, so this crate knows no simulation. The public modules are for
//! the server, which writes replays. `docs/replays.md` describes the file.

pub mod block;
pub mod chunk;
mod error;
pub mod file;
mod player;
mod recent;
pub mod sections;
mod summary;

pub use error::ReplayError;
pub use player::Replay;
pub use recent::RecentChunks;
pub use sections::Player;
pub use summary::{Flaw, Summary};

/// The format that this release writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;
/// How a replay's file name ends, after the dot.
pub const EXTENSION: &str = "myriad-replay";

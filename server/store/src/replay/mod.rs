//! Records matches into a folder of replays, and simulates a replay again.

mod checkpoints;
mod folder;
mod recording;
mod rerun;
mod verify;
mod writer;

pub use folder::Folder;
pub use myriad_replay::Player;
pub use recording::{Earlier, Recording, ReplayOptions};
pub use rerun::PastMoment;
pub use verify::{Verified, verify};

//! Records matches into a folder of replays, and verifies a replay against the simulation.

mod folder;
mod recording;
mod verify;
mod writer;

pub use folder::Folder;
pub use myriad_replay::Player;
pub use recording::{Earlier, Recording, ReplayOptions};
pub use verify::{Verified, verify};

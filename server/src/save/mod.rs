//! Saves: how they are laid out, and where they are kept.
//!
//! The host copies its state into a [`Save`] between two ticks. [`Saves`]
//! does everything slow with it, on whatever [`Storage`] it is given.

mod flaw;
mod folder;
mod format;
mod packing;
pub(crate) mod records;
mod saves;
mod storage;

use std::path::PathBuf;

use myriad_protocol::Tick;
use myriad_sim::Checkpoint;

pub(crate) use self::flaw::Flaw;
pub(crate) use self::folder::DataFolder;
pub(crate) use self::format::Contents;
use self::records::Records;
pub(crate) use self::saves::Loss;
pub use self::saves::{Saves, UnfinishedMatch};
pub use self::storage::{Durability, Storage};

/// Of a file, and of its simulation when unpacked.
const MAX_BYTES: u64 = 1 << 30;

/// What a server does about saves. One without a data folder has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Saving {
    /// Neither reads nor writes any, and a stop ends the match.
    Off,
    /// Carries on from the latest.
    Resume,
    /// Takes only the bans from the latest.
    Fresh,
}

/// A copy of all that outlasts a restart, on its way to [`Saves::store`].
pub struct Save {
    pub(crate) records: Records,
    pub(crate) checkpoint: Option<Checkpoint>,
    /// The host does nothing more after this one.
    pub(crate) is_last: bool,
}

/// A save that has reached the disk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    pub path: PathBuf,
    /// `None` in the lobby.
    pub tick: Option<Tick>,
    pub bytes: u64,
}

/// Why there is no new save. The earlier ones are as they were.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    #[error("Cannot save in {}, because the disk is full; free some space.", .0.display())]
    DiskFull(PathBuf),
    #[error("Cannot save in {} ({cause}); make that folder writable again.", folder.display())]
    Unwritable { folder: PathBuf, cause: String },
    #[error("This server is not saving; it has no data folder, or it is stopping.")]
    NotSaving,
}

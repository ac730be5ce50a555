//! Saves, the journal between them, the ban list, and what may be deleted.
//!
//! The host copies its state into a [`Save`] between two ticks. [`Saves`] does everything slow with
//! it, on whatever [`Storage`](crate::disk::Storage) it is given. Nothing here has a thread or knows a connection.

pub mod access;
mod catalog;
mod flaw;
mod format;
mod format_1;
pub mod journal;
mod names;
mod packing;
pub mod records;
mod recovery;
mod retention;
mod saves;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use myriad_protocol::Tick;
use myriad_sim::Checkpoint;

pub use self::catalog::{SaveKind, SaveListing};
pub use self::flaw::SaveFlaw;
pub use self::format::Contents;
pub use self::names::{Label, Number};
use self::records::Records;
pub use self::recovery::Loss;
pub use self::saves::Saves;

/// Of a file, and of its simulation when unpacked.
const MAX_BYTES: u64 = 1 << 30;

/// What a server does about saves. One without a data folder has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saving {
    /// Neither reads nor writes any, and a stop ends the match.
    Off,
    /// Carries on from the latest.
    Resume,
    /// Shelves the latest, if its match is unfinished, and starts a new match.
    Fresh,
    /// The same, but carries on from the save of this name.
    Load(String),
}

/// A copy of all that outlasts a restart, on its way to [`Saves::store`].
pub struct Save {
    pub records: Records,
    pub checkpoint: Option<Checkpoint>,
    pub occasion: Occasion,
}

/// Why a save was taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occasion {
    Routine,
    /// The host does nothing more after this one.
    Stop,
    Asked(Label),
    /// Its match is unfinished, and makes way for another.
    Shelved,
}

/// A save that has reached the disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub path: PathBuf,
    /// `None` in the lobby.
    pub tick: Option<Tick>,
    pub bytes: u64,
}

/// Why something is not on the disk. What was there is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("Cannot save in {}, because the disk is full; free some space.", .0.display())]
    DiskFull(PathBuf),
    #[error("Cannot save in {} ({cause}); make that folder writable again.", folder.display())]
    Unwritable { folder: PathBuf, cause: String },
    #[error("Cannot save in {}, because the disk does not answer; check it.", .0.display())]
    Stalled(PathBuf),
    #[error("This server is not saving; it has no data folder, or it is stopping.")]
    NotSaving,
}

impl SaveError {
    pub fn new(folder: &Path, cause: &io::Error) -> Self {
        match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull(folder.into()),
            _ => Self::Unwritable { folder: folder.into(), cause: cause.to_string() },
        }
    }
}

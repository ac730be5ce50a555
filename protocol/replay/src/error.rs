//! Why a replay cannot be read or verified.

use std::io;
use std::path::PathBuf;

use myriad_protocol::Tick;

use crate::{EXTENSION, FORMAT_VERSION};

/// One sentence that names the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("Cannot read {path}: {cause}; name a .{EXTENSION} file that you may read.")]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{path} is empty, so there is nothing to replay; copy it again from the server.")]
    Empty { path: PathBuf },
    #[error("{path} is not a Myriad replay; look in the replays folder of a server's data folder.")]
    Foreign { path: PathBuf },
    #[error(
        "{path} is a replay of format {version}, and this release reads up to format \
         {FORMAT_VERSION}; update Myriad to open it."
    )]
    TooNew { path: PathBuf, version: u32 },
    #[error("{path} is cut off or damaged before its match begins; copy it again from the server.")]
    NoMatch { path: PathBuf },
    #[error("{path} is damaged at {} ({why}); seek past that, or copy it again.", at.clock())]
    Damaged { path: PathBuf, at: Tick, why: String },
    #[error("{path} cannot be simulated by this release ({why}); use Myriad {release}.")]
    OtherRelease { path: PathBuf, release: String, why: String },
    #[error(
        "{path} differs from its simulation at {}: {what}; verify it with the build of Myriad \
         {release} that recorded it.",
        at.clock()
    )]
    Diverged { path: PathBuf, release: String, at: Tick, what: String },
    #[error(
        "{path} has a log of commands that filled up at {}; it can be played, but not \
         simulated further.",
        at.clock()
    )]
    LogFull { path: PathBuf, at: Tick },
    #[error("{path} can be watched, but not played on from {}: {why}.", at.clock())]
    NoSequel { path: PathBuf, at: Tick, why: String },
}

impl ReplayError {
    /// 1 for a replay that fails verification, and 2 for a file that is bad input.
    pub fn exit_code(&self) -> u8 {
        if let Self::Diverged { .. } = self { 1 } else { 2 }
    }
}

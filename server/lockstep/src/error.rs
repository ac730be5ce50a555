//! Why a lockstep match cannot be played. A bot's own faults are forfeits, and not among these.

use std::io;
use std::path::PathBuf;

use myriad_protocol::control::Text;
use myriad_sim::SetupError;

#[derive(Debug, thiserror::Error)]
pub enum LockstepError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("{0:?} is no command; write it as in 'exec:python3 bot.py', with its quotes paired")]
    NoCommand(String),
    #[error("{0}")]
    Unstartable(Text),
    #[error(
        "cannot run myriad-text, which seats each bot ({0}); put the one of this release beside \
         this program, or on the PATH"
    )]
    NoSeat(io::Error),
    #[error("cannot record into {}: {cause}", folder.display())]
    Replays { folder: PathBuf, cause: io::Error },
}

impl LockstepError {
    /// 2 for bad usage or input, and 1 for any other failure.
    pub fn exit_code(&self) -> u8 {
        if matches!(self, Self::NoSeat(_)) { 1 } else { 2 }
    }
}

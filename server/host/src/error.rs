//! Why a host could not start, or could not load a save.

use std::path::PathBuf;

use myriad_replay::ReplayError;
use myriad_sim::SetupError;
use myriad_store::StoreError;

/// One sentence that names the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// The flags, or the rules file that they name, describe no match.
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("The game's speed must be from 0.01 to 1000, not {0}.")]
    Speed(f32),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(
        "--ships asks for a war of its own, and {} holds a match that people have not finished; \
         name another folder with --data-dir, or shelve that match with --new-match.",
        .0.display()
    )]
    MatchInTheWay(PathBuf),
}

impl HostError {
    /// Whether what was asked for is wrong, and not the server's files.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Setup(_) | Self::Replay(_) | Self::Speed(_) | Self::MatchInTheWay(_) => true,
            Self::Store(why) => matches!(why, StoreError::NoSuchSave { .. }),
        }
    }
}

pub(crate) fn check_speed(speed: f32) -> Result<(), HostError> {
    (0.01..=1000.0).contains(&speed).then_some(()).ok_or(HostError::Speed(speed))
}

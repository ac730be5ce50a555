//! The failures of `myriad-server admin`.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use myriad_protocol::control::{Reason, Refusal};

/// Why a directive was not carried out.
#[derive(Debug, thiserror::Error)]
pub enum AdminError {
    #[error("There is no {}, so no server has started there; check --data-dir.", .0.display())]
    NoKey(PathBuf),
    #[error(
        "Cannot read {}: {cause}; run this as the server's account, or name a copy of that file \
         with --key-file.",
        path.display()
    )]
    Key { path: PathBuf, cause: io::Error },
    #[error("The server that wrote {} is not running; start it with `serve`.", .0.display())]
    NotRunning(PathBuf),
    #[error("The server of {} is not running; start it with `serve`, or check --data-dir.", .0.display())]
    FolderUnused(PathBuf),
    #[error("{0}")]
    Unhealthy(String),
    #[error("The server has not answered in {}; if it stays so, restart it.", humantime::format_duration(*.0))]
    Silent(Duration),
    #[error(transparent)]
    Refused(Refusal),
}

impl AdminError {
    /// Whether the directive itself is wrong, such as one that names nobody.
    pub(super) fn is_bad_input(&self) -> bool {
        matches!(self, Self::Refused(why) if why.is(Reason::Invalid))
    }
}

//! Why a hub could not start, or does not answer.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

/// One sentence that names the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub(crate) enum HubError {
    #[error("Cannot listen on {protocol} {address} ({cause}); give {flag} another address.")]
    Listen { protocol: &'static str, address: SocketAddr, flag: &'static str, cause: io::Error },
    #[error("Cannot use {} as the data folder ({cause}); name another with --data-dir.", path.display())]
    Folder { path: PathBuf, cause: io::Error },
    #[error("Another hub runs from {}; stop it, or name another folder with --data-dir.", .0.display())]
    InUse(PathBuf),
    #[error("There is no program at {}; give --server the path of myriad-server.", .0.display())]
    NoServer(PathBuf),
    #[error("The hub's matches would not start; check --presets and --max-teams. {0}")]
    BadMatches(String),
    #[error("Cannot use {} ({cause}); check --allocator-tls.", path.display())]
    AllocatorTls { path: PathBuf, cause: String },
    #[error("No hub answers for {} ({cause}); check --data-dir, and that it is running.", path.display())]
    NotRunning { path: PathBuf, cause: String },
    #[error(transparent)]
    NoPage(#[from] myriad_web::NoPage),
    #[error("The system refused the hub a thread or a socket ({0}); close something and retry.")]
    System(#[from] io::Error),
}

impl HubError {
    /// 2 for bad usage or input, and 1 for any other failure.
    pub(crate) fn exit_code(&self) -> ExitCode {
        match self {
            Self::NoPage(_)
            | Self::NoServer(_)
            | Self::BadMatches(_)
            | Self::AllocatorTls { .. } => 2.into(),
            _ => ExitCode::FAILURE,
        }
    }
}

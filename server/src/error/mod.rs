//! Why a server could not start, or could not go on.

mod admin;
mod agones;

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::path::PathBuf;

use myriad_host::HostError;
use myriad_sim::SetupError;
use myriad_store::StoreError;
use myriad_transport::JoinError;

pub use self::admin::AdminError;
pub use self::agones::AgonesError;
use myriad_lan::LanError;
use myriad_lockstep::LockstepError;
use myriad_replay::ReplayError;
use myriad_store::save::SaveError;

/// One sentence that names the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error(transparent)]
    Host(#[from] HostError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Lockstep(#[from] LockstepError),
    #[error("{}", explain_bind(*address, cause))]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("Cannot listen on TCP {address} ({cause}); give {flag} another address.")]
    ListenTcp { address: SocketAddr, flag: &'static str, cause: io::Error },
    #[error("Cannot create {}: {cause}; name a new file in a folder that you may write to.", path.display())]
    NewFile { path: PathBuf, cause: io::Error },
    #[error("The server has stopped, but its last save failed. {0}")]
    LastSave(SaveError),
    #[error("The system refused the server a thread or a socket ({0}); close something and retry.")]
    System(#[from] io::Error),
    #[error("The server stopped because of a bug; please report the message above.")]
    Crashed,
    #[error("The server's main loop does not answer; if it stays so, restart it.")]
    Stalled,
    #[error(transparent)]
    Admin(#[from] AdminError),
    #[error(transparent)]
    Agones(#[from] AgonesError),
    #[error(transparent)]
    Lan(#[from] LanError),
    #[error(transparent)]
    NoPage(#[from] myriad_web::NoPage),
    /// Why a join would fail.
    #[error(transparent)]
    Join(#[from] JoinError),
}

impl ServerError {
    /// 2 for bad usage or input, and 1 for any other failure.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::NewFile { .. } | Self::NoPage(_) => 2,
            Self::Host(why) if why.is_bad_input() => 2,
            Self::Admin(why) if why.is_bad_input() => 2,
            Self::Agones(AgonesError::NoSidecar) | Self::Lan(LanError::OutOfReach(_)) => 2,
            Self::Replay(error) => error.exit_code(),
            Self::Lockstep(error) => error.exit_code(),
            _ => 1,
        }
    }
}

impl From<SetupError> for ServerError {
    fn from(why: SetupError) -> Self {
        Self::Host(why.into())
    }
}

impl From<StoreError> for ServerError {
    fn from(why: StoreError) -> Self {
        Self::Host(why.into())
    }
}

fn explain_bind(address: SocketAddr, cause: &io::Error) -> String {
    let (ip, port) = (address.ip(), address.port());
    match cause.kind() {
        ErrorKind::AddrInUse => format!(
            "UDP port {port} is already in use; stop the other server, or listen on another port."
        ),
        ErrorKind::AddrNotAvailable => format!(
            "{ip} is not an address of this computer; listen on one that is, or on 0.0.0.0:{port}."
        ),
        ErrorKind::PermissionDenied => {
            format!("This account may not listen on UDP port {port}; choose a port above 1023.")
        }
        _ => format!("Cannot listen on {address} ({cause}); choose another address."),
    }
}

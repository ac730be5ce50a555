//! Why a join failed or a connection ended, each in a sentence that names the way out.

use myriad_protocol::control::{Invite, Name, Reason, Refusal, Text, Version, Versions};
use myriad_relay::Denial;

/// Why there is no connection. Every message is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JoinError {
    #[error(
        "No computer called \"{host}\" was found; check the invite's spelling and your network."
    )]
    UnknownHost { host: String },
    #[error(
        "No reply from {address}; check that the server is running and that its UDP port is open \
         in the host's firewall and router."
    )]
    NoReply { address: String },
    #[error(
        "No game answers at {address} ({cause}); check your network and the link, and ask the host \
         whether the server is running."
    )]
    Unreachable { address: String, cause: Text },
    /// A hub, or the server's page, said no.
    #[error(transparent)]
    Denied(Denial),
    #[error(
        "The server at {address} is not the one that made this invite; check that the invite was \
         copied exactly, or ask the host for a new one."
    )]
    WrongIdentity { address: String },
    #[error(
        "The server at {address} has changed its identity since you last joined, so it may be an \
         impostor; ask the host for a full invite and join with that."
    )]
    ChangedIdentity { address: String },
    #[error(
        "This client (Myriad {release}) speaks protocol {client}, and the server (Myriad {}) speaks \
         protocol {}; update the {}.",
        server.release,
        span(server),
        if client > server.protocols.end() { "server" } else { "client" }
    )]
    WrongVersion { client: Version, release: Name, server: Versions },
    #[error(
        "What answers at {address} is not a Myriad server; check the invite's address and port."
    )]
    NotMyriad { address: String },
    #[error(
        "The server at {address} takes no more connections, in all or from your address; try again \
         in a minute, or ask the host to raise --max-per-address or --max-connections."
    )]
    Busy { address: String },
    /// The server said no, or goodbye: wrong secret, full, banned, kicked, replaced or stopped.
    #[error(transparent)]
    Refused(Refusal),
    #[error("The connection to the server was lost ({0}); check your network and join again.")]
    Lost(Text),
    #[error("The server sent something that this client cannot read ({0}); update both and retry.")]
    Undecodable(Text),
    #[error("This computer cannot send to {address} ({cause}); check your network.")]
    Socket { address: String, cause: Text },
}

fn span(versions: &Versions) -> String {
    match (versions.protocols.start(), versions.protocols.end()) {
        (oldest, newest) if oldest == newest => oldest.to_string(),
        (oldest, newest) => format!("{oldest} to {newest}"),
    }
}

impl JoinError {
    /// A connection that broke for `cause`, which may quote the peer.
    pub fn lost(cause: impl ToString) -> Self {
        Self::Lost(Text::lossy(&cause.to_string()))
    }

    pub fn no_reply(invite: &Invite) -> Self {
        match invite.site() {
            Some(_) => Self::unreachable(invite, "no reply"),
            None => Self::NoReply { address: invite.address() },
        }
    }

    pub fn unreachable(link: &Invite, cause: impl ToString) -> Self {
        Self::Unreachable { address: link.address(), cause: Text::lossy(&cause.to_string()) }
    }

    /// The WebSocket to `link` has closed with `code`.
    pub fn tunnel_closed(code: u16, was_open: bool, link: &Invite) -> Self {
        match Denial::from_close_code(code) {
            Some(denial) => Self::Denied(denial),
            None if was_open => Self::lost("its WebSocket closed"),
            None => Self::unreachable(link, "its WebSocket does not open"),
        }
    }

    /// A stable name for programs. For [`Self::Refused`] it is the server's code.
    pub fn code(&self) -> &str {
        match self {
            Self::UnknownHost { .. } => "unknown_host",
            Self::NoReply { .. } => "no_reply",
            Self::Unreachable { .. } => "unreachable",
            Self::Denied(denial) => denial.code(),
            Self::WrongIdentity { .. } => "wrong_identity",
            Self::ChangedIdentity { .. } => "changed_identity",
            Self::WrongVersion { .. } => "wrong_version",
            Self::NotMyriad { .. } => "not_myriad",
            Self::Busy { .. } => "busy",
            Self::Refused(refusal) => &refusal.code,
            Self::Lost(_) => "lost",
            Self::Undecodable(_) => "undecodable",
            Self::Socket { .. } => "socket",
        }
    }

    /// Whether the server has said that it will be back, with the match as it was.
    pub fn is_restart(&self) -> bool {
        matches!(self, Self::Refused(why) if why.is(Reason::Restarting))
    }

    /// Whether trying again, with nothing changed, could help.
    pub fn may_pass(&self) -> bool {
        matches!(
            self,
            Self::UnknownHost { .. }
                | Self::NoReply { .. }
                | Self::Unreachable { .. }
                | Self::Denied(_)
                | Self::Busy { .. }
                | Self::Lost(_)
                | Self::Undecodable(_)
                | Self::Socket { .. }
        ) || self.is_restart()
    }
}

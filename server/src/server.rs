//! A running server, in this process.

use myriad_protocol::control::Invite;

use crate::{ServerError, ServerOptions};

/// A server on threads of its own. Dropping it says goodbye to everybody and stops it.
pub struct Server {
    invite: Invite,
    local_invite: Invite,
}

impl Server {
    /// Returns once the server listens and, if it starts by itself, its war is built.
    pub fn start(_: ServerOptions) -> Result<Self, ServerError> {
        Err(ServerError::Settings("This build has no simulation yet.".into()))
    }

    /// The invite to hand out. On a wildcard address it names this computer's LAN address.
    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// The invite for a client on this computer.
    pub fn local_invite(&self) -> &Invite {
        &self.local_invite
    }
}

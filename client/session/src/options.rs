//! Whom to join, and as whom.

use std::time::Duration;

use myriad_protocol::Epoch;
use myriad_protocol::control::{
    Binding, Hello, Invite, Name, ReplayWish, Role, SessionId, Version,
};

use crate::Identity;
#[cfg(not(target_family = "wasm"))]
use crate::Profile;

/// What a session is made from. Start with [`JoinOptions::new`] and set the rest as needed.
#[derive(Clone, Debug)]
pub struct JoinOptions {
    pub invite: Invite,
    pub identity: Identity,
    pub name: Name,
    pub role: Role,
    /// The most snapshot bytes a second to ask for. The server has a limit of its own.
    pub budget: Option<u32>,
    /// Whether the replica logs its changes, which the owner must then drain.
    pub change_log: bool,
    /// Without them the feed is the same, and costs far less to take.
    pub decodes_ships: bool,
    /// A finished match to watch, in place of the present one.
    pub replay: Option<ReplayWish>,
    /// Whether it goes to the broadcast that a server sends it to. If not, it only says so.
    pub follows_referrals: bool,
    /// How long one try to reach the server may take.
    pub timeout: Duration,
    /// How long to keep trying after a drop. Zero makes a drop close the session.
    pub patience: Duration,
    /// Where known servers and the match to rejoin are kept.
    #[cfg(not(target_family = "wasm"))]
    pub profile: Option<Profile>,
    /// The version to offer. Anything but the default only finds out what the server speaks.
    pub protocol: Version,
}

impl JoinOptions {
    /// A player who reconnects for up to five minutes, and remembers nothing.
    pub fn new(invite: Invite, identity: Identity, name: Name) -> Self {
        Self {
            invite,
            identity,
            name,
            role: Role::Player,
            budget: None,
            change_log: false,
            decodes_ships: true,
            replay: None,
            follows_referrals: true,
            timeout: Duration::from_secs(8),
            patience: Duration::from_secs(300),
            #[cfg(not(target_family = "wasm"))]
            profile: None,
            protocol: Version::CURRENT,
        }
    }

    /// Watches without taking a seat.
    pub fn spectating(self) -> Self {
        Self { role: Role::Spectator, ..self }
    }

    /// Checks and records the server's identity in `profile`, and notes the match there for
    /// Rejoin. Neither is of use for a server that lives in this process.
    #[cfg(not(target_family = "wasm"))]
    pub fn remembering(self, profile: Profile) -> Self {
        Self { profile: Some(profile), ..self }
    }

    /// Who is asking, proven for the connection with this binding.
    pub(crate) fn hello(
        &self,
        binding: &Binding,
        session: SessionId,
        resuming: Option<Epoch>,
    ) -> Hello {
        let hello = self.identity.hello(&self.invite, self.name.clone(), binding);
        Hello { role: self.role, budget: self.budget, session, resuming, ..hello }
    }
}

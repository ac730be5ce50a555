//! What a host has turned on so that friends can find the match, and how that is going.

use std::net::SocketAddr;

use myriad_lan::{Admission, Beacon, Forwarding, LanError, PortMapping};
use myriad_protocol::control::Invite;
use myriad_session::local::Server;

/// All off for each new lobby, since the computer may be on another network by then.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct AccessSwitches {
    pub(crate) listed: bool,
    pub(crate) shares_invite: bool,
    pub(crate) forwarded: bool,
}

pub(crate) struct NetworkAccess {
    listening: SocketAddr,
    invite: Invite,
    switches: AccessSwitches,
    beacon: Option<Result<Beacon, LanError>>,
    mapping: Option<PortMapping>,
}

impl NetworkAccess {
    pub(super) fn new(server: &Server) -> Self {
        Self {
            listening: server.address(),
            invite: server.invite().clone(),
            switches: AccessSwitches::default(),
            beacon: None,
            mapping: None,
        }
    }

    pub(crate) fn switches(&self) -> AccessSwitches {
        self.switches
    }

    /// `name` is what the listing shows.
    pub(crate) fn set(&mut self, mut wanted: AccessSwitches, name: &str) {
        wanted.shares_invite &= wanted.listed;
        let before = self.switches;
        if (wanted.listed, wanted.shares_invite) != (before.listed, before.shares_invite) {
            // The old listing says goodbye before the new one takes its name.
            self.beacon = None;
            let admission =
                if wanted.shares_invite { Admission::SharedInvite } else { Admission::Invited };
            let token = self.invite.token().filter(|_| wanted.listed);
            self.beacon = token.map(|token| Beacon::start(name, self.listening, token, admission));
        }
        if wanted.forwarded != before.forwarded {
            let start = || PortMapping::start(self.listening, PortMapping::LEASE).ok();
            self.mapping = wanted.forwarded.then(start).flatten();
        }
        self.switches = AccessSwitches { forwarded: self.mapping.is_some(), ..wanted };
    }

    pub(crate) fn listing_failure(&self) -> Option<&LanError> {
        self.beacon.as_ref()?.as_ref().err()
    }

    pub(crate) fn forwarding(&self) -> Option<Forwarding> {
        self.mapping.as_ref().map(PortMapping::state)
    }

    /// The invite for friends who come through the router at `outside`.
    pub(crate) fn invite_via(&self, outside: SocketAddr) -> String {
        self.invite.via(outside).to_string()
    }
}

//! What a host has turned on so that friends can reach the match, and how that is going.

use myriad_lan::{Admission, Beacon, Forwarding, LanError, PortMapping};
use myriad_local::{HubOptions, HubRoom, HubState, Server};
use myriad_protocol::control::{Invite, Site};
use myriad_view::words::Tone;

/// All off for each new lobby, since the computer may be on another network by then.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct AccessSwitches {
    pub(crate) listed: bool,
    pub(crate) shares_invite: bool,
    pub(crate) forwarded: bool,
    pub(crate) listed_at_hub: bool,
}

pub(crate) struct NetworkAccess {
    /// On the host's own network.
    link: Invite,
    /// As the player wants them.
    pub(crate) switches: AccessSwitches,
    applied: AccessSwitches,
    beacon: Option<Result<Beacon, LanError>>,
    mapping: Option<PortMapping>,
    room: Option<(HubOptions, HubRoom)>,
}

/// The link that reaches furthest, and a sentence on how far that is.
pub(crate) struct Reach {
    pub(crate) link: Invite,
    pub(crate) sentence: String,
    pub(crate) tone: Tone,
}

impl NetworkAccess {
    pub(super) fn new(server: &Server) -> Self {
        Self {
            link: server.link().unwrap_or_else(|| server.invite().clone()),
            switches: AccessSwitches::default(),
            applied: AccessSwitches::default(),
            beacon: None,
            mapping: None,
            room: None,
        }
    }

    /// Makes the switches so. `name` is what the LAN's listing shows.
    pub(super) fn apply(&mut self, server: &Server, hub: Option<&Site>, name: &str) {
        self.switches.shares_invite &= self.switches.listed;
        // Consent to be listed at one hub is none to be listed at the next.
        self.switches.listed_at_hub &= self.room.as_ref().map(|(at, _)| &at.hub) == hub;
        let (wanted, before) = (self.switches, self.applied);
        if (wanted.listed, wanted.shares_invite) != (before.listed, before.shares_invite) {
            // The old listing says goodbye before the new one takes its name.
            self.beacon = None;
            let admission =
                if wanted.shares_invite { Admission::SharedInvite } else { Admission::Invited };
            let token = self.link.token().filter(|_| wanted.listed);
            self.beacon = token.map(|it| Beacon::start(name, server.address(), it, admission));
        }
        if wanted.forwarded != before.forwarded {
            let start =
                || PortMapping::start(server.address(), server.page_port(), PortMapping::LEASE);
            self.mapping = wanted.forwarded.then(|| start().ok()).flatten();
            self.switches.forwarded = self.mapping.is_some();
        }
        let room = hub.map(|hub| HubOptions { hub: hub.clone(), listed: wanted.listed_at_hub });
        if room.as_ref() != self.room.as_ref().map(|(options, _)| options) {
            self.room = None;
            self.room = room.and_then(|it| Some((it.clone(), server.open_room(it)?)));
        }
        self.applied = self.switches;
    }

    pub(crate) fn listing_failure(&self) -> Option<&LanError> {
        self.beacon.as_ref()?.as_ref().err()
    }

    pub(crate) fn forwarding(&self) -> Option<Forwarding> {
        self.mapping.as_ref().map(PortMapping::state)
    }

    pub(crate) fn hub_state(&self) -> Option<HubState> {
        self.room.as_ref().map(|(_, room)| room.state())
    }

    pub(crate) fn reach(&self) -> Reach {
        let room = self.room.as_ref().filter(|(_, room)| room.state() == HubState::Registered);
        reach(&self.link, room.map(|(_, room)| room.site()), self.forwarding())
    }
}

fn reach(own: &Invite, room: Option<&Site>, forwarding: Option<Forwarding>) -> Reach {
    let said = |link, tone, sentence: &str| Reach { link, sentence: sentence.into(), tone };
    let (ip, port) = (own.socket_address().map(|address| address.ip()), own.port());
    match (room, forwarding) {
        (Some(room), _) => {
            let sentence = format!("Friends anywhere can join, through {}.", room.host());
            said(Invite::link(room.clone(), own.token()), Tone::Good, &sentence)
        }
        (_, Some(Forwarding::Open(outside))) => match outside.link(own) {
            Some(link) => {
                said(link, Tone::Good, "Friends anywhere can join: the router lets them.")
            }
            None => said(
                own.via(outside.game),
                Tone::Warning,
                "The router lets the game in, but no browsers. Name a hub for those.",
            ),
        },
        _ if ip.is_some_and(|ip| ip.is_loopback()) => said(
            own.clone(),
            Tone::Warning,
            "Only this computer can open the link. Name a hub, or host on a network.",
        ),
        _ if ip.is_some_and(myriad_lan::is_public) => said(
            own.clone(),
            Tone::Normal,
            &format!("Friends anywhere can join, if your firewall lets port {port} in."),
        ),
        _ => said(
            own.clone(),
            Tone::Warning,
            "Only friends on your network can open the link. For others, name a hub or ask the router.",
        ),
    }
}

#[cfg(test)]
mod tests {
    use myriad_lan::Outside;

    use super::*;

    #[test]
    fn the_link_is_the_one_that_reaches_furthest_and_the_sentence_says_how_far() {
        let room = "hub.example".parse::<Site>().unwrap().join("room");
        let game = "203.0.113.9:7447".parse().unwrap();
        let open = |page_port| Some(Forwarding::Open(Outside { game, page_port }));
        let (home, lone, public) =
            ("http://10.0.0.2:1/", "http://127.0.0.1:1/", "http://192.0.2.1:1/");
        for (own, room, forwarding, link, words) in [
            (home, Some(&room), open(Some(1)), "https://hub.example/room", "through hub.example"),
            (home, None, open(Some(80)), "http://203.0.113.9/", "the router lets them"),
            (home, None, open(None), "203.0.113.9:7447", "no browsers"),
            (home, None, Some(Forwarding::Asking), home, "on your network"),
            (lone, None, None, lone, "Only this computer"),
            (public, None, None, public, "firewall"),
        ] {
            let reach = reach(&own.parse().unwrap(), room, forwarding);
            assert_eq!(reach.link.to_string(), link);
            assert!(reach.sentence.contains(words), "{}", reach.sentence);
        }
    }
}

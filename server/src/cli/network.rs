//! The settings of `serve` that make a server known beyond its own port, and their work.

use std::future::pending;

use clap::builder::BoolishValueParser;
use myriad_lan::{Admission, Beacon, Forwarding, LanError, Outside, PortMapping};
use myriad_platform::log;
use myriad_protocol::control::{Invite, Site};
use myriad_server::agones::{self, ServerState, Sidecar};
use myriad_server::{HubOptions, HubRoom, Server, ServerError, ServerOptions};
use myriad_store::save::Saving;
use tracing::warn;

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct NetworkFlags {
    /// Open a room at this hub, and print its link. Friends then need no open port here
    #[arg(long, env = "MYRIAD_HUB", value_name = "URL")]
    hub: Option<Site>,
    /// With --hub, put the room in its public list. As with --open, anybody may then join
    #[arg(long, env = "MYRIAD_HUB_LISTED", value_parser = BoolishValueParser::new())]
    hub_listed: bool,
    /// List the server on the local network (mDNS). Players still need the invite
    #[arg(long, env = "MYRIAD_LAN", value_parser = BoolishValueParser::new())]
    lan: bool,
    /// With --lan, put the invite in the listing: everybody on the network learns the secret
    #[arg(long, env = "MYRIAD_LAN_SHARE_INVITE", value_parser = BoolishValueParser::new())]
    lan_share_invite: bool,
    /// Ask the router to forward the ports (UPnP), and print an invite and a link with its public address
    #[arg(long, env = "MYRIAD_UPNP", value_parser = BoolishValueParser::new())]
    upnp: bool,
    /// Run in an Agones Fleet: report to the sidecar, and stop after one match
    #[arg(long, env = "MYRIAD_AGONES", value_parser = BoolishValueParser::new())]
    agones: bool,
}

impl NetworkFlags {
    /// Fits `options` to these settings, or says why the two cannot go together.
    pub(super) fn apply(&self, options: &mut ServerOptions) -> Result<(), LanError> {
        options.host.open |= self.hub_listed && self.hub.is_some();
        if self.agones {
            // Agones never restarts a server, so players must not be told to come back.
            options.host.saving = Saving::Off;
        }
        if self.lan || self.upnp { myriad_lan::check_reach(options.listen) } else { Ok(()) }
    }

    /// Sends nothing yet.
    pub(super) fn prepare(&self, options: &ServerOptions) -> Result<NetworkServices, ServerError> {
        if self.lan_share_invite && !self.lan {
            warn!("--lan-share-invite does nothing without --lan");
        }
        if self.hub_listed && self.hub.is_none() {
            warn!("--hub-listed does nothing without --hub");
        }
        let admission = match (self.lan_share_invite, options.host.open) {
            (true, _) => Admission::SharedInvite,
            (false, true) => Admission::Open,
            (false, false) => Admission::Invited,
        };
        let name = options.host.name.as_ref().map(ToString::to_string).unwrap_or_default();
        Ok(NetworkServices {
            listing: self.lan.then_some((name, admission)),
            upnp: self.upnp,
            hub: self.hub.clone().map(|hub| HubOptions { hub, listed: self.hub_listed }),
            room: None,
            sidecar: self.agones.then(Sidecar::from_env).transpose()?,
            beacon: None,
            mapping: None,
        })
    }
}

/// Dropping it takes the listing and the mapping down, which may take a second: save first.
pub(super) struct NetworkServices {
    listing: Option<(String, Admission)>,
    upnp: bool,
    hub: Option<HubOptions>,
    room: Option<HubRoom>,
    sidecar: Option<Sidecar>,
    beacon: Option<Beacon>,
    mapping: Option<PortMapping>,
}

impl NetworkServices {
    /// Resolves only when the server should stop.
    pub(super) async fn run(&mut self, server: &Server) -> Result<(), ServerError> {
        let token = server.invite().token();
        announce(server, server.invite());
        self.room = self.hub.clone().and_then(|hub| server.open_room(hub));
        if self.upnp {
            self.mapping =
                Some(PortMapping::start(server.address(), server.page_port(), PortMapping::LEASE)?);
        }
        let follow_invite = async {
            let (mut invites, mut outside) = (server.watch_invite(), None);
            let mut room = None;
            loop {
                let invite = invites.borrow_and_update().clone();
                // The old listing goes first, since the new one has its name.
                self.beacon = None;
                if let Some(((name, admission), token)) = self.listing.as_ref().zip(invite.token())
                {
                    let beacon = Beacon::start(name, server.address(), token, *admission);
                    self.beacon = beacon.inspect_err(|why| warn!("{why}")).ok();
                }
                let announce_outside = |outside: Outside| {
                    log::announce(format_args!("internet invite: {}", invite.via(outside.game)));
                    if let Some(link) = outside.link(&invite) {
                        log::announce(format_args!("internet link: {link}"));
                    }
                };
                let announce_room = |room: &Site| {
                    let link = Invite::link(room.clone(), invite.token());
                    log::announce(format_args!("hub link: {link}"));
                };
                outside.into_iter().for_each(announce_outside);
                room.iter().for_each(announce_room);
                loop {
                    tokio::select! {
                        address = forwarded(&mut self.mapping) => {
                            announce_outside(*outside.insert(address));
                        }
                        site = registered(self.room.as_ref()), if room.is_none() => {
                            announce_room(room.insert(site));
                        }
                        Ok(()) = invites.changed() => break,
                    }
                }
                announce(server, &invites.borrow().clone());
            }
        };
        let attend = async {
            let Some(sidecar) = self.sidecar else { return pending().await };
            // Its link is of no use until then.
            let room = match &self.room {
                Some(room) => Some(room.registered().await),
                None => None,
            };
            let remote = server.remote();
            let state = async || remote.vitals().await.ok().map(ServerState::from);
            let set_up = async |lobby| {
                if let Some(Err(why)) = remote.ask(lobby).await {
                    warn!("cannot set the lobby up as it was allocated: {why}");
                }
            };
            agones::attend(sidecar, token, room.as_ref(), state, set_up).await
        };
        tokio::select! {
            () = follow_invite => Ok(()),
            result = attend => Ok(result?),
        }
    }
}

fn announce(server: &Server, invite: &Invite) {
    log::announce(format_args!("invite: {invite}"));
    server.link().into_iter().for_each(|link| log::announce(format_args!("link: {link}")));
    log::announce(format_args!("feed: {}", server.feed()));
}

/// Resolves once the hub has the room, with its address.
async fn registered(room: Option<&HubRoom>) -> Site {
    let Some(room) = room else { return pending().await };
    room.registered().await
}

/// Resolves whenever the router has opened the port, with the address that it has from outside.
async fn forwarded(mapping: &mut Option<PortMapping>) -> Outside {
    let Some(mapping) = mapping else { return pending().await };
    loop {
        if let Forwarding::Open(address) = mapping.changed().await {
            return address;
        }
    }
}

//! Finds the servers that are listed on the local network.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use mdns_sd::{Receiver, ResolvedService, ServiceEvent};
use myriad_protocol::control::{Invite, Name};

use crate::{Daemon, LanError, SERVICE, key};

/// Anybody on the network can announce anything, so the list has an end.
const MAX_LISTINGS: usize = 64;

/// What a server says of itself. Nothing vouches for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub name: Name,
    pub address: SocketAddr,
    fingerprint: String,
    /// What gets a stranger in, if anything does.
    public: Option<Invite>,
}

impl Listing {
    /// A way in. An invite that the player `holds` serves if this server made it, whatever address
    /// it names: its secret goes only to a server that proves to have the invite's certificate.
    pub fn invite(&self, holds: Option<&Invite>) -> Option<Invite> {
        let is_ours = |invite: &&Invite| {
            invite.token().is_some_and(|token| token.fingerprint.to_string() == self.fingerprint)
        };
        holds.filter(is_ours).or(self.public.as_ref()).map(|invite| invite.via(self.address))
    }

    fn read(service: &ResolvedService) -> Option<Self> {
        let text = |key| service.get_property_val_str(key);
        let address = (service.get_addresses_v4().into_iter().min()?, service.port).into();
        let open = text(key::OPEN).map(|_| Invite::new(address, None));
        Some(Self {
            name: Name::lossy(text(key::NAME)?),
            address,
            fingerprint: text(key::FINGERPRINT)?.to_owned(),
            public: text(key::INVITE).and_then(|invite| Invite::exact(invite).ok()).or(open),
        })
    }
}

/// Asks the network for servers until it is dropped.
pub struct Search {
    /// Before the daemon, which would wait for room in it.
    events: Receiver<ServiceEvent>,
    found: BTreeMap<String, Listing>,
    _daemon: Daemon,
}

impl Search {
    pub fn start() -> Result<Self, LanError> {
        let daemon = Daemon::start()?;
        Ok(Self { events: daemon.0.browse(SERVICE)?, found: BTreeMap::new(), _daemon: daemon })
    }

    /// The servers that are there now, in a steady order. Does not wait.
    pub fn listings(&mut self) -> impl Iterator<Item = &Listing> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) => {
                    self.found.remove(&service.fullname);
                    let listing =
                        Listing::read(&service).filter(|_| self.found.len() < MAX_LISTINGS);
                    self.found.extend(listing.map(|listing| (service.fullname, listing)));
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.found.remove(&name)),
                _ => {}
            }
        }
        self.found.values()
    }
}

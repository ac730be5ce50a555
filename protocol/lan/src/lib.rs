//! Ways for friends to reach a server at home: a listing on the LAN, and a port on the router.
//!
//! Both talk to the whole network, so nothing here starts unless its user has asked for it.

mod beacon;
mod mapping;
mod router;
mod search;

pub use beacon::{Admission, Beacon};
pub use mapping::{Forwarding, PortMapping};
pub use router::upnp::documents as upnp;
pub use router::{Outside, is_public};
pub use search::{Listing, Search};

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use mdns_sd::{IfKind, ServiceDaemon};

const SERVICE: &str = "_myriad._udp.local.";

/// The keys of a listing's TXT record.
mod key {
    pub(super) const NAME: &str = "name";
    /// Anybody who connects is shown the certificate, so its fingerprint gives nothing away.
    pub(super) const FINGERPRINT: &str = "fingerprint";
    /// Present if the address alone gets a player in.
    pub(super) const OPEN: &str = "open";
    /// The whole invite, secret included.
    pub(super) const INVITE: &str = "invite";
}

/// One sentence that names the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LanError {
    #[error("The server listens only on {0}; listen on an IPv4 address that friends can reach.")]
    OutOfReach(IpAddr),
    #[error("Cannot use mDNS on this computer ({0}); share the invite instead.")]
    Mdns(String),
    #[error(
        "No router answered; turn on UPnP, PCP or NAT-PMP in its settings, or forward UDP port {0} by hand."
    )]
    NoRouter(u16),
    #[error("The router refused ({why}); forward UDP port {port} by hand.")]
    Refused { port: u16, why: String },
    #[error(
        "The router has no public address, so it is offline or behind a second router; forward the \
         port on that one too, or use a hub."
    )]
    NoPublicAddress,
    #[error(
        "Your provider shares one address among its customers; ask for your own, or use a hub."
    )]
    SharedAddress,
}

impl From<mdns_sd::Error> for LanError {
    fn from(error: mdns_sd::Error) -> Self {
        Self::Mdns(error.to_string())
    }
}

/// Refuses a listening address that neither a neighbour nor the router could reach.
pub fn check_reach(listening: SocketAddr) -> Result<(), LanError> {
    sole_address(listening).map(drop)
}

/// The one address that a server takes from the LAN, or `None` if it takes them all.
fn sole_address(listening: SocketAddr) -> Result<Option<Ipv4Addr>, LanError> {
    match listening.ip() {
        ip if ip.is_unspecified() => Ok(None),
        IpAddr::V4(ip) if !ip.is_loopback() => Ok(Some(ip)),
        ip => Err(LanError::OutOfReach(ip)),
    }
}

/// The thread of mdns-sd, which would otherwise outlive its handles.
struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> Result<Self, LanError> {
        let daemon = Self(ServiceDaemon::new()?);
        // An invite cannot name the interface that a link-local IPv6 address needs.
        daemon.0.disable_interface(vec![IfKind::IPv6, IfKind::LoopbackV4])?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    /// Waits a moment for the goodbyes, which take the server off everybody's list at once.
    fn drop(&mut self) {
        if let Ok(stopped) = self.0.shutdown() {
            stopped.recv_timeout(std::time::Duration::from_millis(500)).ok();
        }
    }
}

//! The ports that the router forwards, by whichever protocol it speaks. Every call here blocks.

mod pcp;
pub(crate) mod upnp;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::Duration;

use myriad_protocol::control::{Invite, Text};
use tracing::{debug, info, warn};

use self::pcp::Pcp;
use self::upnp::Upnp;
use crate::{LanError, sole_address};

pub(crate) struct Router {
    gateway: Box<dyn Gateway>,
    game: Port,
    page: Option<Port>,
}

/// Where friends on the internet reach the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outside {
    pub game: SocketAddr,
    /// On TCP at the same address, if there is a page and the router has opened that too.
    pub page_port: Option<u16>,
}

impl Outside {
    /// The link to the page, for whoever has `invite`.
    pub fn link(self, invite: &Invite) -> Option<Invite> {
        Some(invite.via(self.game).own_page(self.page_port?))
    }
}

/// An error is in the router's own words.
trait Gateway: Send {
    /// Makes or renews a mapping, and gives its outer end.
    fn open(&mut self, port: Port, lease: Duration) -> Result<SocketAddrV4, String>;

    fn close(&mut self, port: Port) -> Result<(), String>;

    /// `None` where it is only known from a mapping.
    fn address(&mut self) -> Option<Ipv4Addr>;
}

#[derive(Clone, Copy)]
struct Port {
    protocol: Protocol,
    inside: u16,
    /// The same each time keeps the invite the same.
    outside: u16,
    is_open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Protocol {
    Udp,
    Tcp,
}

impl Router {
    pub(crate) fn find(listening: SocketAddr, page_port: Option<u16>) -> Result<Self, LanError> {
        let sole = sole_address(listening)?;
        let gateway: Box<dyn Gateway> = match Upnp::find(sole) {
            Some(upnp) => Box::new(upnp),
            None => Box::new(Pcp::find(sole).ok_or(LanError::NoRouter(listening.port()))?),
        };
        let port = |protocol, inside| Port { protocol, inside, outside: inside, is_open: false };
        let (game, page) =
            (port(Protocol::Udp, listening.port()), page_port.map(|it| port(Protocol::Tcp, it)));
        Ok(Self { gateway, game, page })
    }

    /// Makes or renews the mappings.
    pub(crate) fn forward(&mut self, lease: Duration) -> Result<Outside, LanError> {
        let Self { gateway, game, page } = self;
        gateway.address().map_or(Ok(()), require_public)?;
        let outside = game.open(&mut **gateway, lease).map_err(|why| {
            let why = Text::lossy(why.trim_end_matches('.')).to_string();
            LanError::Refused { port: game.inside, why }
        })?;
        require_public(*outside.ip()).inspect_err(|_| game.close(&mut **gateway))?;
        let page = page.as_mut().map(|page| page.open(&mut **gateway, lease));
        let page = page.and_then(|it| it.inspect_err(|why| debug!("no TCP port: {why:?}")).ok());
        Ok(Outside { game: outside.into(), page_port: page.map(|it| it.port()) })
    }

    pub(crate) fn release(mut self) {
        self.page.iter_mut().chain([&mut self.game]).for_each(|it| it.close(&mut *self.gateway));
    }
}

impl Port {
    fn open(&mut self, gateway: &mut dyn Gateway, lease: Duration) -> Result<SocketAddrV4, String> {
        let outside = gateway.open(*self, lease)?;
        (self.outside, self.is_open) = (outside.port(), true);
        Ok(outside)
    }

    fn close(&mut self, gateway: &mut dyn Gateway) {
        let Self { protocol, outside: port, .. } = *self;
        match std::mem::take(&mut self.is_open).then(|| gateway.close(*self)) {
            Some(Ok(())) => info!(?protocol, port, "the router has closed the port"),
            Some(Err(why)) => warn!(?protocol, port, "the router has not closed the port: {why:?}"),
            None => {}
        }
    }
}

fn lease_seconds(lease: Duration) -> u32 {
    lease.as_secs().clamp(1, u32::MAX.into()) as u32
}

/// False behind a second router or a provider's NAT, where a mapping would reach nobody.
pub fn is_public(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V4(ip) if require_public(ip).is_ok())
}

fn require_public(ip: Ipv4Addr) -> Result<(), LanError> {
    match ip.octets() {
        // Carrier-grade NAT, and DS-Lite with its kin.
        [100, 64..=127, ..] | [192, 0, 0, _] => Err(LanError::SharedAddress),
        [0 | 127 | 224.., ..] | [198, 18 | 19, ..] => Err(LanError::NoPublicAddress),
        _ if ip.is_private() || ip.is_link_local() => Err(LanError::NoPublicAddress),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_provider_s_addresses_are_blamed_on_the_provider() {
        let judge = |ip: &str| require_public(ip.parse().unwrap());
        for ip in ["0.0.0.0", "10.0.0.2", "192.168.0.2", "127.0.0.1", "198.18.0.1", "240.0.0.1"] {
            assert_eq!(judge(ip), Err(LanError::NoPublicAddress), "{ip}");
        }
        for ip in ["100.64.0.1", "100.127.255.1", "192.0.0.2"] {
            assert_eq!(judge(ip), Err(LanError::SharedAddress), "{ip}");
        }
        assert_eq!(["100.128.0.1", "203.0.113.9"].map(judge), [Ok(()), Ok(())]);
    }
}

//! The ports that the router forwards, by UPnP. Every call here blocks.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use if_addrs::IfAddr;
use igd_next::PortMappingProtocol::{self, TCP, UDP};
use igd_next::{AddPortError, Gateway, SearchOptions};
use myriad_protocol::control::{Invite, Text};
use tracing::{debug, info, warn};

use crate::{LanError, sole_address};

const SEARCH_TIME: Duration = Duration::from_secs(5);
/// What the router's own list of mappings calls ours.
const DESCRIPTION: &str = "Myriad";

pub(crate) struct Router {
    gateway: Gateway,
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

struct Port {
    protocol: PortMappingProtocol,
    inside: SocketAddr,
    /// The outside port, once the router has granted one.
    granted: Option<u16>,
}

impl Router {
    pub(crate) fn find(listening: SocketAddr, page_port: Option<u16>) -> Result<Self, LanError> {
        let (sole, missing) = (sole_address(listening)?, LanError::NoRouter(listening.port()));
        let mut options = SearchOptions::default();
        options.bind_addr = (sole.unwrap_or(Ipv4Addr::UNSPECIFIED), 0).into();
        options.timeout = Some(SEARCH_TIME);
        let gateway = igd_next::search_gateway(options)
            .inspect_err(|cause| debug!("no router: {cause}"))
            .map_err(|_| missing.clone())?;
        let ip = sole.or_else(|| address_facing(gateway.addr.ip())).ok_or(missing)?;
        let port = |protocol, port| Port { protocol, inside: (ip, port).into(), granted: None };
        Ok(Self {
            gateway,
            game: port(UDP, listening.port()),
            page: page_port.map(|it| port(TCP, it)),
        })
    }

    /// Makes or renews the mappings.
    pub(crate) fn forward(&mut self, lease: Duration) -> Result<Outside, LanError> {
        let ip = match self.gateway.get_external_ip() {
            Ok(ip) if is_public(ip) => ip,
            Err(igd_next::GetExternalIpError::RequestError(
                igd_next::RequestError::InvalidResponse(_),
            ))
            | Ok(_) => return Err(LanError::NoPublicAddress),
            Err(why) => return Err(self.refusal(why)),
        };
        let game = self.game.open(&self.gateway, lease).map_err(|why| self.refusal(why))?;
        let page = self.page.as_mut().map(|page| page.open(&self.gateway, lease));
        let page_port = page.and_then(|it| it.inspect_err(|why| debug!("no TCP port: {why}")).ok());
        Ok(Outside { game: (ip, game).into(), page_port })
    }

    pub(crate) fn release(self) {
        for Port { protocol, granted, .. } in self.page.into_iter().chain([self.game]) {
            let Some(port) = granted else { continue };
            match self.gateway.remove_port(protocol, port) {
                Ok(()) => info!(%protocol, port, "the router has closed the port"),
                Err(why) => warn!(%protocol, port, "the router has not closed the port: {why}"),
            }
        }
    }

    fn refusal(&self, why: impl ToString) -> LanError {
        // The words may be the router's own.
        let why = Text::lossy(why.to_string().trim_end_matches('.'));
        LanError::Refused { port: self.game.inside.port(), why: why.to_string() }
    }
}

impl Port {
    fn open(&mut self, gateway: &Gateway, lease: Duration) -> Result<u16, String> {
        let Self { protocol, inside, granted } = *self;
        // The same port each time keeps the invite the same.
        let port = granted.unwrap_or(inside.port());
        let mut seconds = lease.as_secs().clamp(1, u32::MAX.into()) as u32;
        let add = |seconds| gateway.add_port(protocol, port, inside, seconds, DESCRIPTION);
        let mut added = add(seconds);
        if let Err(AddPortError::OnlyPermanentLeasesSupported) = added {
            seconds = 0;
            added = add(seconds);
        }
        let port = match added {
            Ok(()) => port,
            Err(AddPortError::PortInUse) => {
                let any = gateway.add_any_port(protocol, inside, seconds, DESCRIPTION);
                any.map_err(|why| why.to_string())?
            }
            Err(why) => return Err(why.to_string()),
        };
        Ok(*self.granted.insert(port))
    }
}

/// This computer's address on the router's network.
fn address_facing(router: IpAddr) -> Option<Ipv4Addr> {
    let IpAddr::V4(router) = router else { return None };
    if_addrs::get_if_addrs().ok()?.into_iter().find_map(|interface| match interface.addr {
        IfAddr::V4(own) if own.ip & own.netmask == router & own.netmask => Some(own.ip),
        _ => None,
    })
}

/// False behind a second router or a provider's NAT, where a mapping would reach nobody.
pub fn is_public(ip: IpAddr) -> bool {
    let IpAddr::V4(ip) = ip else { return false };
    let carrier_grade = matches!(ip.octets(), [100, 64..=127, ..]);
    !(ip.is_private() || ip.is_unspecified() || ip.is_link_local() || carrier_grade)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_behind_another_nat_is_not_public() {
        let is_public = |ip: &str| super::is_public(ip.parse().unwrap());
        for hidden in ["0.0.0.0", "10.0.0.2", "192.168.0.2", "100.64.0.1", "100.127.255.1"] {
            assert!(!is_public(hidden), "{hidden}");
        }
        assert!(is_public("100.128.0.1") && is_public("203.0.113.9"));
    }
}

//! A port that the router forwards, by UPnP. Every call here blocks.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use if_addrs::IfAddr;
use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, SearchOptions};
use tracing::{debug, info, warn};

use crate::{LanError, sole_address};

const SEARCH_TIME: Duration = Duration::from_secs(5);
/// What the router's own list of mappings calls ours.
const DESCRIPTION: &str = "Myriad";

pub(crate) struct Router {
    gateway: Gateway,
    inside: SocketAddr,
    /// The outside port, once the router has granted one.
    granted: Option<u16>,
}

impl Router {
    pub(crate) fn find(listening: SocketAddr) -> Result<Self, LanError> {
        let (sole, missing) = (sole_address(listening)?, LanError::NoRouter(listening.port()));
        let mut options = SearchOptions::default();
        options.bind_addr = (sole.unwrap_or(Ipv4Addr::UNSPECIFIED), 0).into();
        options.timeout = Some(SEARCH_TIME);
        let gateway = igd_next::search_gateway(options)
            .inspect_err(|cause| debug!("no router: {cause}"))
            .map_err(|_| missing.clone())?;
        let ip = sole.or_else(|| address_facing(gateway.addr.ip())).ok_or(missing)?;
        Ok(Self { gateway, inside: (ip, listening.port()).into(), granted: None })
    }

    /// Makes or renews the mapping, and gives its outside address.
    pub(crate) fn forward(&mut self, lease: Duration) -> Result<SocketAddr, LanError> {
        let ip = match self.gateway.get_external_ip() {
            Ok(ip) if is_public(ip) => ip,
            Err(igd_next::GetExternalIpError::RequestError(
                igd_next::RequestError::InvalidResponse(_),
            ))
            | Ok(_) => return Err(LanError::NoPublicAddress),
            Err(why) => return Err(self.refusal(why)),
        };
        // The same port each time keeps the invite the same.
        let port = self.granted.unwrap_or(self.inside.port());
        let mut seconds = lease.as_secs().clamp(1, u32::MAX.into()) as u32;
        let add = |seconds| self.gateway.add_port(UDP, port, self.inside, seconds, DESCRIPTION);
        let mut added = add(seconds);
        if let Err(AddPortError::OnlyPermanentLeasesSupported) = added {
            seconds = 0;
            added = add(seconds);
        }
        let port = match added {
            Ok(()) => port,
            Err(AddPortError::PortInUse) => {
                let any = self.gateway.add_any_port(UDP, self.inside, seconds, DESCRIPTION);
                any.map_err(|why| self.refusal(why))?
            }
            Err(why) => return Err(self.refusal(why)),
        };
        self.granted = Some(port);
        Ok((ip, port).into())
    }

    pub(crate) fn release(self) {
        let Some(port) = self.granted else { return };
        match self.gateway.remove_port(UDP, port) {
            Ok(()) => info!(port, "the router has closed the port"),
            Err(why) => warn!(port, "the router has not closed the port: {why}"),
        }
    }

    fn refusal(&self, why: impl ToString) -> LanError {
        // The words may be the router's own.
        let why = myriad_protocol::control::Text::lossy(why.to_string().trim_end_matches('.'));
        LanError::Refused { port: self.inside.port(), why: why.to_string() }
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
fn is_public(ip: IpAddr) -> bool {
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

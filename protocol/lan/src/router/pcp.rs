//! PCP, and NAT-PMP for a router that knows only that.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use crab_nat::{
    InternetProtocol, PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig, natpmp,
};
use tokio::runtime::{Builder, Runtime};

use super::{Gateway, Port, Protocol, lease_seconds};

const PATIENCE: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(250),
    max_retries: 2,
    max_retry_timeout: None,
};

pub(super) struct Pcp {
    router: Ipv4Addr,
    own: Ipv4Addr,
    /// A PCP router renews a mapping only for whoever knows its nonce.
    mappings: BTreeMap<Protocol, PortMapping>,
    runtime: Runtime,
}

impl Pcp {
    pub(super) fn find(sole: Option<Ipv4Addr>) -> Option<Self> {
        let interface = netdev::get_default_interface().ok()?;
        let router = *interface.gateway?.ipv4.first()?;
        let own = interface.ipv4.iter().find(|net| net.contains(&router))?.addr();
        let runtime = Builder::new_current_thread().enable_all().build().ok()?;
        // A router that knows only PCP answers this too, by saying so.
        let answer = runtime.block_on(natpmp::external_address(router.into(), Some(PATIENCE)));
        let is_silent =
            matches!(answer, Err(natpmp::Failure::Timeout | natpmp::Failure::Socket(_)));
        // Either protocol forwards to the address that asks.
        let is_ours = sole.is_none_or(|sole| sole == own);
        (is_ours && !is_silent).then(|| Self { router, own, mappings: BTreeMap::new(), runtime })
    }

    async fn map(
        &self,
        port: Port,
        lease: Duration,
    ) -> Result<PortMapping, crab_nat::MappingFailure> {
        if let Some(mut mapping) = self.mappings.get(&port.protocol).cloned() {
            return mapping.renew().await.map(|()| mapping);
        }
        let protocol = match port.protocol {
            Protocol::Udp => InternetProtocol::Udp,
            Protocol::Tcp => InternetProtocol::Tcp,
        };
        let options = PortMappingOptions {
            external_port: port.outside.try_into().ok(),
            lifetime_seconds: Some(lease_seconds(lease)),
            timeout_config: Some(PATIENCE),
        };
        let inside = port.inside.try_into().expect("a bound socket has a port");
        PortMapping::new(self.router.into(), self.own.into(), protocol, inside, options).await
    }
}

impl Gateway for Pcp {
    fn open(&mut self, port: Port, lease: Duration) -> Result<SocketAddrV4, String> {
        let mapping =
            self.runtime.block_on(self.map(port, lease)).map_err(|why| why.to_string())?;
        let ip = match mapping.mapping_type() {
            PortMappingType::Pcp { external_ip, .. } => match external_ip.to_canonical() {
                IpAddr::V4(ip) => ip,
                IpAddr::V6(_) => Ipv4Addr::UNSPECIFIED,
            },
            PortMappingType::NatPmp => {
                let asking = natpmp::external_address(self.router.into(), Some(PATIENCE));
                self.runtime.block_on(asking).map_err(|why| why.to_string())?
            }
        };
        let outside = SocketAddrV4::new(ip, mapping.external_port().get());
        self.mappings.insert(port.protocol, mapping);
        Ok(outside)
    }

    fn close(&mut self, port: Port) -> Result<(), String> {
        let Some(mapping) = self.mappings.remove(&port.protocol) else { return Ok(()) };
        self.runtime.block_on(mapping.try_drop()).map_err(|(why, _)| why.to_string())
    }

    fn address(&mut self) -> Option<Ipv4Addr> {
        None
    }
}

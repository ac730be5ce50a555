//! The addresses at which others can reach a socket.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

pub fn local_address(bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, bound.port()).into() } else { bound }
}

/// The best guess at where friends can reach `bound`.
pub fn public_address(bound: SocketAddr) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    if let Some(ip) = default_route() {
        return (ip, bound.port()).into();
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let working = interfaces.iter().filter(|interface| interface.is_oper_up());
    let best = best_address(
        working.map(|interface| (interface.name.as_str(), interface.ip())),
        bound.is_ipv6(),
    );
    best.map_or(local_address(bound), |ip| (ip, bound.port()).into())
}

/// This computer's address on the way to the internet. Connecting a UDP socket sends nothing.
fn default_route() -> Option<IpAddr> {
    const ANYWHERE: (Ipv4Addr, u16) = (Ipv4Addr::new(198, 51, 100, 1), 9);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(ANYWHERE).ok()?;
    Some(socket.local_addr().ok()?.ip()).filter(|ip| !ip.is_loopback() && !ip.is_unspecified())
}

/// For a network with no way out. Prefers a real interface to a container's bridge, and IPv4, which every friend has.
fn best_address<'a>(
    interfaces: impl Iterator<Item = (&'a str, IpAddr)>,
    ipv6: bool,
) -> Option<IpAddr> {
    let reachable = |ip: &IpAddr| match ip {
        IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local(),
        IpAddr::V6(ip) => ipv6 && !ip.is_loopback() && !ip.is_unicast_link_local(),
    };
    let is_virtual = |name: &str| {
        ["docker", "br-", "veth", "virbr", "podman", "cni", "vmnet", "vboxnet", "vEthernet"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    let candidates = interfaces.filter(|(_, ip)| reachable(ip));
    candidates.min_by_key(|(name, ip)| (is_virtual(name), ip.is_ipv6())).map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_invite_names_the_address_that_friends_can_reach() {
        let best = |interfaces: &[(&'static str, &str)], ipv6| {
            let parsed = interfaces.iter().map(|&(name, ip)| (name, ip.parse().unwrap()));
            best_address(parsed, ipv6).map(|ip| ip.to_string())
        };
        let all = [
            ("lo", "127.0.0.1"),
            ("eth0", "fe80::1"),
            ("eth0", "2001:db8::1"),
            ("docker0", "172.17.0.1"),
            ("wlan0", "192.168.1.7"),
        ];
        assert_eq!(best(&all, true).as_deref(), Some("192.168.1.7"));
        assert_eq!(best(&all[..4], true).as_deref(), Some("2001:db8::1"));
        assert_eq!(best(&all[..3], false), None);
    }
}

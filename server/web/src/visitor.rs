//! Who is behind a request, believing only the proxies that the operator has named.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::Arc;

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use ipnet::IpNet;

/// An address, or a network such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proxy(IpNet);

impl FromStr for Proxy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| "expected an IP address or a network, such as 10.0.0.0/8")
    }
}

#[derive(Clone, Debug, Default)]
pub struct Proxies(Arc<[Proxy]>);

/// Every request has one as an extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visitor {
    pub address: SocketAddr,
    /// Whether a named proxy says that the visitor used HTTPS.
    pub is_secure: bool,
    /// Whether another site's page has made the request in the visitor's browser.
    pub is_cross_site: bool,
}

impl Proxies {
    pub fn new(proxies: &[Proxy]) -> Self {
        Self(proxies.into())
    }

    pub(crate) fn has(&self, ip: IpAddr) -> bool {
        self.0.iter().any(|proxy| proxy.0.contains(&ip.to_canonical()))
    }

    pub(crate) fn visitor(&self, peer: SocketAddr, headers: &HeaderMap) -> Visitor {
        let text = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
        let lists = headers.get_all("x-forwarded-for").iter().rev();
        let hops = lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
        // Each proxy appends whom it saw. Whatever stands before the first stranger is their own word.
        let mut ip = peer.ip();
        for hop in hops.map_while(parse_hop) {
            ip = if self.has(ip) { hop } else { break };
        }
        let is_forwarded = self.has(peer.ip());
        // A proxy may have changed the host, and a page cannot send this header.
        let has_own_host = !is_forwarded && !headers.contains_key("x-forwarded-for");
        let origin = text(ORIGIN.as_str()).map(|url| url.split_once("://").map(|(_, host)| host));
        Visitor {
            address: (ip.to_canonical(), peer.port()).into(),
            is_secure: is_forwarded && text("x-forwarded-proto") == Some("https"),
            is_cross_site: text("sec-fetch-site") == Some("cross-site")
                || has_own_host && origin.is_some_and(|it| it != text(HOST.as_str())),
        }
    }
}

fn parse_hop(hop: &str) -> Option<IpAddr> {
    hop.trim().parse().or_else(|_| hop.trim().parse().map(|it: SocketAddr| it.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visitor(peer: &str, headers: &[(&'static str, &str)]) -> Visitor {
        let proxies = Proxies::new(&["10.0.0.0/8".parse().unwrap(), "::1".parse().unwrap()]);
        let headers = headers.iter().map(|(name, it)| (name.parse().unwrap(), it.parse().unwrap()));
        proxies.visitor((peer.parse::<IpAddr>().unwrap(), 1).into(), &headers.collect())
    }

    #[test]
    fn only_a_named_proxy_is_believed() {
        for (peer, said, believed) in [
            ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
            ("::ffff:10.0.0.1", "198.51.100.1", "198.51.100.1"),
            ("::1", "203.0.113.9, 198.51.100.1:99, 10.0.0.2", "198.51.100.1"),
            ("10.0.0.1", "203.0.113.9, nonsense", "10.0.0.1"),
        ] {
            let seen = visitor(peer, &[("x-forwarded-for", said)]).address.ip();
            assert_eq!(seen.to_string(), believed, "{peer} says {said}");
        }
        let is_secure = |peer| visitor(peer, &[("x-forwarded-proto", "https")]).is_secure;
        assert_eq!(["::1", "192.0.2.1"].map(is_secure), [true, false]);
    }

    #[test]
    fn another_sites_page_is_noticed() {
        let from = |origin| visitor("192.0.2.1", &[("host", "a:1"), ("origin", origin)]);
        let origins = ["http://a:1", "https://b", "null"];
        assert_eq!(origins.map(|it| from(it).is_cross_site), [false, true, true]);
        assert!(!visitor("192.0.2.1", &[("host", "a:1")]).is_cross_site);
        let proxied = |site| visitor("::1", &[("origin", "https://a"), ("sec-fetch-site", site)]);
        assert_eq!(
            ["same-origin", "cross-site"].map(|it| proxied(it).is_cross_site),
            [false, true]
        );
    }
}

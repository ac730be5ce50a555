//! UPnP's Internet Gateway Device.
//!
//! `igd-next` would do, but it takes a router's first WAN service even if that is down, and sends
//! its requests to any `http_proxy`.

pub mod documents;

use std::io::Read;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket};
use std::time::{Duration, Instant};

use attohttpc::{Method, ProxySettings, RequestBuilder};
use tracing::debug;

use self::documents::{Leaves, location, split_url};
use super::{Gateway, Port, Protocol, lease_seconds};

const SSDP: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(239, 255, 255, 250), 1900);
const SEARCH_TIME: Duration = Duration::from_secs(5);
const REQUEST_TIME: Duration = Duration::from_secs(5);
const MOST_BYTES: u64 = 256 << 10;
/// Error codes.
const PORT_TAKEN: &str = "718";
const ONLY_PERMANENT_LEASES: &str = "725";
/// How many ports are tried, from the wanted one up.
const MOST_PORTS: u16 = 16;

/// One of a router's WAN services.
pub(super) struct Upnp {
    service: &'static str,
    url: String,
    own: Ipv4Addr,
    /// As last heard.
    outside: Ipv4Addr,
}

impl Upnp {
    pub(super) fn find(sole: Option<Ipv4Addr>) -> Option<Self> {
        let socket = UdpSocket::bind((sole.unwrap_or(Ipv4Addr::UNSPECIFIED), 0)).ok()?;
        for version in [1, 2] {
            let search = format!(
                "M-SEARCH * HTTP/1.1\r\nHost: {SSDP}\r\nMan: \"ssdp:discover\"\r\nMX: 2\r\n\
                 ST: urn:schemas-upnp-org:device:InternetGatewayDevice:{version}\r\n\r\n"
            );
            socket.send_to(search.as_bytes(), SSDP).ok()?;
        }
        let (end, mut packet) = (Instant::now() + SEARCH_TIME, [0; 1500]);
        loop {
            socket.set_read_timeout(Some(end.checked_duration_since(Instant::now())?)).ok()?;
            let (length, from) = socket.recv_from(&mut packet).ok()?;
            let answer = String::from_utf8_lossy(&packet[..length]);
            match location(&answer).and_then(|url| Self::described_at(url, from.ip(), sole)) {
                Some(upnp) => return Some(upnp),
                None => debug!("{from} is no router that forwards ports"),
            }
        }
    }

    /// A DSL router has a service for each way to connect, and only one of them is in use.
    fn described_at(url: &str, router: IpAddr, sole: Option<Ipv4Addr>) -> Option<Self> {
        let (origin, _) = split_url(url, router)?;
        let own = sole.or_else(|| address_facing(origin))?;
        let description = exchange(RequestBuilder::try_new(Method::GET, url).ok()?, "").ok()?;
        let outside = Ipv4Addr::UNSPECIFIED;
        let services = description.services(origin);
        services.map(|(service, url)| Self { service, url, own, outside }).min_by_key(|it| {
            let status = it.call("GetStatusInfo", &[]).ok();
            match status.as_ref().and_then(|it| it.get("NewConnectionStatus")) {
                Some("Connected") => 0,
                None => 1,
                Some(_) => 2,
            }
        })
    }

    /// An error begins with its code, if the router gave one.
    fn call(&self, action: &str, arguments: &[(&str, &str)]) -> Result<Leaves, String> {
        let Self { service, url, .. } = self;
        let arguments =
            arguments.iter().map(|(name, value)| format!("<New{name}>{value}</New{name}>"));
        let body = format!(
            "<?xml version=\"1.0\"?><s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\" \
             s:encodingStyle=\"http://schemas.xmlsoap.org/soap/encoding/\"><s:Body>\
             <u:{action} xmlns:u=\"{service}\">{}</u:{action}></s:Body></s:Envelope>",
            String::from_iter(arguments)
        );
        let request = (RequestBuilder::try_new(Method::POST, url)
            .map_err(|why| why.to_string())?)
        .header("Content-Type", "text/xml; charset=\"utf-8\"")
        .header("SOAPAction", format!("\"{service}#{action}\""));
        exchange(request, &body)
    }

    fn add(&self, port: Port, seconds: u32) -> Result<Leaves, String> {
        let arguments = [
            ("RemoteHost", ""),
            ("ExternalPort", &port.outside.to_string()),
            ("Protocol", name_of(port.protocol)),
            ("InternalPort", &port.inside.to_string()),
            ("InternalClient", &self.own.to_string()),
            ("Enabled", "1"),
            ("PortMappingDescription", "Myriad"),
            ("LeaseDuration", &seconds.to_string()),
        ];
        match self.call("AddPortMapping", &arguments) {
            Err(why) if why.starts_with(ONLY_PERMANENT_LEASES) && seconds > 0 => self.add(port, 0),
            answer => answer,
        }
    }
}

impl Gateway for Upnp {
    fn open(&mut self, port: Port, lease: Duration) -> Result<SocketAddrV4, String> {
        for outside in (port.outside..=u16::MAX).take(MOST_PORTS.into()) {
            match self.add(Port { outside, ..port }, lease_seconds(lease)) {
                Err(why) if why.starts_with(PORT_TAKEN) => {}
                answer => return answer.map(|_| SocketAddrV4::new(self.outside, outside)),
            }
        }
        Err("other computers have that port and the next ones".into())
    }

    fn close(&mut self, port: Port) -> Result<(), String> {
        let (number, protocol) = (port.outside.to_string(), name_of(port.protocol));
        let arguments = [("RemoteHost", ""), ("ExternalPort", &number), ("Protocol", protocol)];
        self.call("DeletePortMapping", &arguments).map(drop)
    }

    /// A router with no public address may give an error, or an empty one.
    fn address(&mut self) -> Option<Ipv4Addr> {
        let answer = self.call("GetExternalIPAddress", &[]).ok();
        let ip = answer.and_then(|it| it.get("NewExternalIPAddress")?.parse().ok());
        self.outside = ip.unwrap_or(Ipv4Addr::UNSPECIFIED);
        Some(self.outside)
    }
}

fn exchange(request: RequestBuilder, body: &str) -> Result<Leaves, String> {
    let request = request.proxy_settings(ProxySettings::builder().build()).follow_redirects(false);
    let request = request.connect_timeout(REQUEST_TIME).timeout(REQUEST_TIME).text(body);
    let (status, _, reader) = request.send().map_err(|why| why.to_string())?.split();
    let mut xml = Vec::new();
    reader.take(MOST_BYTES).read_to_end(&mut xml).map_err(|why| why.to_string())?;
    let leaves = Leaves::of(&xml);
    match leaves.get("errorCode") {
        Some(code) => Err(format!("{code} {}", leaves.get("errorDescription").unwrap_or_default())),
        None if status.is_success() => Ok(leaves),
        None => Err(format!("HTTP {status}")),
    }
}

/// Connecting a UDP socket sends nothing.
fn address_facing(router: SocketAddr) -> Option<Ipv4Addr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(router).ok()?;
    match socket.local_addr().ok()?.ip() {
        IpAddr::V4(ip) => Some(ip),
        IpAddr::V6(_) => None,
    }
}

fn name_of(protocol: Protocol) -> &'static str {
    match protocol {
        Protocol::Udp => "UDP",
        Protocol::Tcp => "TCP",
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::TcpListener;

    use super::documents::SERVICES;
    use super::*;

    #[test]
    fn the_service_that_is_connected_is_taken_and_no_other_device_is_asked() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let router = listener.local_addr().unwrap();
        let service = |kind, url| {
            format!(
                "<service><serviceType>{kind}</serviceType><controlURL>{url}</controlURL></service>"
            )
        };
        let status = |it| format!("<NewConnectionStatus>{it}</NewConnectionStatus>");
        let description = service(SERVICES[0], "/ip") + &service(SERVICES[2], "ppp?a&amp;b");
        std::thread::spawn(move || {
            for body in [description, status("Unconfigured"), status("Connected")] {
                let (mut stream, _) = listener.accept().unwrap();
                write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len())
                    .unwrap();
                std::io::copy(&mut stream, &mut std::io::sink()).ok();
            }
        });
        let url = format!("http://{router}/root.xml");

        assert!(Upnp::described_at(&url, Ipv4Addr::new(127, 0, 0, 2).into(), None).is_none());
        let found = Upnp::described_at(&url, router.ip(), None).unwrap();
        assert_eq!((found.service, found.url), (SERVICES[2], format!("http://{router}/ppp?a&b")));
    }
}

//! UPnP's Internet Gateway Device.
//!
//! `igd-next` would do, but it takes a router's first WAN service even if that is down, and sends
//! its requests to any `http_proxy`.

use std::io::Read;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket};
use std::time::{Duration, Instant};

use attohttpc::{Method, ProxySettings, RequestBuilder};
use quick_xml::events::Event;
use tracing::debug;

use super::{Gateway, Port, Protocol, lease_seconds};

const SSDP: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(239, 255, 255, 250), 1900);
const SEARCH_TIME: Duration = Duration::from_secs(5);
const REQUEST_TIME: Duration = Duration::from_secs(5);
const MOST_BYTES: u64 = 256 << 10;
const MOST_SERVICES: usize = 8;
const SERVICES: [&str; 3] = [
    "urn:schemas-upnp-org:service:WANIPConnection:1",
    "urn:schemas-upnp-org:service:WANIPConnection:2",
    "urn:schemas-upnp-org:service:WANPPPConnection:1",
];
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

/// The elements of a document that hold text, in order, and the end of each `service`.
struct Leaves(Vec<(String, String)>);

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
            let mut headers = answer.lines().filter_map(|line| line.split_once(':'));
            let location = headers.find(|(name, _)| name.eq_ignore_ascii_case("location"));
            match location.and_then(|(_, url)| Self::described_at(url.trim(), from.ip(), sole)) {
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
        let base = description.get("URLBase").and_then(|it| split_url(it, router));
        let services = description.0.split(|(name, _)| name == "service").filter_map(|fields| {
            let fields = Leaves(fields.to_vec());
            let service = SERVICES.into_iter().find(|&it| fields.get("serviceType") == Some(it))?;
            let control = fields.get("controlURL")?;
            let (origin, path) = split_url(control, router)
                .unwrap_or((base.map_or(origin, |it| it.0), control.trim_start_matches('/')));
            let url = format!("http://{origin}/{path}");
            Some(Self { service, url, own, outside: Ipv4Addr::UNSPECIFIED })
        });
        services.take(MOST_SERVICES).min_by_key(|it| {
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

impl Leaves {
    fn of(xml: &[u8]) -> Self {
        let (mut reader, mut leaves, mut text) =
            (quick_xml::Reader::from_reader(xml), Vec::new(), String::new());
        loop {
            match reader.read_event() {
                Ok(Event::Start(_)) => text.clear(),
                Ok(Event::Text(part)) => text += &String::from_utf8_lossy(&part),
                Ok(Event::GeneralRef(name)) if *name == *b"amp" => text.push('&'),
                Ok(Event::End(element)) => {
                    let name = String::from_utf8_lossy(element.local_name().as_ref()).into_owned();
                    leaves.push((name, std::mem::take(&mut text).trim().to_owned()));
                }
                Ok(Event::Eof) | Err(_) => return Self(leaves),
                Ok(_) => {}
            }
        }
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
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

/// `None` unless it leads to the device that has answered, or any could aim us at another.
fn split_url(url: &str, router: IpAddr) -> Option<(SocketAddr, &str)> {
    let rest = url.strip_prefix("http://")?;
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let origin = host.parse().or_else(|_| host.parse().map(|ip| SocketAddr::new(ip, 80))).ok()?;
    (origin.ip() == router).then_some((origin, path))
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

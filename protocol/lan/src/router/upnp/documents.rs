//! Reads what a UPnP device sends. Any device on the network may answer, so none is trusted.

use std::net::{IpAddr, SocketAddr};

use quick_xml::events::Event;

const MOST_SERVICES: usize = 8;
pub(super) const SERVICES: [&str; 3] = [
    "urn:schemas-upnp-org:service:WANIPConnection:1",
    "urn:schemas-upnp-org:service:WANIPConnection:2",
    "urn:schemas-upnp-org:service:WANPPPConnection:1",
];

/// The elements of a document that hold text, in order, and the end of each `service`.
pub struct Leaves(Vec<(String, String)>);

impl Leaves {
    pub fn of(xml: &[u8]) -> Self {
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

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    /// The type and the URL of each WAN service in the description that came from `origin`.
    pub fn services(&self, origin: SocketAddr) -> impl Iterator<Item = (&'static str, String)> {
        let base = self.get("URLBase").and_then(|it| split_url(it, origin.ip()));
        let base = base.map_or(origin, |it| it.0);
        let services = self.0.split(|(name, _)| name == "service").filter_map(move |fields| {
            let fields = Self(fields.to_vec());
            let service = SERVICES.into_iter().find(|&it| fields.get("serviceType") == Some(it))?;
            let control = fields.get("controlURL")?;
            let (origin, path) =
                split_url(control, origin.ip()).unwrap_or((base, control.trim_start_matches('/')));
            Some((service, format!("http://{origin}/{path}")))
        });
        services.take(MOST_SERVICES)
    }
}

/// Where an answer to a search says that the device's description is.
pub fn location(answer: &str) -> Option<&str> {
    let mut headers = answer.lines().filter_map(|line| line.split_once(':'));
    headers.find(|(name, _)| name.eq_ignore_ascii_case("location")).map(|(_, url)| url.trim())
}

/// `None` unless it leads to the device that has answered, or any could aim us at another.
pub fn split_url(url: &str, router: IpAddr) -> Option<(SocketAddr, &str)> {
    let rest = url.strip_prefix("http://")?;
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let origin = host.parse().or_else(|_| host.parse().map(|ip| SocketAddr::new(ip, 80))).ok()?;
    (origin.ip() == router).then_some((origin, path))
}

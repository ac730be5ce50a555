//! What a UPnP device sends: its answer to a search, or a document.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use myriad_lan::upnp::{Leaves, location, split_url};

use crate::Subject;

pub const SUBJECT: Subject = Subject { name: "routers", examples, exercise };

const ROUTER: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));

fn exercise(input: &[u8]) -> bool {
    let answer = String::from_utf8_lossy(input);
    let described = location(&answer).filter(|url| split_url(url, ROUTER).is_some());
    let document = Leaves::of(input);
    let services = document.services(SocketAddr::new(ROUTER, 5000)).map(|(_, url)| url);
    let urls = Vec::from_iter(services.chain(described.map(String::from)));
    for url in &urls {
        let authority = url.split('/').nth(2).unwrap();
        let port = authority.strip_prefix("192.0.2.1").expect("it leads to another device");
        assert!(port.is_empty() || port.strip_prefix(':').unwrap().parse::<u16>().is_ok(), "{url}");
    }
    !urls.is_empty()
}

fn examples() -> Vec<Vec<u8>> {
    let description = r#"<?xml version="1.0"?><root><URLBase>http://192.0.2.1:80/</URLBase>
        <service><serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType>
        <controlURL>/ctl?a&amp;b</controlURL></service></root>"#;
    let answer = "HTTP/1.1 200 OK\r\nLOCATION: http://192.0.2.1:5000/root.xml\r\n\r\n";
    [description, answer].map(Vec::from).into()
}

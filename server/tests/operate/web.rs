//! The page that a server serves, and the way in through its WebSocket.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use myriad_protocol::control::{Invite, Reason};
use myriad_test_kit::client::{options, poll_until};
use myriad_test_kit::http;
use myriad_test_kit::patience::wait_for;
use myriad_test_kit::process::{Printed, Process};
use myriad_test_kit::session::{JoinError, Link, Network, Session, Way, Ways};
use tempfile::{TempDir, tempdir};

use crate::harness::myriad;

struct Site {
    invite: Invite,
    stdout: Printed,
    process: Process,
    _data: TempDir,
}

fn serve(flags: &str) -> Site {
    let (data, mut serve) = (tempdir().unwrap(), myriad(&format!("serve --threads 1 {flags}")));
    serve.arg("--data-dir").arg(data.path()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = Process::spawn(&mut serve);
    let stdout = process.lines();
    Site { invite: stdout.line().unwrap().parse().unwrap(), stdout, process, _data: data }
}

impl Site {
    fn link(&self) -> Invite {
        Invite::exact(self.stdout.line().unwrap().strip_prefix("link: ").unwrap()).unwrap()
    }
}

fn page_address(link: &Invite) -> String {
    link.socket_address().unwrap().to_string()
}

fn join(link: &Invite, ways: Ways) -> Session {
    let mut session = Network::background().unwrap().with_ways(ways).join(options(link, "Ada"));
    poll_until(&mut session, |it| *it.link() != Link::Connecting);
    session
}

#[test]
fn the_link_follows_the_invite_and_lets_a_client_in_either_way() {
    let mut server = serve("--listen 127.0.0.1:0 --autostart");
    let link = server.link();
    assert_eq!((link.token(), link.host()), (server.invite.token(), "127.0.0.1"));

    let mut browser = join(&link, Ways::WebSocket);
    poll_until(&mut browser, |it| it.replica().ship_count() > 0);
    assert_eq!(browser.way(), Some(Way::WebSocket));
    let stranger = join(&link.with_token(None), Ways::WebSocket);
    assert!(
        matches!(stranger.link(), Link::Closed(JoinError::Refused(why)) if why.is(Reason::SecretNeeded))
    );
    if link.port() == server.invite.port() {
        assert_eq!(join(&link, Ways::Udp).way(), Some(Way::Direct));
    }

    server.process.kill().unwrap();
    poll_until(&mut browser, |it| {
        matches!(it.link(), Link::Reconnecting(JoinError::Unreachable { .. }))
    });
}

#[test]
fn a_busy_tcp_port_moves_the_page_and_not_the_game() {
    let (_taken, server) = wait_for("a port whose UDP twin is free", || {
        let taken = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = taken.local_addr().unwrap();
        std::net::UdpSocket::bind(address).ok()?;
        Some((taken, serve(&format!("--listen {address}"))))
    });
    let link = server.link();
    assert_ne!(link.port(), server.invite.port());
    assert_eq!(join(&link, Ways::Any).way(), Some(Way::WebSocket));
}

#[cfg(unix)]
#[test]
fn without_the_web_there_is_no_link() {
    let server = serve("--listen 127.0.0.1:0 --no-web");
    assert_eq!(*join(&server.invite, Ways::Any).link(), Link::Joined);
    server.process.signal("TERM");
    assert!(server.stdout.line().unwrap().starts_with("feed: "));
    assert_eq!(server.stdout.line(), None);
}

#[test]
fn the_pages_files_are_served_guarded_and_packed_and_no_others() {
    let page = tempdir().unwrap();
    fs::create_dir(page.path().join("assets")).unwrap();
    for (name, text) in [
        ("play.html", "page"),
        ("assets/a.js", "plain"),
        ("assets/a.js.gz", "packed"),
        ("secret", ""),
    ] {
        fs::write(page.path().join(name), text).unwrap();
    }
    let server = serve(&format!("--listen 127.0.0.1:0 --page-dir {}", page.path().display()));
    let address = page_address(&server.link());

    let document = http::get(&address, "/?watch", &[]);
    assert_eq!((&*document.body, document.header("cache-control")), ("page", Some("no-cache")));
    assert_eq!(document.header("referrer-policy"), Some("no-referrer"));
    assert!(document.header("content-security-policy").unwrap().starts_with("default-src 'none'"));
    assert_eq!(http::get(&address, "/assets/a.js", &[]).body, "plain");
    let packed = http::get(&address, "/assets/a.js", &["Accept-Encoding: br, gzip"]);
    assert_eq!((&*packed.body, packed.header("content-encoding")), ("packed", Some("gzip")));
    for path in
        ["/secret", "/assets/../secret", "/assets/..%2fsecret", "/assets/..", "/assets/b.js"]
    {
        assert_eq!(http::get(&address, path, &[]).status, 404, "{path}");
    }
}

#[test]
fn another_sites_page_cannot_join_an_open_server() {
    let server = serve("--listen 127.0.0.1:0 --open");
    let address = page_address(&server.link());
    let status = |origin: &str| {
        let (mut stream, mut status) = (TcpStream::connect(&address).unwrap(), [0; 12]);
        let upgrade = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        let head = format!(
            "GET /socket HTTP/1.1\r\nHost: {address}\r\nOrigin: {origin}\r\n{upgrade}\r\n\r\n"
        );
        stream.write_all(head.as_bytes()).unwrap();
        stream.read_exact(&mut status).unwrap();
        String::from_utf8_lossy(&status[9..]).into_owned()
    };
    assert_eq!([&format!("http://{address}"), "https://a.example"].map(status), ["101", "403"]);
}

#[test]
fn an_address_has_only_so_many_guests_and_connections_whichever_way_they_come() {
    let server = serve("--listen 127.0.0.1:0 --max-per-address 2");
    let link = server.link();
    let guests = [join(&server.invite, Ways::Any), join(&link, Ways::WebSocket)];
    assert!(guests.iter().all(|it| *it.link() == Link::Joined));
    assert!(matches!(join(&link, Ways::WebSocket).link(), Link::Closed(JoinError::Busy { .. })));

    let connect = || TcpStream::connect(page_address(&link)).unwrap();
    let silent: Vec<_> = (0..16).map(|_| connect()).collect();
    let mut one_more = connect();
    one_more.write_all(b"GET / HTTP/1.0\r\n\r\n").ok();
    assert_eq!(one_more.read(&mut [0]).unwrap_or(0), 0);
    drop(silent);
}

//! A certificate from a real ACME server, Let's Encrypt's pebble.

use std::fs;
use std::net::TcpStream;
use std::process::{Command, Stdio};

use myriad_protocol::control::{Invite, Site};
use myriad_test_kit::patience::wait_for;
use myriad_test_kit::process::{Process, isolated, succeeds};
use myriad_test_kit::{http, namespace};
use serde_json::json;

use crate::harness::{HUB, QUIET, Service, program};
use crate::pem::Authority;

const WIRING: &str = "
    ip link set lo up
    echo '127.0.0.1 localhost hub.test' > /run/hosts
    mount --bind /run/hosts /etc/hosts
";
/// What the system trusts, in this test.
const TRUSTED: &str = "/run/trusted.pem";

fn start_pebble() -> Process {
    assert!(fs::exists("/usr/bin/pebble").unwrap(), "NOT TESTED: scripts/check installs pebble");
    let authority = Authority::new();
    let (certificate, key) = authority.issue("localhost");
    let config = json!({ "pebble": {
        "listenAddress": "127.0.0.1:14000",
        "managementListenAddress": "127.0.0.1:15000",
        "certificate": "/run/pebble.crt",
        "privateKey": "/run/pebble.key",
        "httpPort": 80,
        "tlsPort": 443,
    }});
    for (file, text) in [
        (TRUSTED, authority.certificate()),
        ("/run/pebble.crt", certificate),
        ("/run/pebble.key", key),
        ("/run/pebble.json", config.to_string()),
    ] {
        fs::write(file, text).unwrap();
    }
    let mut pebble = isolated("/usr/bin/pebble", "-config /run/pebble.json");
    let pebble = Process::spawn(pebble.env("PEBBLE_VA_NOSLEEP", "1").stdout(Stdio::null()));
    wait_for("pebble", || TcpStream::connect("127.0.0.1:15000").ok());
    pebble
}

fn trusting(program: &str, args: &str) -> Command {
    let mut command = isolated(program, args);
    command.env("SSL_CERT_FILE", TRUSTED);
    command
}

#[test]
fn the_hub_gets_a_certificate_and_keeps_it_and_everybody_checks_it() {
    namespace::isolate(WIRING, || {
        let pebble = start_pebble();
        let flags =
            format!("serve --domain hub.test --acme-directory https://localhost:14000/dir {QUIET}");
        let mut hub = Service::start(&mut trusting(HUB, &flags));
        assert_eq!(hub.printed::<Site>("hub: ").to_string(), "https://hub.test/");
        wait_for("a certificate", || {
            assert!(hub.log().matches("no new certificate").count() < 4, "{}", hub.log());
            hub.log().contains("got a new certificate").then_some(())
        });

        let server = program("myriad-server");
        let wary = trusting(&server, "ping https://hub.test/aaaaaaaaaaaaaaaa").output().unwrap();
        assert!(String::from_utf8_lossy(&wary.stderr).contains("UnknownIssuer"), "{wary:?}");

        let root = succeeds(&mut trusting("/usr/bin/curl", "-sS https://localhost:15000/roots/0"));
        fs::write(TRUSTED, root).unwrap();
        let host =
            Service::start(&mut trusting(&server, "serve --listen 127.0.0.1:0 --hub hub.test"));
        let link: Invite = host.printed("hub link: ");
        assert!(link.to_string().starts_with("https://hub.test/"));
        succeeds(&mut trusting(&server, &format!("ping {link}")));
        let redirect = http::get("127.0.0.1:80", "/room?watch", &[]);
        assert_eq!(redirect.header("location"), Some("https://hub.test/room?watch"));

        drop(pebble);
        hub.restart("TERM", &mut trusting(HUB, &flags));
        let ping = || trusting(&server, &format!("ping {link}")).output().unwrap();
        wait_for("the room", || ping().status.success().then_some(()));
    });
}

//! Behind Debian's nginx, with the site file that `deploy/` offers. No UDP gets past it.

use std::fs;
use std::net::TcpStream;

use myriad_protocol::control::{Invite, Site};
use myriad_test_kit::patience::wait_for;
use myriad_test_kit::process::{Process, isolated};
use myriad_test_kit::session::{Way, Ways};
use myriad_test_kit::{http, namespace};

use crate::harness::{HUB, QUIET, Service, join, link_in, play, program, start_match, try_join};

const SITE: &str = include_str!("../../../../deploy/nginx.conf");
/// Visitors come from the second address.
const WIRING: &str = "
    ip link set lo up
    ip addr add 192.0.2.1/32 dev lo
    mount -t tmpfs tmpfs /var/lib/nginx
";

/// It passes port 80 on to 127.0.0.1:7480.
fn start_nginx() -> Process {
    assert!(fs::exists("/usr/sbin/nginx").unwrap(), "NOT TESTED: scripts/check installs nginx");
    let config = format!(
        "daemon off; master_process off; user root; pid /run/nginx.pid; events {{}}
         http {{ access_log /run/access.log; {SITE} }}"
    );
    fs::write("/run/nginx.conf", config).unwrap();
    let nginx = Process::spawn(&mut isolated("/usr/sbin/nginx", "-e stderr -c /run/nginx.conf"));
    wait_for("nginx", || TcpStream::connect("192.0.2.1:80").ok());
    nginx
}

fn play_through_websockets(link: &Invite) {
    let mut players = ["Ada", "Bo"].map(|name| join(link, name, Ways::Any));
    assert_eq!(players.each_ref().map(|it| it.way()), [Some(Way::WebSocket); 2]);
    start_match(&mut players);
    play(&mut players);
}

#[test]
fn a_server_is_played_on_and_sees_its_guests_own_addresses() {
    namespace::isolate(WIRING, || {
        let _nginx = start_nginx();
        let flags =
            "serve --listen 127.0.0.1:7480 --public-url http://192.0.2.1 --trusted-proxy 127.0.0.1";
        let server = Service::start(&mut isolated(&program("myriad-server"), flags));
        let link: Invite = server.printed("link: ");

        play_through_websockets(&link);
        let _refused = try_join(&link.with_token(None), "Eve", Ways::WebSocket);
        wait_for("the log", || {
            server.log().contains("refused a join address=192.0.2.1:").then_some(())
        });
    });
}

#[test]
fn a_hub_relays_for_a_host_and_its_guests_and_names_the_proxy_in_links() {
    namespace::isolate(WIRING, || {
        let _nginx = start_nginx();
        let flags = format!("serve --listen 127.0.0.1:7480 --trusted-proxy 127.0.0.1 {QUIET}");
        let hub = Service::start(&mut isolated(HUB, &flags));
        hub.printed::<Site>("hub: ");
        let flags = "serve --listen 127.0.0.1:0 --hub http://192.0.2.1";
        let host = Service::start(&mut isolated(&program("myriad-server"), flags));

        play_through_websockets(&host.printed("hub link: "));
        assert!(hub.log().contains("address=192.0.2.1"), "{}", hub.log());
        let created = http::post("192.0.2.1:80", "/api/rooms", &[], "{}");
        let link = link_in(&serde_json::from_str(&created.body).unwrap());
        assert!(link.to_string().starts_with("http://192.0.2.1/"), "{link}");
    });
}

//! Port mapping, against miniupnpd on a router that really forwards.

use std::fs;
use std::net::{SocketAddr, UdpSocket};
use std::process::Command;
use std::time::Duration;

use myriad_lan::{Forwarding, LanError, Outside, PortMapping};
use myriad_protocol::control::Invite;
use myriad_test_kit::patience::wait_for;
use myriad_test_kit::process::{Process, succeeds};

use crate::network::{HomeServer, SERVER, at_home, on};

const FIREWALL: &str = "flush ruleset
table inet filter {
    chain miniupnpd { }
    chain prerouting_miniupnpd { }
    chain postrouting_miniupnpd { }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 100; jump postrouting_miniupnpd; }
}";
const CONFIG: &str = "ext_ifname=wan
listening_ip=lan
http_port=5000
ipv6_disable=yes
secure_mode=yes
lease_file=/run/leases
uuid=00000000-0000-0000-0000-000000000001
allow 1024-65535 192.168.7.0/24 1024-65535
deny 0-65535 0.0.0.0/0 0-65535
";

/// Starts the router's software, with no memory of any mapping. Dropping it switches it off.
fn boot_router() -> Process {
    boot_router_with("enable_upnp=yes")
}

fn boot_router_with(protocols: &str) -> Process {
    let config = format!("{protocols}\n{CONFIG}");
    assert!(
        fs::exists("/usr/sbin/miniupnpd").unwrap(),
        "NOT TESTED: this needs miniupnpd-nftables and nftables; scripts/check installs them"
    );
    for (file, text) in [("firewall", FIREWALL), ("miniupnpd.conf", &config), ("leases", "")] {
        fs::write(format!("/run/{file}"), text).unwrap();
    }
    succeeds(on("router", "nft").args(["-f", "/run/firewall"]));
    let arguments = ["-d", "-f", "/run/miniupnpd.conf", "-P", "/run/miniupnpd.pid"];
    let daemon = Process::spawn(on("router", "miniupnpd").args(arguments));
    let is_listening = || succeeds(on("router", "ss").arg("-lntu")).lines().count() > 1;
    wait_for("miniupnpd", || is_listening().then_some(()));
    daemon
}

fn forwards_to(inside: &str) -> bool {
    succeeds(on("router", "nft").args(["list", "ruleset"])).contains(&format!("to {inside}"))
}

/// When the one mapping ends, by the router's clock. A line is `UDP:PORT:IP:PORT:END:NAME`.
fn lease_end() -> Option<u64> {
    fs::read_to_string("/run/leases").ok()?.split(':').nth(4)?.parse().ok()
}

fn settled(mapping: &PortMapping) -> Forwarding {
    wait_for("the router", || Some(mapping.state()).filter(|state| *state != Forwarding::Asking))
}

fn address(text: &str) -> SocketAddr {
    text.parse().unwrap()
}

fn open_at(game: &str) -> Forwarding {
    Forwarding::Open(Outside { game: address(game), page_port: None })
}

#[test]
fn a_friend_beyond_the_router_gets_in_and_the_port_closes_on_exit() {
    at_home(|| {
        let router = boot_router();
        let unasked = HomeServer::start(Command::new(SERVER), "listen = '7500'");
        let mut behind_a_proxy = Command::new(SERVER);
        behind_a_proxy
            .env("http_proxy", "http://127.0.0.1:9")
            .env_remove("no_proxy")
            .env_remove("NO_PROXY");
        let mut server = HomeServer::start(behind_a_proxy, "upnp = true");
        let line = server.line();
        assert!(line.starts_with("internet invite: myriad://192.0.3.1:7447/#"), "{line}");
        let invite: Invite = line.parse().unwrap();
        assert_eq!(invite.token(), server.invite.token());
        succeeds(on("world", SERVER).args(["ping", &invite.to_string()]));
        assert_eq!(server.line(), format!("internet link: {}", invite.own_page(7447)));
        let page = succeeds(on("world", "curl").args(["-sI", "http://192.0.3.1:7447/"]));
        assert!(page.contains("content-security-policy"), "{page}");
        assert!(forwards_to("192.168.7.2:7447") && !forwards_to("192.168.7.2:7500"));

        server.stop();
        wait_for("the port to close", || (!forwards_to("192.168.7.2:7447")).then_some(()));
        unasked.stop();
        drop(router);
    });
}

#[test]
fn a_mapping_is_renewed_and_comes_back_after_the_router_restarts() {
    at_home(|| {
        let router = boot_router();
        let mapping =
            PortMapping::start(address("[::]:7447"), None, Duration::from_secs(4)).unwrap();
        assert_eq!(settled(&mapping), open_at("192.0.3.1:7447"));
        let first = wait_for("a lease", lease_end);
        wait_for("a renewal", || lease_end().filter(|&end| end > first));

        drop(router);
        let router = boot_router();
        wait_for("the mapping", || forwards_to("192.168.7.2:7447").then_some(()));
        drop(router);
    });
}

#[test]
fn a_port_that_another_computer_has_is_left_to_it() {
    at_home(|| {
        let router = boot_router();
        succeeds(Command::new("ip").args(["addr", "add", "192.168.7.3/24", "dev", "eth0"]));
        let first = PortMapping::start(address("[::]:7447"), None, PortMapping::LEASE).unwrap();
        assert_eq!(settled(&first), open_at("192.0.3.1:7447"));
        // The router tells computers apart by the address that their requests come from.
        let route = ["route", "add", "192.168.7.1", "dev", "eth0", "src", "192.168.7.3"];
        succeeds(Command::new("ip").args(route));
        let second =
            PortMapping::start(address("192.168.7.3:7447"), None, PortMapping::LEASE).unwrap();
        let state = settled(&second);
        assert!(
            matches!(state, Forwarding::Open(outside) if outside.game.port() != 7447),
            "{state:?}"
        );
        assert!(forwards_to("192.168.7.2:7447") && forwards_to("192.168.7.3:7447"));
        drop(router);
    });
}

#[test]
fn a_missing_or_unwilling_router_is_explained() {
    at_home(|| {
        let ask = |listening| {
            settled(&PortMapping::start(address(listening), None, PortMapping::LEASE).unwrap())
        };
        assert_eq!(ask("[::]:7447"), Forwarding::Failed(LanError::NoRouter(7447)));

        let router = boot_router();
        let refused = ask("[::]:999");
        assert!(
            matches!(refused, Forwarding::Failed(LanError::Refused { port: 999, .. })),
            "{refused:?}"
        );

        succeeds(
            on("router", "sh")
                .args(["-ec", "ip addr flush dev wan; ip addr add 10.0.0.2/24 dev wan"]),
        );
        assert_eq!(ask("[::]:7447"), Forwarding::Failed(LanError::NoPublicAddress));
        drop(router);
    });
}

#[test]
fn a_router_without_upnp_is_asked_by_pcp() {
    at_home(|| {
        let router = boot_router_with("enable_upnp=no\nenable_natpmp=yes");
        let mapping =
            PortMapping::start(address("[::]:7447"), Some(7448), PortMapping::LEASE).unwrap();
        let outside = Outside { game: address("192.0.3.1:7447"), page_port: Some(7448) };
        assert_eq!(settled(&mapping), Forwarding::Open(outside));
        assert!(forwards_to("192.168.7.2:7447") && forwards_to("192.168.7.2:7448"));

        drop(mapping);
        wait_for("the port to close", || (!forwards_to("192.168.7.2:7447")).then_some(()));
        drop(router);
    });
}

#[test]
fn a_router_that_knows_no_pcp_is_asked_by_nat_pmp() {
    at_home(|| {
        // miniupnpd cannot be made to forget PCP, so this thread takes the router's address.
        succeeds(Command::new("ip").args(["addr", "add", "192.168.7.1/32", "dev", "lo"]));
        let router = UdpSocket::bind("192.168.7.1:5351").unwrap();
        std::thread::spawn(move || {
            let mut asked = [0; 1100];
            while let Ok((_, from)) = router.recv_from(&mut asked) {
                let (result, fields) = match [asked[0], asked[1]] {
                    [0, 0] => (0, vec![192, 0, 3, 1]),
                    [0, _] => (0, [&asked[4..6], &9000_u16.to_be_bytes(), &asked[8..12]].concat()),
                    _unsupported_version => (1, vec![]),
                };
                let head = [0, 128 + asked[1], 0, result, 0, 0, 0, 1];
                router.send_to(&[&head, &fields[..]].concat(), from).unwrap();
            }
        });

        let mapping = PortMapping::start(address("[::]:7447"), None, PortMapping::LEASE).unwrap();
        let outside = Outside { game: address("192.0.3.1:9000"), page_port: None };
        assert_eq!(settled(&mapping), Forwarding::Open(outside));
    });
}

#[test]
fn the_invite_names_the_interface_with_the_default_route() {
    at_home(|| {
        let rewire = "ip link add wlan0 type veth peer name air netns router
            ip -n router link set air up; ip link set wlan0 up; ip addr add 10.9.0.2/24 dev wlan0
            ip route replace default via 10.9.0.1";
        succeeds(Command::new("sh").args(["-ec", rewire]));
        let server = HomeServer::start(Command::new(SERVER), "");
        assert_eq!(server.invite.address(), "10.9.0.2:7447");
        server.stop();
    });
}

//! Servers on a neighbouring computer, as a Join screen finds them.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

use myriad_lan::{Listing, Search};
use myriad_protocol::control::Invite;
use myriad_test_kit::client::{connect, options};
use myriad_test_kit::patience::wait_for;
use myriad_test_kit::session::Event;
use socket2::{Domain, Socket, Type};

use crate::network::{HomeServer, SERVER, at_home, on};

fn neighbour(name: &str, config: &str) -> HomeServer {
    HomeServer::start(on("router", SERVER), &format!("name = '{name}'\nlisten = '0'\n{config}"))
}

fn find(search: &mut Search, name: &str) -> Option<Listing> {
    search.listings().find(|listing| listing.name.as_str() == name).cloned()
}

fn assert_joins(invite: Option<Invite>) {
    let mut session = connect(options(&invite.expect("no way in"), "Friend"));
    assert_eq!(wait_for("an answer", || session.poll()), Event::Joined { again: false });
}

/// Hears what every computer on the network hears.
fn bystander() -> UdpSocket {
    let socket = Socket::new(Domain::IPV4, Type::DGRAM, None).unwrap();
    socket.set_reuse_address(true).unwrap();
    socket.bind(&SocketAddr::from((Ipv4Addr::UNSPECIFIED, 5353)).into()).unwrap();
    socket.join_multicast_v4(&Ipv4Addr::new(224, 0, 0, 251), &Ipv4Addr::UNSPECIFIED).unwrap();
    socket.set_nonblocking(true).unwrap();
    socket.into()
}

#[test]
fn listed_servers_are_found_and_only_a_shared_invite_is_broadcast() {
    at_home(|| {
        let bystander = bystander();
        let unlisted = neighbour("Unlisted", "lan_share_invite = true");
        let private = neighbour("Private", "lan = true");
        let open = neighbour("Open", "lan = true\nopen = true");
        let shared = neighbour("Café ☕", "lan = true\nlan_share_invite = true");

        let mut search = Search::start().unwrap();
        let [private_listing, open_listing, shared_listing] =
            ["Private", "Open", "Café ☕"].map(|name| wait_for(name, || find(&mut search, name)));
        assert_eq!(search.listings().count(), 3);
        assert_eq!(private_listing.address, ([192, 168, 7, 1], private.invite.port()).into());

        assert_joins(shared_listing.invite(None));
        assert_joins(open_listing.invite(None));
        assert_eq!(private_listing.invite(None), None);
        assert_eq!(private_listing.invite(Some(&shared.invite)), None);
        let outdated = private.invite.via(([192, 168, 7, 99], 1).into());
        assert_joins(private_listing.invite(Some(&outdated)));

        let (mut heard, mut packet) = (String::new(), [0; 9000]);
        while let Ok(length) = bystander.recv(&mut packet) {
            heard += &String::from_utf8_lossy(&packet[..length]);
        }
        let secret_was_heard = |server: &HomeServer| {
            let invite = server.invite.to_string();
            heard.contains(&invite[invite.len() - 16..])
        };
        assert_eq!(
            [&unlisted, &private, &open, &shared].map(secret_was_heard),
            [false, false, false, true]
        );
        assert!(heard.contains("Private") && !heard.contains("Unlisted"));

        private.stop();
        wait_for("the listing to go", || find(&mut search, "Private").is_none().then_some(()));
    });
}

#[test]
fn a_server_on_loopback_refuses_both() {
    at_home(|| {
        for flag in ["--lan", "--upnp"] {
            let arguments = ["serve", "--listen", "127.0.0.1:0", "--data-dir", "/run/data", flag];
            let refusal =
                on("router", "timeout").args(["100", SERVER]).args(arguments).output().unwrap();
            let complaint = String::from_utf8_lossy(&refusal.stderr);
            assert_eq!(refusal.status.code(), Some(2), "{complaint}");
            assert!(complaint.contains("listens only on 127.0.0.1"), "{complaint}");
        }
    });
}

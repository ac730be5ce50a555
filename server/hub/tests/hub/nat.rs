//! A host and its guests in separate homes, none of which has an open port.
//!
//! ```text
//! host   ── router 192.0.2.11 ─┐
//! friend ── router 192.0.2.12 ─┼─ the hub, and the test, at 192.0.2.1
//! mobile ── router 192.0.2.13 ─┘   (this one is symmetric: a new outside port for each peer)
//! ```

use std::io::Write;
use std::process::Stdio;

use myriad_protocol::control::{Invite, Site};
use myriad_test_kit::namespace::{self, on};
use myriad_test_kit::patience::wait_for;
use myriad_test_kit::process::{Printed, Process, isolated, succeeds};
use serde_json::{Value, json};

use crate::harness::{HUB, QUIET, Service, program};

const WIRING: &str = r#"
    ip link set lo up
    ip link add internet type bridge
    ip addr add 192.0.2.1/24 dev internet
    ip link set internet up
    home() {
        router=$1-router
        ip netns add $1
        ip netns add $router
        ip link add name to-$1 type veth peer name wan netns $router
        ip link set to-$1 master internet up
        ip -n $router link add name lan type veth peer name eth0 netns $1
        ip -n $router addr add 192.0.2.$2/24 dev wan
        ip -n $router addr add 192.168.$2.1/24 dev lan
        ip -n $1 addr add 192.168.$2.2/24 dev eth0
        for link in lan wan; do ip -n $router link set $link up; done
        for link in lo eth0; do ip -n $1 link set $link up; done
        ip -n $1 route add default via 192.168.$2.1
        ip netns exec $router sh -c 'echo 1 > /proc/sys/net/ipv4/ip_forward'
        ip netns exec $router nft "table ip home {
            chain out { type nat hook postrouting priority 100; oifname wan masquerade $3; }
            chain in { type filter hook input priority 0; iifname wan drop; }
            chain through { type filter hook forward priority 0; iifname wan ct state new drop; }
        }"
        until ip -n $1 link show eth0 | grep -q 'state UP'; do sleep 0.05; done
    }
    home host 11
    home friend 12
    home mobile 13 fully-random
"#;

fn serve_hub() -> std::process::Command {
    isolated(HUB, &format!("serve --listen 192.0.2.1:7480 {QUIET}"))
}

fn host_at(home: &str, flags: &str) -> (Service, Invite) {
    let mut serve = on(home, &program("myriad-server"));
    let flags = format!("serve --threads 1 --hub http://192.0.2.1:7480 {flags}");
    let server = Service::start(serve.args(flags.split_whitespace()));
    let link = server.printed("hub link: ");
    (server, link)
}

fn way(home: &str, link: &Invite) -> String {
    let mut ping = on(home, &program("myriad-server"));
    let answer = succeeds(ping.args(["ping", "--json", "--timeout", "1m", &link.to_string()]));
    serde_json::from_str::<Value>(&answer).unwrap()["way"].as_str().unwrap().into()
}

/// A text client.
struct Player(Process, Printed);

impl Player {
    fn at(home: &str, link: &Invite) -> Self {
        let mut text = on(home, &program("myriad-text"));
        text.args([
            &link.to_string(),
            "--json",
            "--name",
            home,
            "--profile",
            &format!("/run/{home}"),
        ]);
        let mut process = Process::spawn(text.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let stdout = process.lines();
        Self(process, stdout)
    }

    #[track_caller]
    fn must(&mut self, command: Value) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{command}").unwrap();
        let mut lines = std::iter::from_fn(|| self.1.line()).map(|it| it.parse::<Value>().unwrap());
        let answer = lines.find(|it| it["answer"] == true);
        assert!(answer.as_ref().is_some_and(|it| it["type"] != "error"), "{command}: {answer:?}");
    }
}

#[test]
fn ordinary_nats_end_up_direct_and_a_symmetric_one_stays_relayed_and_all_play_on_after_a_restart() {
    namespace::isolate(WIRING, || {
        let mut hub = Service::start(&mut serve_hub());
        hub.printed::<Site>("hub: ");
        let (_server, link) = host_at("host", "");
        // A busy computer may take longer over a handshake than a client waits for a better way.
        wait_for("a hole", || (way("friend", &link) == "direct").then_some(()));
        wait_for("the relay", || {
            let way = way("mobile", &link);
            assert_ne!(way, "direct");
            (way == "relayed").then_some(())
        });

        let mut players = ["friend", "mobile"].map(|home| Player::at(home, &link));
        let mut all = |command: Value| players.iter_mut().for_each(|it| it.must(command.clone()));
        all(json!({"cmd": "lobby"}));
        all(json!({"cmd": "ready"}));
        all(json!({"cmd": "wait", "until": "playing"}));
        all(json!({"cmd": "autopilot", "expansion": false}));

        hub.process.signal("KILL");
        players[0].must(json!({"cmd": "autopilot", "offence": false}));
        hub.restart("KILL", &mut serve_hub());
        players[1].must(json!({"cmd": "autopilot", "offence": false}));
    });
}

#[test]
fn a_stranger_or_a_symmetric_hosts_guest_is_relayed_and_without_udp_the_websocket_carries_all() {
    namespace::isolate(WIRING, || {
        let hub = Service::start(&mut serve_hub());
        hub.printed::<Site>("hub: ");
        let ((_a, listed), (_b, symmetric)) =
            (host_at("host", "--hub-listed"), host_at("mobile", ""));
        let listed = listed.with_token(None);
        for link in [&listed, &symmetric] {
            wait_for("the relay", || {
                let way = way("friend", link);
                assert_ne!(way, "direct");
                (way == "relayed").then_some(())
            });
        }

        for router in ["host-router", "friend-router"] {
            succeeds(on(router, "nft").arg("insert rule ip home through ip protocol udp drop"));
        }
        assert_eq!(way("friend", &listed), "websocket");
    });
}

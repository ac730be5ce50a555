//! A home network that no packet can leave: this computer, a router, and somebody beyond it.
//!
//! ```text
//! the test 192.168.7.2 ── 192.168.7.1 "router" 192.0.3.1 ── 192.0.3.2 "world"
//! ```

use std::fs;
use std::process::{Command, Stdio};

use myriad_protocol::control::Invite;
use myriad_test_kit::namespace;
pub(crate) use myriad_test_kit::namespace::on;
use myriad_test_kit::process::{Printed, Process};
use tempfile::{TempDir, tempdir};

/// miniupnpd will not serve from an address that is reserved for documentation.
const WIRING: &str = "
    ip netns add router
    ip netns add world
    ip link add name eth0 type veth peer name lan netns router
    ip -n router link add name wan type veth peer name eth0 netns world
    ip addr add 192.168.7.2/24 dev eth0
    ip -n router addr add 192.168.7.1/24 dev lan
    ip -n router addr add 192.0.3.1/24 dev wan
    ip -n world addr add 192.0.3.2/24 dev eth0
    for link in lo eth0; do ip link set $link up; ip -n world link set $link up; done
    for link in lo lan wan; do ip -n router link set $link up; done
    ip route add default via 192.168.7.1
    ip netns exec router sh -c 'echo 1 > /proc/sys/net/ipv4/ip_forward'
    until ip link show eth0 | grep -q 'state UP'; do sleep 0.05; done
";

/// Runs the calling test again, on this network, and `test` only there.
pub(crate) fn at_home(test: impl FnOnce()) {
    namespace::isolate(WIRING, test);
}

pub(crate) const SERVER: &str = env!("CARGO_BIN_EXE_myriad-server");

/// `myriad-server serve`, with a config file.
pub(crate) struct HomeServer {
    pub(crate) invite: Invite,
    process: Process,
    stdout: Printed,
    _data: TempDir,
}

impl HomeServer {
    pub(crate) fn start(mut server: Command, config: &str) -> Self {
        let data = tempdir().unwrap();
        let file = data.path().join("myriad.toml");
        fs::write(&file, format!("data_dir = 'data'\n{config}")).unwrap();
        server.args(["serve", "--config"]).arg(file).stdout(Stdio::piped());
        let mut process = Process::spawn(&mut server);
        let stdout = process.lines();
        let invite = stdout.line().expect("no invite").parse().unwrap();
        assert!(stdout.line().unwrap().starts_with("link: "));
        assert!(stdout.line().unwrap().starts_with("feed: "));
        Self { invite, process, stdout, _data: data }
    }

    /// The next line on stdout.
    pub(crate) fn line(&mut self) -> String {
        self.stdout.line().expect("the server printed nothing more")
    }

    pub(crate) fn stop(mut self) {
        self.process.signal("TERM");
        assert!(self.process.wait().unwrap().success());
    }
}

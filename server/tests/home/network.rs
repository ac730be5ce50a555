//! A home network that no packet can leave: this computer, a router, and somebody beyond it.
//!
//! ```text
//! the test 192.168.7.2 ── 192.168.7.1 "router" 192.0.3.1 ── 192.0.3.2 "world"
//! ```

use std::io::{BufRead, BufReader, Lines};
use std::process::{ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use myriad_protocol::control::Invite;
use myriad_test_kit::patience::PATIENCE;
use myriad_test_kit::process::{Process, repeat_this_test, succeeds};
use tempfile::{TempDir, tempdir};

const INSIDE: &str = "MYRIAD_TEST_IN_NAMESPACE";
const PATH: &str = "/usr/sbin:/usr/bin:/sbin:/bin";
/// The pid namespace ends whatever a test has started, however the test ends.
const UNSHARE: [&str; 7] =
    ["--user", "--map-root-user", "--net", "--mount", "--pid", "--kill-child", "--mount-proc"];

/// miniupnpd will not serve from an address that is reserved for documentation.
const WIRING: &str = "
    mount -t tmpfs tmpfs /run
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

/// Runs the calling test again, in a process with namespaces of its own, and `test` only there.
pub(crate) fn at_home(test: impl FnOnce()) {
    if env::var_os(INSIDE).is_some() {
        let interfaces = if_addrs::get_if_addrs().unwrap();
        assert!(interfaces.is_empty(), "{INSIDE} is set on a real network: {interfaces:?}");
        succeeds(Command::new("sh").args(["-ec", WIRING]));
        return test();
    }
    let unshare = || {
        let mut command = Command::new("unshare");
        command.env_clear().env("PATH", PATH).args(UNSHARE);
        command
    };
    let trial = unshare().args(["ip", "link", "set", "lo", "up"]).output();
    assert!(
        trial.as_ref().is_ok_and(|trial| trial.status.success()),
        "NOT TESTED: this account cannot make network namespaces, and mDNS and UPnP must not run \
         outside one. Allow user namespaces, or run the tests as root. unshare gave: {trial:?}"
    );
    repeat_this_test(unshare().env(INSIDE, "1"));
}

/// A program on the "router" or in the "world".
pub(crate) fn on(computer: &str, program: &str) -> Command {
    let mut command = Command::new("ip");
    command.args(["netns", "exec", computer, program]);
    command
}

pub(crate) const SERVER: &str = env!("CARGO_BIN_EXE_myriad-server");

/// `myriad-server serve`, with a config file.
pub(crate) struct HomeServer {
    pub(crate) invite: Invite,
    process: Process,
    stdout: Lines<BufReader<ChildStdout>>,
    _data: TempDir,
}

impl HomeServer {
    pub(crate) fn start(mut server: Command, config: &str) -> Self {
        let data = tempdir().unwrap();
        let file = data.path().join("myriad.toml");
        fs::write(&file, format!("data_dir = 'data'\n{config}")).unwrap();
        server.args(["serve", "--config"]).arg(file).stdout(Stdio::piped());
        let mut process = Process::spawn(&mut server);
        let mut stdout = BufReader::new(process.stdout.take().unwrap()).lines();
        let invite = stdout.next().expect("no invite").unwrap().parse().unwrap();
        Self { invite, process, stdout, _data: data }
    }

    /// The next line on stdout.
    pub(crate) fn line(&mut self) -> String {
        let stdout = &mut self.stdout;
        thread::scope(|scope| {
            let reader = scope.spawn(|| stdout.next());
            let started = Instant::now();
            while !reader.is_finished() && started.elapsed() < PATIENCE {
                thread::sleep(Duration::from_millis(20));
            }
            if !reader.is_finished() {
                self.process.kill().ok();
            }
            reader.join().unwrap().expect("the server printed nothing more").unwrap()
        })
    }

    pub(crate) fn stop(mut self) {
        self.process.signal("TERM");
        assert!(self.process.wait().unwrap().success());
    }
}

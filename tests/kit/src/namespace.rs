//! Networks that no packet can leave, made of Linux's namespaces.

use std::env;
use std::process::Command;

use crate::process::{repeat_this_test, succeeds};

const INSIDE: &str = "MYRIAD_TEST_IN_NAMESPACE";
const PATH: &str = "/usr/sbin:/usr/bin:/sbin:/bin";
/// The pid namespace ends whatever a test has started, however the test ends.
const UNSHARE: [&str; 7] =
    ["--user", "--map-root-user", "--net", "--mount", "--pid", "--kill-child", "--mount-proc"];

/// Runs the calling test again, in a process with namespaces of its own, and `test` only there.
/// The shell script `wiring` builds its network first.
pub fn isolate(wiring: &str, test: impl FnOnce()) {
    if env::var_os(INSIDE).is_some() {
        let addresses = succeeds(Command::new("ip").args(["-oneline", "address"]));
        assert_eq!(addresses, "", "{INSIDE} is set on a real network");
        succeeds(Command::new("sh").args(["-ec", &format!("mount -t tmpfs tmpfs /run\n{wiring}")]));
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
        "NOT TESTED: this account cannot make network namespaces, and this test must not run \
         outside one. Allow user namespaces, or run the tests as root. unshare gave: {trial:?}"
    );
    repeat_this_test(unshare().env(INSIDE, "1"));
}

/// A program on one of the computers that the wiring has made with `ip netns add`.
pub fn on(computer: &str, program: &str) -> Command {
    let mut command = Command::new("ip");
    command.args(["netns", "exec", computer, program]);
    command
}

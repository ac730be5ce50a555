//! A server on a real file system of a few megabytes, which is mounted in a namespace of the test's own.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use myriad_test_kit::patience::eventually;
use myriad_test_kit::process::{repeat_this_test, succeeds};
use tempfile::{TempDir, tempdir};

use crate::harness::{Operate, fails, launch, myriad};
use crate::observe::{get, metrics_address, value};

const INSIDE: &str = "SMALL_DISK_IN_NAMESPACE";

/// Runs the calling test again where it may mount, with a folder whose `data` is 6 MB in all.
fn on_a_small_disk(test: impl FnOnce(TempDir)) {
    if let Some(outer) = env::var_os(INSIDE) {
        let folder = tempfile::tempdir_in(outer).unwrap();
        fs::create_dir(folder.path().join("data")).unwrap();
        succeeds(
            Command::new("mount")
                .args(["-t", "tmpfs", "-o", "size=6m", "none"])
                .arg(folder.path().join("data")),
        );
        return test(folder);
    }
    let (mut unshare, outer) = (Command::new("unshare"), tempdir().unwrap());
    unshare.args(["--user", "--map-root-user", "--mount"]);
    repeat_this_test(unshare.env(INSIDE, outer.path()));
}

fn fill(data: &Path) {
    let mut filler =
        fs::File::options().create(true).append(true).open(data.join("filler")).unwrap();
    while filler.write_all(&[0; 4096]).is_ok() {}
}

#[test]
fn health_and_the_metrics_show_a_nearly_full_disk_and_failing_saves_and_a_stop_fails() {
    on_a_small_disk(|folder| {
        let flags = "serve --autostart --teams 2 --replay-quota-mb 0 --metrics 0 --log-format json";
        let mut server = launch(&mut myriad(flags), folder);
        let address = metrics_address(&server);
        let gauge = |name| value(&get(&address, "/metrics"), &format!("myriad_{name} "));
        eventually(|| gauge("disk_nearly_full") == 1.0);
        assert!(
            succeeds(&mut server.command("health")).starts_with("ok, but the disk is nearly full")
        );
        assert!(gauge("saves_failing") == 0.0 && gauge("disk_free_bytes") > 1e6);

        fill(&server.data());
        fails(&mut server.command("admin save"), 1, "the disk is full");
        eventually(|| gauge("saves_failing") == 1.0);
        fails(&mut server.command("health"), 1, "the disk is full");
        assert!(get(&address, "/healthz").starts_with("HTTP/1.1 503"));

        fails(&mut server.command("admin shutdown"), 1, "its last save failed");
        assert_eq!(server.process.wait().unwrap().code(), Some(1));
    });
}

#[test]
fn a_disk_that_is_full_at_the_start_costs_neither_the_invite_nor_the_admin() {
    on_a_small_disk(|folder| {
        let flags = "--autostart --teams 2 --replay-quota-mb 0 --save-interval 1";
        let mut server = launch(&mut myriad(&format!("serve {flags}")), folder);
        let invite = server.invite.clone();
        server.admin("shutdown");
        fs::remove_file(server.data().join("saves/progress")).unwrap();
        fill(&server.data());

        server.restart(flags);
        assert_eq!(server.invite, invite);
        eventually(|| server.status()["disk"]["failure"].is_string());
        fs::remove_file(server.data().join("filler")).unwrap();
        eventually(|| server.status()["disk"]["failure"].is_null());
    });
}

#[test]
fn old_replays_give_way_to_saves() {
    on_a_small_disk(|folder| {
        let server =
            launch(&mut myriad("serve --autostart --ships 5000 --save-interval 2"), folder);
        server.admin("speed 8");
        for _ in 0..7 {
            eventually(|| server.tick() >= 1000);
            server.admin("next");
        }
        assert!(server.admin("save").starts_with("Saved to "));
        assert!(
            server.log().contains("deleted the oldest replay") && !server.log().contains("ERROR"),
            "{}",
            server.log()
        );
    });
}

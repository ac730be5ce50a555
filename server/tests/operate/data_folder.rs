//! What happens to a server's data folder, and how the server ends, costs its host nothing.

use std::fs;
use std::path::Path;
use std::process::Command;

use myriad_protocol::control::{Invite, Request};
use myriad_replay::Replay;
use myriad_replay::file::ReplayFile;
use myriad_test_kit::client::until_event;
use myriad_test_kit::patience::eventually;
use myriad_test_kit::process::succeeds;
use myriad_test_kit::server::{ServerProcess, replays_in};
use myriad_test_kit::session::{Event, Identity};

use crate::harness::{Operate, closed, fails, hears, json, launch, myriad, serve};

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), to.join(entry.file_name())).ok();
    }
}

#[test]
fn a_copy_of_the_folder_does_not_reach_the_original_s_server() {
    let server = serve("--autostart --teams 2");
    let copy = server.folder.path().join("copy");
    copy_folder(&server.data(), &copy);
    for command in ["health", "admin shutdown"] {
        fails(myriad(command).arg("--data-dir").arg(&copy), 1, "is not running");
    }
    assert_eq!(server.status()["phase"], "playing");
}

#[tokio::test]
async fn a_deleted_folder_comes_back_with_the_invite_the_admin_the_bans_and_the_match() {
    let flags = "--autostart --teams 2 --save-interval 3600";
    let mut server = serve(flags);
    let (invite, _eve) = (server.invite.clone(), server.join("Eve").await);
    server.admin("ban Eve");
    server.admin("pause");
    let tick = server.tick();

    eventually(|| fs::remove_dir_all(server.data()).is_ok());
    eventually(|| {
        server.data().join("bans.toml").exists() && server.data().join("admin.toml").exists()
    });
    eventually(|| server.admin("saves").contains("automatic"));
    fails(&mut server.command("serve --listen 127.0.0.1:0"), 1, "Another server");
    server.kill_and_restart(flags);

    assert_eq!((&server.invite, server.tick()), (&invite, tick));
    assert!(server.admin("players").contains("(Eve)"));
}

#[test]
fn an_identity_that_is_deleted_to_revoke_it_stays_deleted() {
    let mut server = serve("");
    let token = server.invite.token();
    fs::remove_file(server.data().join("identity.toml")).unwrap();
    server.admin("shutdown");
    server.restart("");
    assert_ne!(server.invite.token(), token);
}

#[tokio::test]
async fn a_new_invite_revokes_the_old_at_once_and_those_who_are_here_stay() {
    let mut server = serve("");
    let (key, old) = (Identity::throwaway(), server.invite.clone());
    let mut ada = server.join_as("Ada", &key).await;
    fails(&mut serve("--open").command("admin new-invite"), 2, "--open");

    let new: Invite = server.admin("new-invite").parse().unwrap();
    assert_eq!(closed(&mut server.session("Eve", &Identity::throwaway())).await, "wrong_secret");
    assert_eq!(closed(&mut server.session("Ada", &key)).await, "wrong_secret");
    succeeds(&mut myriad(&format!("ping {new} --timeout 2m")));

    server.kill_and_restart("");
    assert!(server.invite == new && new != old);
    until_event(&mut ada, |event| event == Event::Joined { again: true }).await;
    ada.request(Request::Spectate);
    hears(&mut ada, "Ada is now watching.").await;
}

#[tokio::test]
async fn a_ban_outlasts_a_kill_that_follows_its_answer() {
    let flags = "--autostart --preset classic --teams 8 --ships 50000";
    let (mut server, key) = (serve(flags), Identity::throwaway());
    let _eve = server.join_as("Eve", &key).await;
    server.admin("ban Eve");
    server.kill_and_restart(flags);
    assert_eq!(closed(&mut server.session("Eve", &key)).await, "banned");
}

#[cfg_attr(windows, ignore = "needs signals")]
#[test]
fn a_hangup_saves_and_stops_unless_the_server_runs_under_nohup() {
    let mut server = serve("--autostart --teams 2");
    eventually(|| server.tick() > 10);
    server.process.signal("HUP");
    assert!(server.process.wait().unwrap().success());
    server.restart("--autostart --teams 2");
    eventually(|| server.log().contains("nothing was lost"));

    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_myriad-server")).args(["serve", "--autostart", "--teams", "2"]);
    let server = launch(&mut nohup, tempfile::tempdir().unwrap());
    server.process.signal("HUP");
    let tick = server.tick();
    eventually(|| server.tick() > tick + 10);
}

#[test]
fn a_named_save_is_listed_and_loaded_and_the_replay_of_what_followed_is_kept_whole() {
    let mut server = serve("--autostart --teams 2 --seed 1");
    eventually(|| server.tick() > 10);
    server.admin("pause");
    let early = server.tick();
    assert!(server.admin("save early").trim_end().ends_with("-early.save."));
    fails(&mut server.command("admin save ../up"), 2, "cannot have '/'");
    server.admin("resume");
    server.admin("speed 20");
    eventually(|| server.tick() > early + 300);
    let late = server.tick();

    fails(&mut server.command("admin load erly"), 2, "admin saves");
    server.admin("load early");
    assert_eq!(server.tick(), early);
    let saves = json(&mut server.command("admin saves"))["saves"].clone();
    let kinds: Vec<_> =
        saves.as_array().unwrap().iter().map(|save| save["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["automatic", "shelved", "kept", "automatic"]);

    server.admin("shutdown");
    server.process.wait().unwrap();
    let mut ends: Vec<_> = replays_in(&server.data())
        .iter()
        .map(|it| Replay::open(it).unwrap().summary().end.0)
        .collect();
    ends.sort_unstable();
    assert!(
        matches!(ends[..], [short, long] if u64::from(short) <= early && u64::from(long) >= late),
        "{ends:?}"
    );
}

#[test]
fn a_kill_leaves_one_replay_with_no_gap() {
    let flags = "--autostart --teams 2 --save-interval 3600";
    let mut server = serve(flags);
    server.admin("speed 20");
    eventually(|| server.tick() > 1000);
    server.kill_and_restart(flags);
    stop_with_one_whole_replay(server, 1001);
}

#[test]
fn a_save_or_a_stop_between_the_rare_snapshots_of_a_high_speed_leaves_no_gap() {
    let flags = "--autostart --teams 2 --save-interval 3600";
    let mut server = serve(flags);
    for _ in 0..3 {
        server.admin("speed 20");
        let tick = server.tick();
        eventually(|| server.tick() > tick + 100);
        server.admin("save");
        let saved = json(&mut server.command("admin saves"))["saves"][0]["tick"].as_u64().unwrap();
        // A crash would now go on from that save.
        let ends_there = |file: &Path| {
            let blocks = ReplayFile::open(file).unwrap().blocks;
            blocks.iter().any(|it| (saved - 2..=saved).contains(&it.header.span.last.0.into()))
        };
        eventually(|| ends_there(&replays_in(&server.data())[0]));
        server.admin("shutdown");
        server.restart(flags);
    }
    let tick = server.tick();
    stop_with_one_whole_replay(server, tick);
}

/// The replay must reach `tick`, and end at the very tick at which the server stopped.
#[track_caller]
fn stop_with_one_whole_replay(mut server: ServerProcess, tick: u64) {
    server.admin("shutdown");
    server.process.wait().unwrap();
    let replays = replays_in(&server.data());
    let [replay] = &replays[..] else { panic!("{replays:?}") };
    let mut replay = Replay::open(replay).unwrap();
    let summary = replay.summary();
    assert_eq!(summary.flaws(), []);
    assert!(u64::from(summary.end.0) >= tick, "it ends at {:?}", summary.end);
    assert_eq!(summary.state_hash.map(|(at, _)| at), Some(summary.end));
    assert!(myriad_store::replay::verify(&mut replay, 1).unwrap().state_hash.is_some());
}

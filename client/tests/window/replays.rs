//! Replays, from the game that leaves one to the keys and the timeline that move through it.

use std::{fs, process::Command};

use myriad_replay::{EXTENSION, Replay};

use crate::harness::{Account, Client, Desktop, wait_for};

/// It is 450 ticks long.
pub(crate) const FIXTURE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/v1.myriad-replay");

#[track_caller]
fn wait_for_line(client: &mut Client, words: &str) {
    client.wait_for(words, |client| client.stderr().contains(words).then_some(()));
}

#[test]
fn keys_and_the_timeline_seek_with_a_french_keyboard_and_no_sound_card() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let french = desktop.show(Command::new("setxkbmap").arg("fr")).status();
    assert!(french.expect("this test needs setxkbmap; scripts/check installs it").success());
    let mut command = account.myriad(&["replay", FIXTURE, "--paused", "--at", "0:02"]);
    command.env("RUST_LOG", "myriad=debug");
    let mut client = account.run(desktop.show(&mut command));
    desktop.focus();
    wait_for_line(&mut client, "keyboard: 1234567890)=AZERTYUIOP^$QSDFGHJKLM");
    wait_for_line(&mut client, "the replay is at tick 60\n");

    // These two are where a US keyboard has the full stop and the comma.
    desktop.input("key colon");
    wait_for_line(&mut client, "the replay is at tick 360\n");
    desktop.input("key semicolon semicolon");
    wait_for_line(&mut client, "the replay is at tick 0\n");
    client.wait_for("a click on the timeline", |client| {
        desktop.input("mousemove 760 665 click 1 sleep 0.3");
        client.stderr().contains("the replay is at tick 300\n").then_some(())
    });

    wait_for_line(&mut client, "no sound");
    let log = client.stderr();
    assert!(log.lines().all(|line| line.contains("DEBUG")), "{log}");
}

#[test]
fn a_war_that_is_watched_is_recorded_in_the_profile() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let _client = account.run(desktop.show(&mut account.myriad(&["watch", "--ships", "100"])));
    let file = wait_for("a replay", || {
        let files = fs::read_dir(account.path("profile/watch/replays")).ok()?.flatten();
        files.map(|file| file.path()).find(|file| file.extension() == Some(EXTENSION.as_ref()))
    });
    let replay = wait_for("its opening", || Replay::open(&file).ok());
    assert_eq!(replay.summary().chart.teams.len(), 4);
}

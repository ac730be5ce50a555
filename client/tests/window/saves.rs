//! No way of leaving, quitting or starting anew costs the player a match.

use std::fs::{self, File};
use std::process::Command;

use myriad_local::{MatchFlags, SaveKind, SaveListing, Saves};
use myriad_protocol::control::{Phase, Request};
use myriad_session::Link;

use crate::harness::{Account, Client, Desktop, Peer, wait_for};
use crate::mouse::CLICK_THE_FIRST_BUTTON;

/// In a menu that also has Continue.
const CLICK_SAVED: &str = "mousemove 150 526 click 1 sleep 0.5";
/// In a list of one.
const CLICK_CONTINUE: &str = "mousemove 836 376 click 1 sleep 0.5";
const CLICK_DELETE: &str = "mousemove 920 376 click 1 sleep 0.5";
/// Right of the menu, whose Watch would take the click if the dialog were not open yet.
const CONFIRM_DELETION: &str = "mousemove 502 420 click 1 sleep 0.5";

fn play(desktop: &Desktop, account: &Account, seed: &str) -> Client {
    let mut client = desktop.start(account, &["play", "--seed", seed, "--name", "Ada"]);
    client.wait_for_the_map();
    client
}

#[track_caller]
fn quit(mut client: Client, signal: &str) {
    client.signal(signal);
    assert_eq!(client.exit_code(), Some(0), "{}", client.stderr());
}

fn shelved(account: &Account) -> Vec<SaveListing> {
    let mut saves = Saves::in_data_dir(&account.path("profile/play")).list().unwrap();
    saves.retain(|save| save.kind == SaveKind::Shelved);
    saves
}

/// Plays seed 7 and then seed 8, and gives the first as it was saved.
fn play_twice(desktop: &Desktop, account: &Account) -> SaveListing {
    quit(play(desktop, account, "7"), "HUP");
    let first = Saves::in_data_dir(&account.path("profile/play")).unfinished_match().unwrap();
    quit(play(desktop, account, "8"), "TERM");
    first
}

#[test]
fn play_shelves_the_match_that_a_signal_saved_and_the_list_goes_on_with_it() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let first = play_twice(&desktop, &account);
    let [on_the_shelf] = &shelved(&account)[..] else { panic!("{:?}", shelved(&account)) };
    assert!(first.tick.unwrap().0 > 0, "only the save at the start was made");
    assert_eq!((on_the_shelf.tick, &on_the_shelf.players), (first.tick, &first.players));

    let mut client = desktop.start(&account, &[]);
    wait_for("the second match to be shelved", || {
        desktop.input(&format!("{CLICK_SAVED} {CLICK_CONTINUE}"));
        (shelved(&account).len() == 2).then_some(())
    });
    let game = MatchFlags { seed: Some(7), ..MatchFlags::default() };
    for planet in &game.setup().unwrap().chart().unwrap().planets {
        client.find(&planet.name);
    }
}

#[test]
fn a_shelved_match_is_deleted_only_after_a_confirmation() {
    let (desktop, account) = (Desktop::open(), Account::new());
    play_twice(&desktop, &account);

    let _client = desktop.start(&account, &[]);
    // A dialog takes a few frames to find its place, so a busy machine needs longer between clicks.
    let mut seconds = 0;
    wait_for("the deletion", || {
        let slack = format!("sleep {seconds}");
        seconds += 1;
        desktop.input(&format!("key Escape sleep 0.5 {slack} {CLICK_SAVED} {slack}"));
        desktop.input(&format!("{CLICK_DELETE} sleep 1 {slack}"));
        assert_eq!(shelved(&account).len(), 1);
        desktop.input(&format!("{CONFIRM_DELETION} sleep 2"));
        shelved(&account).is_empty().then_some(())
    });
    assert!(Saves::in_data_dir(&account.path("profile/play")).unfinished_match().is_some());
}

#[test]
fn a_hosted_match_is_hosted_again_and_its_guest_gets_the_seat_back() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let mut command = account.myriad(&["host", "--listen", "127.0.0.1:0"]);
    command.stdout(File::create(account.path("stdout")).unwrap());
    let client = account.run(desktop.show(&mut command));
    let invite = wait_for("the invite", || {
        let said = fs::read_to_string(account.path("stdout")).unwrap();
        Some(said.strip_prefix("invite: ")?.strip_suffix('\n')?.to_owned())
    });
    let mut bo = Peer::player(&invite, "Bo");
    bo.wait_until("both to sit", |seen| seen.members().filter(|it| it.team.is_some()).count() == 2);
    bo.0.request(Request::Ready(true));
    // Once they are half of the players, the ready do not wait long for the rest.
    bo.wait_until("the match", |seen| seen.phase() == Some(Phase::Playing));
    let seat = bo.wait_for("the war", |seen| Some((seen.team()?, seen.chart()?.seed)));

    quit(client, "TERM");
    bo.wait_until(
        "the news",
        |seen| matches!(seen.link(), Link::Reconnecting(why) if why.is_restart()),
    );

    let _client = desktop.start(&account, &["--listen", "127.0.0.1:0"]);
    bo.wait_until("the match to come back", |seen| {
        desktop.input(CLICK_THE_FIRST_BUTTON);
        *seen.link() == Link::Joined
    });
    assert_eq!(bo.0.phase(), Some(Phase::Playing));
    assert_eq!(bo.wait_for("the war", |seen| Some((seen.team()?, seen.chart()?.seed))), seat);
}

#[test]
fn quitting_fails_if_the_last_save_does() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let mut client = play(&desktop, &account, "7");
    let saves = account.path("profile/play/saves");
    // The server may make the folder again in between.
    wait_for("a file in the folder's place", || {
        fs::remove_dir_all(&saves).and_then(|()| fs::write(&saves, "")).ok()
    });

    client.signal("TERM");

    assert_eq!(client.exit_code(), Some(1), "{}", client.stderr());
    assert!(client.stderr().contains("error: The server has stopped, but its last save failed."));
}

#[test]
fn under_nohup_a_closed_terminal_ends_nothing() {
    let (desktop, account, mut arena) = (Desktop::open(), Account::new(), crate::mouse::arena());
    let plain = account.myriad(&["join", &arena.invite()]);
    let mut command = Command::new("nohup");
    command.arg(plain.get_program()).args(plain.get_args()).current_dir(account.path(""));
    for (name, value) in plain.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    let mut client = account.run(desktop.show(command.env("RUST_LOG", "myriad::ui::map=debug")));
    desktop.focus();
    client.wait_for_the_map();

    client.signal("HUP");

    desktop.input("sleep 1 key p");
    arena.onlooker.wait_until("a pause", |seen| seen.phase().is_some_and(Phase::is_open_ended));
    quit(client, "TERM");
}

//! Plays with real mouse and keyboard input, and asks the server what came of it.

use std::fs;

use myriad_local::{MatchFlags, ServerOptions};
use myriad_protocol::control::{Member, Presence};
use myriad_protocol::{Fleet, FleetTask, PlanetId, PlayerId, TeamId};
use myriad_session::Session;

use crate::harness::{Account, Arena, Desktop, wait_for};

/// Of a menu with a match to go back to.
pub(crate) const CLICK_THE_FIRST_BUTTON: &str = "mousemove 150 185 click 1";

/// A quarter of real time, so that little happens on a slow machine between two steps of a test.
pub(crate) fn arena() -> Arena {
    let game = MatchFlags { seed: Some(7), ..MatchFlags::default() };
    let mut options = ServerOptions::play(game);
    options.host.speed = 0.25;
    Arena::new(options)
}

fn ada(session: &Session) -> Option<&Member> {
    session.members().find(|member| member.name.as_str() == "Ada")
}

fn seat(session: &Session) -> Option<(PlayerId, TeamId)> {
    ada(session)
        .filter(|member| member.presence == Presence::Here)
        .and_then(|member| Some((member.id, member.team?)))
}

fn fleet_to(session: &Session, author: PlayerId, target: PlanetId) -> Option<Fleet> {
    let mut fleets = session.strategic()?.fleets.values();
    fleets.find(|fleet| fleet.author == Some(author) && fleet.target() == target).cloned()
}

#[test]
fn a_drag_sends_a_fleet_a_right_click_another_and_a_key_recalls_it() {
    let (desktop, account, mut arena) = (Desktop::open(), Account::new(), arena());
    let mut client = desktop.start(&account, &["join", &arena.invite(), "--name", "Ada"]);
    let (player, team) = arena.wait_for("Ada to sit down", seat);
    let (chart, state) =
        arena.wait_for("the war", |seen| Some((seen.chart()?.clone(), seen.strategic()?.clone())));
    let home = chart.team(team).home;
    let [first, second, ..] = state.lanes[home.index()][..] else {
        panic!("home has too few lanes")
    };
    let [from, to, other] = [home, first, second]
        .map(|planet| client.find(&chart.planet(planet).name))
        .map(|[x, y]| format!("{x} {y}"));

    // A left click is never an order: if it were, `second` would have a fleet before its turn.
    desktop.input(&format!("mousemove {from} click 1 mousemove {other} click 1"));
    desktop.input(&format!("mousemove {from} mousedown 1 mousemove {to} mouseup 1"));
    let dragged = arena.wait_for("the dragged fleet", |seen| fleet_to(seen, player, first));
    assert_eq!((dragged.team, dragged.from), (team, home));
    assert!(dragged.might.ships > 0);
    assert_eq!(arena.wait_for("the state", |seen| Some(fleet_to(seen, player, second))), None);

    desktop.input(&format!("mousemove {other} click 3"));
    arena.wait_for("the right-clicked fleet", |seen| fleet_to(seen, player, second));

    // The client may hear of its fleets later than the onlooker does.
    arena.wait_for("a fleet to turn back", |seen| {
        desktop.input("key --delay 200 Tab x");
        fleet_to(seen, player, home)
            .filter(|fleet| matches!(fleet.task, FleetTask::Retreating | FleetTask::Holding))
    });
}

#[test]
fn after_a_crash_the_menus_first_button_gives_the_seat_back() {
    let (desktop, account, mut arena) = (Desktop::open(), Account::new(), arena());
    let client = desktop.start(&account, &["join", &arena.invite(), "--name", "Ada"]);
    let (player, team) = arena.wait_for("Ada to sit down", seat);
    let home = arena.wait_for("the map", |seen| {
        seen.chart().map(|chart| chart.planet(chart.team(team).home).name.clone())
    });
    wait_for("the match to be noted", || {
        fs::metadata(account.path("profile/last-match.toml")).ok()
    });
    drop(client);

    let mut client = desktop.start(&account, &[]);
    // Nothing tells when the menu has appeared, and until then a click does nothing.
    wait_for("the match to come back", || {
        desktop.input(CLICK_THE_FIRST_BUTTON);
        client.stderr().contains(" is at ").then_some(())
    });

    client.find(&home);
    desktop.input("key p");
    arena.wait_for("a pause from the same seat", |seen| {
        let paused = matches!(seen.phase()?, myriad_protocol::control::Phase::Paused { by, .. } if by == player);
        (paused && seat(seen) == Some((player, team))).then_some(())
    });
}

#[test]
fn a_local_game_is_saved_and_the_menus_first_button_continues_it() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let game = MatchFlags { seed: Some(7), ..MatchFlags::default() };
    let home = game.setup().unwrap().chart().unwrap().planets[0].name.clone();
    let mut client = desktop.start(&account, &["play", "--seed", "7"]);
    client.find(&home);
    let saves = myriad_local::Saves::in_data_dir(&account.path("profile/play"));
    wait_for("a save", || saves.unfinished_match());
    drop(client);

    let client = desktop.start(&account, &[]);
    wait_for("the match to come back", || {
        desktop.input(CLICK_THE_FIRST_BUTTON);
        client.place_of(&home)
    });
    assert!(client.stderr().contains("resumed: "), "{}", client.stderr());
}

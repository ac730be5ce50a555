//! A player is a key: whatever happens to the connection, the seat and the orders stay theirs.

use myriad_protocol::control::{Presence, Request};
use myriad_protocol::{Autopilot, Camera, Mix, Order};
use myriad_server::{Server, ServerOptions};
use myriad_session::{Event, JoinOptions, Link, Profile};

use crate::harness::live::{self, until};
use crate::harness::{GREEN, GuestId, RED, SteppedGame, lobby_of, name, sortie};

/// How Bob's team and Bob look to `guest`.
fn green(game: &SteppedGame, guest: GuestId) -> (bool, Presence) {
    let bob = game[guest].members().find(|member| member.team == Some(GREEN)).unwrap();
    (game[guest].strategic().unwrap().teams[GREEN.index()].unattended, bob.presence)
}

#[test]
fn the_autopilot_covers_a_drop_and_the_rejoin_restores_everything() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).started_by(["Ada", "Bob"]);
    game.order(bob, GREEN, &Order::Autopilot(Autopilot::OFF)).result.unwrap();
    let fleet = game.order(bob, GREEN, &sortie(&game[bob])).fleets[0];

    game.unplug(bob);
    game[bob].order(&Order::Mix(Mix::Heavy)).unwrap();
    game.run(5.0);
    assert_eq!(green(&game, ada), (true, Presence::Away));
    assert!(matches!(game[bob].link(), Link::Reconnecting(_)));

    game.plug_in(bob);
    assert_eq!(green(&game, bob), (false, Presence::Here));
    let war = game[bob].strategic().unwrap();
    assert_eq!(war.fleets[&fleet].author, Some(game.id(bob)));
    assert_eq!(
        (war.teams[GREEN.index()].autopilot, war.teams[GREEN.index()].mix),
        (Autopilot::OFF, Mix::Heavy)
    );
    assert!(game.was_told(ada, "Bob has lost the connection") && game.was_told(ada, "Bob is back"));
}

#[test]
fn the_autopilot_covers_ninety_idle_seconds_until_the_next_input() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).started_by(["Ada", "Bob"]);
    // The session repeats a still camera, which is not input.
    game[bob].set_camera(Camera { focus: Default::default(), distance: 300.0 });
    let waited = game.until("the autopilot", |game| green(game, ada) == (true, Presence::Idle));
    assert_eq!(waited.round(), 90.0);

    let now = game.now();
    game[bob].note_input(now);
    game.run(0.5);
    assert_eq!(green(&game, ada), (false, Presence::Here));
}

#[test]
fn a_shared_team_is_attended_while_one_of_its_players_is() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    game.share(bob, ada);
    game.start(&[ada, bob]);
    game.unplug(ada);
    assert!(!game[bob].strategic().unwrap().teams[RED.index()].unattended);
}

#[test]
fn a_new_connection_replaces_the_stale_one() {
    let (mut game, [ada, old_bob]) = SteppedGame::new(lobby_of(2)).started_by(["Ada", "Bob"]);
    let new_bob = game.join("Bob");
    assert_eq!((game.closed_by(old_bob), game[new_bob].team()), (Some("replaced"), Some(GREEN)));
    assert_eq!(game[ada].members().count(), 2);
}

#[test]
fn a_client_that_missed_being_replaced_does_not_take_the_seat_back() {
    let (mut game, [_, old_bob]) = SteppedGame::new(lobby_of(2)).started_by(["Ada", "Bob"]);
    game.unplug(old_bob);
    let new_bob = game.join("Bob");
    game.plug_in(old_bob);
    assert_eq!((game.closed_by(old_bob), game.closed_by(new_bob)), (Some("replaced"), None));
}

#[test]
fn reconnecting_gives_up_after_five_minutes() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada"]);
    game.unplug(ada);
    game.run(295.0);
    assert_eq!(game.closed_by(ada), None);
    game.run(10.0);
    assert_eq!(game.closed_by(ada), Some("no_reply"));
}

#[test]
fn over_quic_a_drop_heals_itself_and_a_restart_finds_the_match_in_the_profile() {
    let server = Server::start(ServerOptions::play(Default::default())).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let launch = |invite| {
        let profile = Profile::open(folder.path()).unwrap();
        let mut options = JoinOptions::new(invite, profile.identity(), name("Ada"));
        options.timeout *= 20;
        let mut ada = live::join(options.remembering(profile)).unwrap();
        until("the war", [&mut ada], |[ada]| ada.session.strategic().is_some());
        ada
    };
    let fleets = |ada: &live::Client| {
        let fleets = ada.session.strategic().into_iter().flat_map(|war| war.fleets.values());
        fleets.filter(|fleet| fleet.author == Some(ada.session.me().unwrap().id)).count()
    };
    let last_match = || Profile::open(folder.path()).unwrap().last_match();

    let mut ada = launch(server.invite().clone());
    ada.session.order(&sortie(&ada.session)).unwrap();
    ada.session.drop_connection();
    until("the reply", [&mut ada], |[ada]| ada.session.unanswered_orders() == 0 && fleets(ada) > 0);
    assert!(ada.events.contains(&Event::Joined { again: true }));
    drop(ada);

    let mut ada = launch(last_match().expect("Rejoin is on offer"));
    assert_eq!((ada.session.team(), fleets(&ada)), (Some(RED), 1));

    ada.session.request(Request::Spectate);
    until("the seat to go", [&mut ada], |[ada]| ada.session.team().is_none());
    assert_eq!(last_match(), None);
}

//! Lobbies for strangers: one that starts on a timer, and limits on what a leader may choose.

use std::time::Duration;

use myriad_host::Start;
use myriad_host::admin::Directive;
use myriad_protocol::AllianceId;
use myriad_protocol::control::{Phase, Reason, Request};

use crate::harness::{RED, SteppedGame, lobby_of, name};

fn timed(teams: u8) -> SteppedGame {
    let mut options = lobby_of(teams);
    options.host.start = Start::Timer(Duration::from_secs(20));
    SteppedGame::new(options)
}

#[test]
fn the_timer_runs_from_the_first_player_and_nobody_can_hurry_or_hold_it() {
    let mut game = timed(4);
    let eve = game.watch("Eve");
    game.run(30.0);
    assert_eq!(game[eve].lobby().unwrap().deadline, None);

    let ada = game.join("Ada");
    game.ask(ada, Request::Ready(true)).unwrap();
    game.run(15.0);
    let bob = game.join("Bob");
    for request in [Request::Start, Request::SetTeams(2), Request::SetAlliance(RED, AllianceId(1))]
    {
        let refusal = game.ask(ada, request).unwrap_err();
        assert!(
            refusal.is(Reason::NotLeader) && refusal.to_string().contains("public"),
            "{refusal}"
        );
    }
    assert_eq!((game.phase(bob), game[bob].lobby().unwrap().leader), (Phase::Lobby, None));

    let waited = game.until("the countdown", |game| game.phase(bob) != Phase::Lobby);
    assert!((3.0..=5.5).contains(&waited), "{waited}");
    game.ask(ada, Request::Ready(false)).unwrap();
    assert!(game.until("the match", |game| game.phase(bob) == Phase::Playing) <= 3.5);
    assert!(game[bob].team().is_some());
}

#[test]
fn a_full_lobby_that_is_ready_does_not_wait() {
    let (mut game, players) = timed(2).joined_by(["Ada", "Bob"]);
    players.into_iter().for_each(|player| game.ask(player, Request::Ready(true)).unwrap());
    assert!(game.until("the match", |game| game.phase(players[0]) == Phase::Playing) < 4.0);
}

#[test]
fn a_lone_player_cannot_pause_a_public_match_for_ever() {
    let (mut game, [ada]) = timed(2).joined_by(["Ada"]);
    game.run(24.0);
    game.ask(ada, Request::Pause).unwrap();
    assert!(matches!(game.phase(ada), Phase::Paused { .. }) && !game.phase(ada).is_open_ended());
}

#[test]
fn a_leader_and_the_admin_choose_within_the_servers_limits() {
    let mut options = lobby_of(2);
    options.host.game.teams = None;
    (options.host.lobby_presets, options.host.lobby_max_teams) = (vec!["classic".into()], Some(3));
    let (mut game, [ada]) = SteppedGame::new(options).joined_by(["Ada"]);
    assert_eq!(game[ada].lobby().unwrap().seats.len(), 3);
    assert_eq!(game[ada].lobby().unwrap().presets, [name("classic")]);
    assert!(game.ask(ada, Request::SetPreset(name("epic"))).is_err());
    assert!(game.ask(ada, Request::SetTeams(4)).is_err());

    let lobby = |teams| Directive::Lobby {
        preset: Some(name("classic")),
        teams,
        seed: None,
        time_limit: None,
    };
    game.admin(lobby(None)).unwrap();
    game.run(0.5);
    let chosen = game[ada].lobby().unwrap();
    assert_eq!((&*chosen.preset, chosen.seats.len()), ("classic", 3));
    game.start(&[ada]);
    assert!(game.admin(lobby(Some(2))).unwrap_err().is(Reason::WrongPhase));
}

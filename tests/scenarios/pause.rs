//! Each team has two pauses of a minute, and a solo player as many as they like.

use myriad_protocol::control::{Phase, Presence, Reason, Request};

use crate::harness::{SteppedGame, lobby_of, war_of};

#[test]
fn a_pause_stops_the_war_and_ends_by_itself() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).started_by(["Ada", "Bob"]);
    game.run(40.0);

    game.ask(ada, Request::Pause).unwrap();
    let frozen = game.state_hash();
    let eve = game.watch("Eve");
    game.run(58.0);
    assert_eq!(game.state_hash(), frozen);
    assert!(game[eve].strategic().is_some(), "a joiner sees a paused war");
    assert_eq!(game[bob].status().unwrap().speed, 0.0);

    assert!(game.until("the war", |game| game.phase(bob) == Phase::Playing) < 2.0);
    game.run(2.0);
    assert_ne!(game.state_hash(), frozen);
    assert_eq!(game[bob].me().unwrap().presence, Presence::Here, "waiting is not idling");
}

#[test]
fn the_third_pause_is_refused_even_after_a_rejoin() {
    let mut game = SteppedGame::new(lobby_of(2));
    let (ada, bob, eve) = (game.join("Ada"), game.join("Bob"), game.watch("Eve"));
    game.start(&[ada, bob]);
    for _ in 0..2 {
        game.ask(ada, Request::Pause).unwrap();
        assert!(game.ask(eve, Request::Resume).unwrap_err().is(Reason::Spectator));
        game.ask(bob, Request::Resume).unwrap();
    }

    let ada = game.join("Ada");
    assert!(game.ask(ada, Request::Pause).unwrap_err().is(Reason::NoPausesLeft));
    assert!(game.ask(eve, Request::Pause).unwrap_err().is(Reason::Spectator));
    game.ask(bob, Request::Pause).unwrap();
}

#[test]
fn a_new_key_gains_no_pause_on_the_same_team_or_on_another() {
    let (mut game, [max]) = SteppedGame::new(war_of(4)).joined_by(["Max"]);
    game.ask(max, Request::Sit(None)).unwrap();
    for _ in 0..2 {
        game.ask(max, Request::Pause).unwrap();
        game.ask(max, Request::Resume).unwrap();
    }
    let twin = game.join("Twin");
    game.share(twin, max);
    assert!(game.ask(twin, Request::Pause).unwrap_err().is(Reason::NoPausesLeft));

    [max, twin].into_iter().for_each(|guest| game.unplug(guest));
    let third = game.join("Third");
    game.ask(third, Request::Sit(None)).unwrap();
    assert_ne!(game[third].team(), game[max].team());
    assert!(game.ask(third, Request::Pause).unwrap_err().is(Reason::NoPausesLeft));
}

#[test]
fn a_solo_player_pauses_freely_until_somebody_else_sits_down() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).started_by(["Ada"]);
    for _ in 0..5 {
        game.ask(ada, Request::Resume).unwrap();
        game.ask(ada, Request::Pause).unwrap();
    }
    let paused_at = game.tick();
    game.skip(3600);
    assert!(game.phase(ada).is_open_ended() && game.tick() == paused_at);

    let bob = game.join("Bob");
    game.ask(bob, Request::Sit(None)).unwrap();
    assert_eq!(game.until("the war", |game| game.phase(bob) == Phase::Playing).round(), 60.0);
    assert!(!game[ada].rights().pauses_freely && game[ada].me().unwrap().pauses_left == 2);
}

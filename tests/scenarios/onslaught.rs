//! The lobby and the seats of a match against waves.

use myriad_protocol::control::{Reason, Request};
use myriad_protocol::{AllianceId, TeamId};

use crate::harness::{GREEN, RED, SteppedGame, lobby_of, name};

#[test]
fn the_preset_allies_every_seat_and_another_parts_them_again() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(4)).joined_by(["Ada"]);
    game.ask(ada, Request::SetPreset(name("onslaught"))).unwrap();
    assert!(game[ada].chart().unwrap().allied(RED, GREEN));
    let why = game.ask(ada, Request::SetAlliance(GREEN, AllianceId(1))).unwrap_err();
    assert!(why.message.contains("all allies"), "{why:?}");

    game.ask(ada, Request::SetPreset(name("skirmish"))).unwrap();
    assert!(!game[ada].chart().unwrap().allied(RED, GREEN));
}

#[test]
fn one_can_play_alone_and_nobody_can_take_the_waves() {
    let (mut game, waves) = (SteppedGame::new(lobby_of(4)), TeamId(1));
    let (ada, eve) = (game.join("Ada"), game.watch("Eve"));
    game.ask(ada, Request::SetPreset(name("onslaught"))).unwrap();
    game.ask(ada, Request::SetTeams(1)).unwrap();
    assert_eq!(game[eve].lobby().unwrap().seats.len(), 1);
    assert!(game.ask(ada, Request::SetAi(waves, name("easy"))).is_err());

    let is_refused = |game: &mut SteppedGame| {
        let why = game.ask(eve, Request::Sit(Some(waves))).unwrap_err();
        assert!(why.message.contains("Nobody can command"), "{why:?}");
        assert!(game.ask(eve, Request::Sit(None)).unwrap_err().is(Reason::SeatTaken));
    };
    is_refused(&mut game);
    game.start(&[ada]);
    is_refused(&mut game);
    game.until("a wave is announced", |game| {
        game[eve].strategic().is_some_and(|state| state.next_wave.is_some())
    });
}

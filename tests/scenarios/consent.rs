//! Nobody joins a player's team unasked.

use myriad_protocol::control::{Applicant, Phase, Reason, Request, Wish};

use crate::harness::{GREEN, RED, SteppedGame, lobby_of, war_of};

#[test]
fn sharing_takes_consent_in_every_phase() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    let intrude = |game: &mut SteppedGame, phase| {
        let max = game.join(&format!("Max {phase}"));
        assert_eq!(game.phase(max).name(), phase);
        assert!(game.ask(max, Request::Sit(Some(RED))).unwrap_err().is(Reason::ConsentNeeded));
        assert!(game.ask(bob, Request::Consent(game.id(max), true)).is_err());
        assert_eq!(game[max].team(), None);
    };
    intrude(&mut game, "lobby");
    game.ask(ada, Request::Start).unwrap();
    intrude(&mut game, "countdown");
    game.until("the match", |game| game.phase(ada) == Phase::Playing);
    intrude(&mut game, "playing");
    game.ask(ada, Request::Pause).unwrap();
    intrude(&mut game, "paused");
    assert_eq!((game[ada].rights().applicants.len(), game[bob].rights().applicants.len()), (4, 0));
}

#[test]
fn under_autostart_too_the_player_is_asked_and_their_yes_gives_the_seat() {
    let (mut game, [ada, bob]) = SteppedGame::new(war_of(2)).joined_by(["Ada", "Bob"]);
    game.ask(ada, Request::Sit(None)).unwrap();
    let why = game.ask(bob, Request::Sit(Some(RED))).unwrap_err();
    assert!(why.is(Reason::ConsentNeeded) && why.message.contains("Ada"), "{why}");
    let applicant = Applicant { player: game.id(bob), wish: Wish::Sit(RED) };
    assert_eq!(game[ada].rights().applicants, [applicant]);

    game.ask(ada, Request::Consent(game.id(bob), true)).unwrap();
    assert!(game[bob].team() == Some(RED) && game[ada].rights().applicants.is_empty());
}

#[test]
fn a_no_stands_for_a_minute_and_silence_is_a_no() {
    let (mut game, [ada, max]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Max"]);
    game.ask(max, Request::Sit(Some(RED))).unwrap_err();
    game.ask(ada, Request::Consent(game.id(max), false)).unwrap();
    assert!(game.was_told(max, "turned you down"));
    assert!(game.ask(max, Request::Sit(Some(RED))).unwrap_err().is(Reason::SeatTaken));
    assert!(game[ada].rights().applicants.is_empty());

    game.skip(60);
    assert!(game.ask(max, Request::Sit(Some(RED))).unwrap_err().is(Reason::ConsentNeeded));
    game.skip(60);
    assert!(game.was_told(max, "Nobody has answered"));
    assert!(game.ask(ada, Request::Consent(game.id(max), true)).is_err());
    assert_eq!(game[max].team(), Some(GREEN));
}

#[test]
fn fewer_teams_put_nobody_on_another_s() {
    let (mut game, guests) = SteppedGame::new(lobby_of(3)).joined_by(["Ada", "Bob", "Cy"]);
    game.ask(guests[0], Request::SetTeams(2)).unwrap();
    assert_eq!(guests.map(|guest| game[guest].team()), [Some(RED), Some(GREEN), None]);
}

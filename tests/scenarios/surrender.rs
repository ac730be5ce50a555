//! Who may give a team up.

use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{FleetId, Order, Overture, PlanetId};

use crate::harness::{GuestId, RED, SteppedGame, lobby_of};

/// The code of the refusal, if there is one.
fn surrender(game: &mut SteppedGame, guest: GuestId) -> Option<String> {
    let reply = game.order(guest, game[guest].team().unwrap(), &Order::Surrender);
    reply.result.err().map(|why| why.code.to_string())
}

#[test]
fn a_shared_team_surrenders_by_a_majority_of_votes_that_are_a_minute_old_at_most() {
    let mut game = SteppedGame::new(lobby_of(2));
    let [ada, bob, cy, di] = ["Ada", "Bob", "Cy", "Di"].map(|who| game.join(who));
    [bob, cy, di].into_iter().for_each(|guest| game.share(guest, ada));
    game.start(&[ada, bob, cy, di]);

    for guest in [bob, bob, cy] {
        assert_eq!(surrender(&mut game, guest).as_deref(), Some("votes_needed"));
    }
    assert!(game.was_told(ada, "Cy wants to surrender (2 of 3"));
    game.skip(61);
    for guest in [di, cy] {
        assert_eq!(surrender(&mut game, guest).as_deref(), Some("votes_needed"));
    }
    assert_eq!(surrender(&mut game, bob), None);
    game.until("the end screen", |game| game.phase(ada) == Phase::Ended);
}

#[test]
fn a_mate_s_broken_connection_makes_no_majority_but_a_long_absence_does() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    game.share(bob, ada);
    game.start(&[ada, bob]);
    game.unplug(ada);
    assert_eq!(surrender(&mut game, bob).as_deref(), Some("votes_needed"));
    game.skip(300);
    assert_eq!(surrender(&mut game, bob), None);
}

#[test]
fn latecomers_cannot_end_a_match_and_can_hand_their_teams_back() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(3)).started_by(["Ada"]);
    for who in ["One", "Two"] {
        let guest = game.join(who);
        game.ask(guest, Request::Sit(None)).unwrap();
        assert!(!game[guest].rights().surrenders);
        assert_eq!(surrender(&mut game, guest).as_deref(), Some("latecomer"));
        game.ask(guest, Request::Spectate).unwrap();
        game.ask(guest, Request::Sit(None)).unwrap();
        assert_eq!(surrender(&mut game, guest).as_deref(), Some("latecomer"));
    }
    assert!(game[ada].strategic().unwrap().teams.iter().all(|team| !team.defeated));

    // She began the match, and getting up for a moment does not change that.
    game.ask(ada, Request::Spectate).unwrap();
    game.ask(ada, Request::Sit(None)).unwrap();
    assert_eq!(surrender(&mut game, ada), None);
}

#[test]
fn an_intruder_who_is_kicked_never_gets_to_surrender_the_host_s_team() {
    let (mut game, [ada, max]) = SteppedGame::new(lobby_of(4)).joined_by(["Ada", "Max"]);
    game.ask(ada, Request::Start).unwrap();
    game.ask(max, Request::Sit(Some(RED))).unwrap_err();
    game.until("the match", |game| game.phase(ada) == Phase::Playing);
    game.ask(ada, Request::Kick(game.id(max))).unwrap();

    let max = game.join("Max");
    game.ask(max, Request::Sit(None)).unwrap_err();
    assert!(game.order(max, RED, &Order::Surrender).result.unwrap_err().is(Reason::Spectator));
    assert!(game[ada].rights().applicants.is_empty());
}

#[test]
fn a_latecomer_cannot_give_away_what_the_team_has() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(3)).started_by(["Ada"]);
    let accomplice = game.join("Max");
    game.ask(accomplice, Request::Sit(None)).unwrap();
    game.run(10.0);
    let team = game[accomplice].team().unwrap();
    for gift in
        [Overture::Tribute, Overture::GivePlanet(PlanetId(1)), Overture::GiveFleet(FleetId(257))]
    {
        let reply = game.order(accomplice, team, &Order::Treat(RED, gift));
        assert!(reply.result.unwrap_err().is(Reason::Latecomer));
    }
    game.order(accomplice, team, &Order::Treat(RED, Overture::Truce)).result.unwrap();
    game.order(ada, RED, &Order::Treat(team, Overture::Tribute)).result.unwrap();
}

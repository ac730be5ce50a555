//! Nobody can hold the others up by doing nothing.

use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{AllianceId, Order};

use crate::harness::{BLUE, GREEN, RED, SteppedGame, lobby_of};

#[test]
fn the_match_starts_without_a_leader_who_never_gets_ready() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    assert!(game[ada].is_leader());

    game.ask(bob, Request::Ready(true)).unwrap();
    assert!(game[ada].lobby().unwrap().deadline.is_some());

    let waited = game.until("the match", |game| game.phase(bob) == Phase::Playing);
    assert_eq!((waited.round(), game[ada].team()), (33.0, Some(RED)));
}

#[test]
fn one_impatient_player_cannot_start_while_most_are_still_choosing() {
    let (mut game, [_, _, cy]) = SteppedGame::new(lobby_of(4)).joined_by(["Ada", "Bob", "Cy"]);
    game.ask(cy, Request::Ready(true)).unwrap();
    game.run(80.0);
    assert_eq!(game.phase(cy), Phase::Lobby);

    // Once the other two count as idle, they are no longer waited for.
    assert!(game.until("the match", |game| game.phase(cy) == Phase::Playing) < 15.0);
}

#[test]
fn the_lead_passes_from_an_idle_leader_but_the_power_to_ban_does_not() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    assert!(game.ask(bob, Request::SetSeed(1)).unwrap_err().is(Reason::NotLeader));

    game.run(91.0);
    game.ask(bob, Request::SetSeed(1)).unwrap();
    assert!(game.ask(bob, Request::Ban(game.id(ada))).unwrap_err().is(Reason::NotHost));

    game.ask(ada, Request::SetSeed(2)).unwrap();
    assert!(game[ada].is_leader());
}

#[test]
fn the_end_screen_does_not_wait_for_ever() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).started_by(["Ada", "Bob"]);
    game.order(ada, RED, &Order::Surrender).result.unwrap();
    game.until("the end screen", |game| game.phase(bob) == Phase::Ended);

    game.ask(bob, Request::Rematch).unwrap();
    assert_eq!(game.until("the lobby", |game| game.phase(bob) == Phase::Lobby).round(), 30.0);
    assert!(game[bob].me().unwrap().ready);
    assert_eq!(game[bob].strategic(), None);
}

#[test]
fn an_idle_player_does_not_keep_a_newcomer_at_the_end_screen() {
    for asks in [true, false] {
        let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).started_by(["Ada"]);
        game.order(ada, RED, &Order::Surrender).result.unwrap();
        game.skip(95);

        let bob = game.join("Bob");
        if asks {
            game.ask(bob, Request::Rematch).unwrap();
        }
        let waited = game.until("the lobby", |game| game.phase(bob) == Phase::Lobby);
        assert!(waited <= if asks { 0.0 } else { 30.0 } && game[bob].team().is_some(), "{waited}");
    }
}

#[test]
fn an_idle_player_gives_up_their_seat_in_a_full_lobby_and_a_ready_one_does_not() {
    let (mut game, [ada, bob, cy]) = SteppedGame::new(lobby_of(3)).joined_by(["Ada", "Bob", "Cy"]);
    let di = game.join("Di");
    assert!(game.ask(di, Request::Sit(None)).unwrap_err().is(Reason::SeatTaken));

    game.skip(80);
    game.ask(cy, Request::Ready(false)).unwrap();
    game.ask(ada, Request::Ready(true)).unwrap();
    game.skip(15);
    game.ask(di, Request::Sit(None)).unwrap();

    assert_eq!([ada, bob, di].map(|guest| game[guest].team()), [Some(RED), None, Some(GREEN)]);
    assert!(game.was_told(bob, "your seat was given away"));
}

#[test]
fn throwaway_keys_cannot_hold_the_free_teams_but_those_who_began_keep_theirs() {
    let (mut game, [_, bob]) = SteppedGame::new(lobby_of(3)).started_by(["Ada", "Bob"]);
    let max = game.join("Max");
    game.ask(max, Request::Sit(None)).unwrap();
    [bob, max].into_iter().for_each(|guest| game.unplug(guest));
    let cy = game.join("Cy");
    assert!(game.ask(cy, Request::Sit(None)).unwrap_err().is(Reason::SeatTaken));

    game.skip(15 * 60);
    assert!(game.ask(cy, Request::Sit(Some(GREEN))).unwrap_err().is(Reason::ConsentNeeded));
    game.ask(cy, Request::Sit(None)).unwrap();
    game.plug_in(bob);
    assert_eq!([bob, cy].map(|guest| game[guest].team()), [Some(GREEN), Some(BLUE)]);
}

#[test]
fn a_guest_cannot_stop_a_start_that_the_leader_has_forced() {
    let (mut game, [ada, max]) = SteppedGame::new(lobby_of(3)).joined_by(["Ada", "Max"]);
    game.ask(max, Request::Ready(true)).unwrap();
    game.ask(ada, Request::Start).unwrap();
    game.ask(max, Request::Ready(false)).unwrap();
    let why = game.ask(max, Request::SetAlliance(GREEN, AllianceId(2))).unwrap_err();
    assert!(why.is(Reason::NotLeader));
    assert!(game.until("the match", |game| game.phase(ada) == Phase::Playing) < 3.0);
}

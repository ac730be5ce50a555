//! Nobody can hold the others up by doing nothing.

use myriad_protocol::control::{Phase, Reason, Request};
use myriad_protocol::{AllianceId, Order};

use crate::harness::{BLUE, GREEN, RED, Table, lobby_of};

#[test]
fn the_match_starts_without_a_leader_who_never_gets_ready() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    assert!(table[ada].is_leader());

    table.ask(bob, Request::Ready(true)).unwrap();
    assert!(table[ada].lobby().unwrap().deadline.is_some());

    let waited = table.until("the match", |table| table.phase(bob) == Phase::Playing);
    assert_eq!((waited.round(), table[ada].team()), (33.0, Some(RED)));
}

#[test]
fn one_impatient_player_cannot_start_while_most_are_still_choosing() {
    let (mut table, [_, _, cy]) = Table::new(lobby_of(4)).joined_by(["Ada", "Bob", "Cy"]);
    table.ask(cy, Request::Ready(true)).unwrap();
    table.run(80.0);
    assert_eq!(table.phase(cy), Phase::Lobby);

    // Once the other two count as idle, they are no longer waited for.
    assert!(table.until("the match", |table| table.phase(cy) == Phase::Playing) < 15.0);
}

#[test]
fn the_lead_passes_from_an_idle_leader_but_the_power_to_ban_does_not() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    assert!(table.ask(bob, Request::SetSeed(1)).unwrap_err().is(Reason::NotLeader));

    table.run(91.0);
    table.ask(bob, Request::SetSeed(1)).unwrap();
    assert!(table.ask(bob, Request::Ban(table.id(ada))).unwrap_err().is(Reason::NotHost));

    table.ask(ada, Request::SetSeed(2)).unwrap();
    assert!(table[ada].is_leader());
}

#[test]
fn the_end_screen_does_not_wait_for_ever() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).started_by(["Ada", "Bob"]);
    table.order(ada, RED, &Order::Surrender).result.unwrap();
    table.until("the end screen", |table| table.phase(bob) == Phase::Ended);

    table.ask(bob, Request::Rematch).unwrap();
    assert_eq!(table.until("the lobby", |table| table.phase(bob) == Phase::Lobby).round(), 30.0);
    assert!(table[bob].me().unwrap().ready);
    assert_eq!(table[bob].strategic(), None);
}

#[test]
fn an_idle_player_does_not_keep_a_newcomer_at_the_end_screen() {
    for asks in [true, false] {
        let (mut table, [ada]) = Table::new(lobby_of(2)).started_by(["Ada"]);
        table.order(ada, RED, &Order::Surrender).result.unwrap();
        table.skip(95);

        let bob = table.join("Bob");
        if asks {
            table.ask(bob, Request::Rematch).unwrap();
        }
        let waited = table.until("the lobby", |table| table.phase(bob) == Phase::Lobby);
        assert!(waited <= if asks { 0.0 } else { 30.0 } && table[bob].team().is_some(), "{waited}");
    }
}

#[test]
fn an_idle_player_gives_up_their_seat_in_a_full_lobby_and_a_ready_one_does_not() {
    let (mut table, [ada, bob, cy]) = Table::new(lobby_of(3)).joined_by(["Ada", "Bob", "Cy"]);
    let di = table.join("Di");
    assert!(table.ask(di, Request::Sit(None)).unwrap_err().is(Reason::SeatTaken));

    table.skip(80);
    table.ask(cy, Request::Ready(false)).unwrap();
    table.ask(ada, Request::Ready(true)).unwrap();
    table.skip(15);
    table.ask(di, Request::Sit(None)).unwrap();

    assert_eq!([ada, bob, di].map(|guest| table[guest].team()), [Some(RED), None, Some(GREEN)]);
    assert!(table.was_told(bob, "your seat was given away"));
}

#[test]
fn throwaway_keys_cannot_hold_the_free_teams_but_those_who_began_keep_theirs() {
    let (mut table, [_, bob]) = Table::new(lobby_of(3)).started_by(["Ada", "Bob"]);
    let max = table.join("Max");
    table.ask(max, Request::Sit(None)).unwrap();
    [bob, max].into_iter().for_each(|guest| table.unplug(guest));
    let cy = table.join("Cy");
    assert!(table.ask(cy, Request::Sit(None)).unwrap_err().is(Reason::SeatTaken));

    table.skip(15 * 60);
    assert!(table.ask(cy, Request::Sit(Some(GREEN))).unwrap_err().is(Reason::ConsentNeeded));
    table.ask(cy, Request::Sit(None)).unwrap();
    table.plug_in(bob);
    assert_eq!([bob, cy].map(|guest| table[guest].team()), [Some(GREEN), Some(BLUE)]);
}

#[test]
fn a_guest_cannot_stop_a_start_that_the_leader_has_forced() {
    let (mut table, [ada, max]) = Table::new(lobby_of(3)).joined_by(["Ada", "Max"]);
    table.ask(max, Request::Ready(true)).unwrap();
    table.ask(ada, Request::Start).unwrap();
    table.ask(max, Request::Ready(false)).unwrap();
    let why = table.ask(max, Request::SetAlliance(GREEN, AllianceId(2))).unwrap_err();
    assert!(why.is(Reason::NotLeader));
    assert!(table.until("the match", |table| table.phase(ada) == Phase::Playing) < 3.0);
}

//! Who may give a team up.

use myriad_protocol::Order;
use myriad_protocol::control::{Phase, Reason, Request};

use crate::harness::{Guest, RED, Table, lobby_of};

/// The code of the refusal, if there is one.
fn surrender(table: &mut Table, guest: Guest) -> Option<String> {
    let reply = table.order(guest, table[guest].team().unwrap(), &Order::Surrender);
    reply.result.err().map(|why| why.code.to_string())
}

#[test]
fn a_shared_team_surrenders_by_a_majority_of_votes_that_are_a_minute_old_at_most() {
    let mut table = Table::new(lobby_of(2));
    let [ada, bob, cy, di] = ["Ada", "Bob", "Cy", "Di"].map(|who| table.join(who));
    [bob, cy, di].into_iter().for_each(|guest| table.share(guest, ada));
    table.start(&[ada, bob, cy, di]);

    for guest in [bob, bob, cy] {
        assert_eq!(surrender(&mut table, guest).as_deref(), Some("votes_needed"));
    }
    assert!(table.was_told(ada, "Cy wants to surrender (2 of 3"));
    table.skip(61);
    for guest in [di, cy] {
        assert_eq!(surrender(&mut table, guest).as_deref(), Some("votes_needed"));
    }
    assert_eq!(surrender(&mut table, bob), None);
    table.until("the end screen", |table| table.phase(ada) == Phase::Ended);
}

#[test]
fn a_mate_s_broken_connection_makes_no_majority_but_a_long_absence_does() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).joined_by(["Ada", "Bob"]);
    table.share(bob, ada);
    table.start(&[ada, bob]);
    table.unplug(ada);
    assert_eq!(surrender(&mut table, bob).as_deref(), Some("votes_needed"));
    table.skip(300);
    assert_eq!(surrender(&mut table, bob), None);
}

#[test]
fn latecomers_cannot_end_a_match_and_can_hand_their_teams_back() {
    let (mut table, [ada]) = Table::new(lobby_of(3)).started_by(["Ada"]);
    for who in ["One", "Two"] {
        let guest = table.join(who);
        table.ask(guest, Request::Sit(None)).unwrap();
        assert!(!table[guest].rights().surrenders);
        assert_eq!(surrender(&mut table, guest).as_deref(), Some("latecomer"));
        table.ask(guest, Request::Spectate).unwrap();
        table.ask(guest, Request::Sit(None)).unwrap();
        assert_eq!(surrender(&mut table, guest).as_deref(), Some("latecomer"));
    }
    assert!(table[ada].strategic().unwrap().teams.iter().all(|team| !team.defeated));

    // She began the match, and getting up for a moment does not change that.
    table.ask(ada, Request::Spectate).unwrap();
    table.ask(ada, Request::Sit(None)).unwrap();
    assert_eq!(surrender(&mut table, ada), None);
}

#[test]
fn an_intruder_who_is_kicked_never_gets_to_surrender_the_host_s_team() {
    let (mut table, [ada, max]) = Table::new(lobby_of(4)).joined_by(["Ada", "Max"]);
    table.ask(ada, Request::Start).unwrap();
    table.ask(max, Request::Sit(Some(RED))).unwrap_err();
    table.until("the match", |table| table.phase(ada) == Phase::Playing);
    table.ask(ada, Request::Kick(table.id(max))).unwrap();

    let max = table.join("Max");
    table.ask(max, Request::Sit(None)).unwrap_err();
    assert!(table.order(max, RED, &Order::Surrender).result.unwrap_err().is(Reason::Spectator));
    assert!(table[ada].rights().applicants.is_empty());
}

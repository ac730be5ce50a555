//! Each player has two pauses of a minute.

use myriad_protocol::control::{Phase, Presence, Reason, Request};

use crate::harness::{Table, lobby_of};

#[test]
fn a_pause_stops_the_war_and_ends_by_itself() {
    let mut table = Table::new(lobby_of(2));
    let (ada, bob) = (table.join("Ada"), table.join("Bob"));
    table.start(&[ada, bob]);
    table.run(40.0);

    table.ask(ada, Request::Pause).unwrap();
    let frozen = table.state_hash();
    let eve = table.watch("Eve");
    table.run(58.0);
    assert_eq!(table.state_hash(), frozen);
    assert!(table[eve].strategic().is_some(), "a joiner sees a paused war");
    assert_eq!(table[bob].status().unwrap().speed, 0.0);

    assert!(table.until("the war", |table| table.phase(bob) == Phase::Playing) < 2.0);
    table.run(2.0);
    assert_ne!(table.state_hash(), frozen);
    assert_eq!(table[bob].me().unwrap().presence, Presence::Here, "waiting is not idling");
}

#[test]
fn the_third_pause_is_refused_even_after_a_rejoin() {
    let mut table = Table::new(lobby_of(2));
    let (ada, bob, eve) = (table.join("Ada"), table.join("Bob"), table.watch("Eve"));
    table.start(&[ada, bob]);
    for _ in 0..2 {
        table.ask(ada, Request::Pause).unwrap();
        assert!(table.ask(eve, Request::Resume).unwrap_err().is(Reason::Spectator));
        table.ask(bob, Request::Resume).unwrap();
    }

    let ada = table.join("Ada");
    assert!(table.ask(ada, Request::Pause).unwrap_err().is(Reason::NoPausesLeft));
    assert!(table.ask(eve, Request::Pause).unwrap_err().is(Reason::Spectator));
    table.ask(bob, Request::Pause).unwrap();
}

//! Nobody can hold the others up by doing nothing.

use myriad_protocol::Order;
use myriad_protocol::control::{Phase, Reason, Request};

use crate::harness::{RED, Table, lobby_of};

#[test]
fn the_match_starts_without_a_leader_who_never_gets_ready() {
    let mut table = Table::new(lobby_of(2));
    let (ada, bob) = (table.join("Ada"), table.join("Bob"));
    assert!(table[ada].is_leader());

    table.ask(bob, Request::Ready(true)).unwrap();
    assert!(table[ada].lobby().unwrap().deadline.is_some());

    let waited = table.until("the match", |table| table.phase(bob) == Phase::Playing);
    assert_eq!((waited.round(), table[ada].team()), (33.0, Some(RED)));
}

#[test]
fn one_impatient_player_cannot_start_while_most_are_still_choosing() {
    let mut table = Table::new(lobby_of(4));
    let [_, _, cy] = ["Ada", "Bob", "Cy"].map(|who| table.join(who));
    table.ask(cy, Request::Ready(true)).unwrap();
    table.run(80.0);
    assert_eq!(table.phase(cy), Phase::Lobby);

    // Once the other two count as idle, they are no longer waited for.
    assert!(table.until("the match", |table| table.phase(cy) == Phase::Playing) < 15.0);
}

#[test]
fn the_lead_passes_from_an_idle_leader_but_the_power_to_ban_does_not() {
    let mut table = Table::new(lobby_of(2));
    let (ada, bob) = (table.join("Ada"), table.join("Bob"));
    assert!(table.ask(bob, Request::SetSeed(1)).unwrap_err().is(Reason::NotLeader));

    table.run(91.0);
    table.ask(bob, Request::SetSeed(1)).unwrap();
    assert!(table.ask(bob, Request::Ban(table.id(ada))).unwrap_err().is(Reason::NotHost));

    table.ask(ada, Request::SetSeed(2)).unwrap();
    assert!(table[ada].is_leader());
}

#[test]
fn the_end_screen_does_not_wait_for_ever() {
    let mut table = Table::new(lobby_of(2));
    let (ada, bob) = (table.join("Ada"), table.join("Bob"));
    table.start(&[ada, bob]);
    table.order(ada, RED, &Order::Surrender).result.unwrap();
    table.until("the end screen", |table| table.phase(bob) == Phase::Ended);

    table.ask(bob, Request::Rematch).unwrap();
    assert_eq!(table.until("the lobby", |table| table.phase(bob) == Phase::Lobby).round(), 30.0);
    assert!(table[bob].me().unwrap().ready);
    assert_eq!(table[bob].strategic(), None);
}

#[test]
fn a_match_that_everybody_has_left_gives_way_to_the_lobby() {
    let mut table = Table::new(lobby_of(2));
    let ada = table.join("Ada");
    table.start(&[ada]);
    table.unplug(ada);

    // A slow host skips most of the half hour's ticks.
    table.slow_host_down(std::time::Duration::from_secs(5));
    table.run(29.0 * 60.0);
    assert!(table.host.simulation().is_some());
    table.run(2.0 * 60.0);
    assert!(table.host.simulation().is_none());
}

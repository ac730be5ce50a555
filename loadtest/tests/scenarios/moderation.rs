//! The host can kick and ban.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Reason, Request};

use crate::harness::{GREEN, Table, identity, lobby_of};

#[test]
fn a_kick_frees_the_seat_and_lasts_until_the_player_joins_by_hand() {
    let mut table = Table::new(lobby_of(2));
    let (ada, bob) = (table.join("Ada"), table.join("Bob"));

    table.ask(ada, Request::Kick(table.id(bob))).unwrap();
    assert_eq!((table.closed_by(bob), table[ada].members().count()), (Some("kicked"), 1));

    let bob = table.join("Bob");
    assert_eq!(table[bob].team(), Some(GREEN));
}

#[test]
fn a_kick_or_a_ban_reaches_somebody_who_was_away() {
    for (expel, code) in [(Request::Kick as fn(_) -> _, "kicked"), (Request::Ban, "banned")] {
        let mut table = Table::new(lobby_of(2));
        let (ada, bob) = (table.join("Ada"), table.join("Bob"));
        table.unplug(bob);
        table.ask(ada, expel(table.id(bob))).unwrap();
        table.plug_in(bob);
        assert_eq!(table.closed_by(bob), Some(code));
    }
}

#[test]
fn the_owner_is_the_host_whoever_came_first() {
    let mut options = lobby_of(2);
    options.owner = Some(identity("Ada").key());
    let mut table = Table::new(options);
    let (bob, ada) = (table.join("Bob"), table.join("Ada"));

    assert!(table[ada].is_host() && table[ada].is_leader());
    assert!(table.ask(bob, Request::Kick(table.id(ada))).unwrap_err().is(Reason::NotHost));
    assert!(table.ask(ada, Request::Ban(table.id(ada))).unwrap_err().is(Reason::Invalid));
    assert!(table.ask(ada, Request::Ban(PlayerId(77))).unwrap_err().is(Reason::Invalid));
}

#[test]
fn on_an_open_server_coming_first_gives_no_power_to_ban() {
    let mut options = lobby_of(2);
    options.open = true;
    let mut table = Table::new(options);
    let (stranger, bob) = (table.join("Ada"), table.join("Bob"));
    assert!(table.ask(stranger, Request::Ban(table.id(bob))).unwrap_err().is(Reason::NotHost));
}

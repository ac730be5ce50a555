//! An order that may not be given is refused with its reason, and changes nothing.

use myriad_protocol::control::{ORDER_WINDOW, Phase, Reason, Request};
use myriad_protocol::{FleetId, Mix, Order, PlanetId, Share, Source};

use crate::harness::{GREEN, RED, Table, home, lobby_of, send, sortie};

#[test]
fn each_refusal_has_its_reason_and_leaves_the_state_hash_alone() {
    let mut table = Table::new(lobby_of(2));
    let (ada, bob, eve) = (table.join("Ada"), table.join("Bob"), table.watch("Eve"));
    table.start(&[ada, bob]);
    let (ada_s_sortie, bob_s_sortie) = (sortie(&table[ada]), sortie(&table[bob]));
    let bob_s_fleet = table.order(bob, GREEN, &bob_s_sortie).fleets[0];
    let gone = table.order(ada, RED, &ada_s_sortie).fleets[0];
    table.order(ada, RED, &Order::Release { from: vec![Source::Fleet(gone)] }).result.unwrap();
    table.until("the fleet to be gone", |table| {
        !table[ada].strategic().unwrap().fleets.contains_key(&gone)
    });
    table.ask(ada, Request::Pause).unwrap();
    let (before, home) = (table.state_hash(), home(&table[ada]));
    let recall = |fleet| Order::Recall { from: vec![Source::Fleet(fleet)] };

    for (guest, team, order, code, words) in [
        (ada, GREEN, bob_s_sortie, "other_team", "You command red"),
        (ada, GREEN, Order::Surrender, "other_team", "You command red"),
        (eve, RED, ada_s_sortie.clone(), "spectator", "spectator cannot give orders"),
        (ada, RED, recall(bob_s_fleet), "not_your_fleet", "another team's"),
        (ada, RED, recall(gone), "fleet_gone", "gone"),
        (ada, RED, recall(FleetId(u32::MAX)), "fleet_gone", "gone"),
        (ada, RED, send(Source::Planet(home), Share::All, PlanetId(999)), "no_such_planet", "999"),
        (ada, RED, send(Source::Planet(PlanetId(999)), Share::All, home), "no_such_planet", "999"),
    ] {
        let why = table.order(guest, team, &order).result.unwrap_err();
        assert!(&*why.code == code && why.message.contains(words), "{order:?}: {why:?}");
        assert_eq!(table.state_hash(), before, "{order:?}");
    }

    table.order(ada, RED, &ada_s_sortie).result.unwrap();
    assert_ne!(table.state_hash(), before, "the hash would have shown an applied order");
}

#[test]
fn orders_outside_a_match_are_refused() {
    let (mut table, [ada]) = Table::new(lobby_of(2)).joined_by(["Ada"]);
    assert!(table.order(ada, RED, &Order::Surrender).result.unwrap_err().is(Reason::WrongPhase));

    table.start(&[ada]);
    table.order(ada, RED, &Order::Surrender).result.unwrap();
    table.until("the end screen", |table| table.phase(ada) == Phase::Ended);
    assert_eq!(
        &*table.order(ada, RED, &Order::Mix(Mix::Heavy)).result.unwrap_err().code,
        "match_over"
    );
}

#[test]
fn an_order_from_the_last_match_does_not_leak_into_the_rematch() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).started_by(["Ada", "Bob"]);
    table.unplug(ada);
    table[ada].order(&Order::Surrender).unwrap();

    table.order(bob, GREEN, &Order::Surrender).result.unwrap();
    table.until("the end screen", |table| table.phase(bob) == Phase::Ended);
    table.ask(bob, Request::Rematch).unwrap();
    table.until("the rematch", |table| table.phase(bob) == Phase::Playing);
    table.plug_in(ada);

    assert!(table.replies(ada).last().unwrap().result.as_ref().unwrap_err().is(Reason::OtherMatch));
    assert!(!table[ada].strategic().unwrap().teams[RED.index()].defeated);
}

#[test]
fn a_flood_of_orders_is_refused_at_both_ends() {
    let (mut table, [ada]) = Table::new(lobby_of(2)).started_by(["Ada"]);

    let taken = (0..100).filter(|_| table[ada].order(&Order::Mix(Mix::Heavy)).is_ok()).count();
    table.run(1.0);

    let refusals: Vec<_> =
        table.replies(ada).filter_map(|reply| reply.result.as_ref().err()).collect();
    assert_eq!(
        (taken, table.replies(ada).count(), refusals.len()),
        (ORDER_WINDOW, ORDER_WINDOW, 24)
    );
    assert!(refusals.iter().all(|why| why.is(Reason::TooFast)));
}

//! An order that may not be given is refused with its reason, and changes nothing.

use myriad_protocol::control::{ORDER_WINDOW, Phase, Reason, Request};
use myriad_protocol::{FleetId, Mix, Order, PlanetId, Share, Source};

use crate::harness::{GREEN, RED, SteppedGame, home, lobby_of, send, sortie};

#[test]
fn each_refusal_has_its_reason_and_leaves_the_state_hash_alone() {
    let mut game = SteppedGame::new(lobby_of(2));
    let (ada, bob, eve) = (game.join("Ada"), game.join("Bob"), game.watch("Eve"));
    game.start(&[ada, bob]);
    let (ada_s_sortie, bob_s_sortie) = (sortie(&game[ada]), sortie(&game[bob]));
    let bob_s_fleet = game.order(bob, GREEN, &bob_s_sortie).fleets[0];
    let gone = game.order(ada, RED, &ada_s_sortie).fleets[0];
    game.order(ada, RED, &Order::Release { from: vec![Source::Fleet(gone)] }).result.unwrap();
    game.until("the fleet to be gone", |game| {
        !game[ada].strategic().unwrap().fleets.contains_key(&gone)
    });
    game.ask(ada, Request::Pause).unwrap();
    let (before, home) = (game.state_hash(), home(&game[ada]));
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
        let why = game.order(guest, team, &order).result.unwrap_err();
        assert!(&*why.code == code && why.message.contains(words), "{order:?}: {why:?}");
        assert_eq!(game.state_hash(), before, "{order:?}");
    }

    game.order(ada, RED, &ada_s_sortie).result.unwrap();
    assert_ne!(game.state_hash(), before, "the hash would have shown an applied order");
}

#[test]
fn orders_outside_a_match_are_refused() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).joined_by(["Ada"]);
    assert!(game.order(ada, RED, &Order::Surrender).result.unwrap_err().is(Reason::WrongPhase));

    game.start(&[ada]);
    game.order(ada, RED, &Order::Surrender).result.unwrap();
    game.until("the end screen", |game| game.phase(ada) == Phase::Ended);
    assert_eq!(
        &*game.order(ada, RED, &Order::Mix(Mix::Heavy)).result.unwrap_err().code,
        "match_over"
    );
}

#[test]
fn an_order_from_the_last_match_does_not_leak_into_the_rematch() {
    let (mut game, [ada, bob]) = SteppedGame::new(lobby_of(2)).started_by(["Ada", "Bob"]);
    game.unplug(ada);
    game[ada].order(&Order::Surrender).unwrap();

    game.order(bob, GREEN, &Order::Surrender).result.unwrap();
    game.until("the end screen", |game| game.phase(bob) == Phase::Ended);
    game.ask(bob, Request::Rematch).unwrap();
    game.until("the rematch", |game| game.phase(bob) == Phase::Playing);
    game.plug_in(ada);

    assert!(game.replies(ada).last().unwrap().result.as_ref().unwrap_err().is(Reason::OtherMatch));
    assert!(!game[ada].strategic().unwrap().teams[RED.index()].defeated);
}

#[test]
fn a_flood_of_orders_is_refused_at_both_ends() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).started_by(["Ada"]);

    let taken = (0..100).filter(|_| game[ada].order(&Order::Mix(Mix::Heavy)).is_ok()).count();
    game.run(1.0);

    let refusals: Vec<_> =
        game.replies(ada).filter_map(|reply| reply.result.as_ref().err()).collect();
    assert_eq!(
        (taken, game.replies(ada).count(), refusals.len()),
        (ORDER_WINDOW, ORDER_WINDOW, 24)
    );
    assert!(refusals.iter().all(|why| why.is(Reason::TooFast)));
}

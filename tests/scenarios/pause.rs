//! Each team has two pauses of a minute, and a solo player as many as they like.

use myriad_protocol::control::{Phase, Presence, Reason, Request};

use crate::harness::{Table, lobby_of, war_of};

#[test]
fn a_pause_stops_the_war_and_ends_by_itself() {
    let (mut table, [ada, bob]) = Table::new(lobby_of(2)).started_by(["Ada", "Bob"]);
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

#[test]
fn a_new_key_gains_no_pause_on_the_same_team_or_on_another() {
    let (mut table, [max]) = Table::new(war_of(4)).joined_by(["Max"]);
    table.ask(max, Request::Sit(None)).unwrap();
    for _ in 0..2 {
        table.ask(max, Request::Pause).unwrap();
        table.ask(max, Request::Resume).unwrap();
    }
    let twin = table.join("Twin");
    table.share(twin, max);
    assert!(table.ask(twin, Request::Pause).unwrap_err().is(Reason::NoPausesLeft));

    [max, twin].into_iter().for_each(|guest| table.unplug(guest));
    let third = table.join("Third");
    table.ask(third, Request::Sit(None)).unwrap();
    assert_ne!(table[third].team(), table[max].team());
    assert!(table.ask(third, Request::Pause).unwrap_err().is(Reason::NoPausesLeft));
}

#[test]
fn a_solo_player_pauses_freely_until_somebody_else_sits_down() {
    let (mut table, [ada]) = Table::new(lobby_of(2)).started_by(["Ada"]);
    for _ in 0..5 {
        table.ask(ada, Request::Resume).unwrap();
        table.ask(ada, Request::Pause).unwrap();
    }
    let paused_at = table.tick();
    table.skip(3600);
    assert!(table.phase(ada).is_open_ended() && table.tick() == paused_at);

    let bob = table.join("Bob");
    table.ask(bob, Request::Sit(None)).unwrap();
    assert_eq!(table.until("the war", |table| table.phase(bob) == Phase::Playing).round(), 60.0);
    assert!(!table[ada].rights().pauses_freely && table[ada].me().unwrap().pauses_left == 2);
}

//! The lobby and the seats of a match against waves.

use myriad_protocol::control::{Reason, Request};
use myriad_protocol::{AllianceId, TeamId};

use crate::harness::{GREEN, RED, Table, lobby_of, name};

#[test]
fn the_preset_allies_every_seat_and_another_parts_them_again() {
    let (mut table, [ada]) = Table::new(lobby_of(4)).joined_by(["Ada"]);
    table.ask(ada, Request::SetPreset(name("onslaught"))).unwrap();
    assert!(table[ada].chart().unwrap().allied(RED, GREEN));
    let why = table.ask(ada, Request::SetAlliance(GREEN, AllianceId(1))).unwrap_err();
    assert!(why.message.contains("all allies"), "{why:?}");

    table.ask(ada, Request::SetPreset(name("skirmish"))).unwrap();
    assert!(!table[ada].chart().unwrap().allied(RED, GREEN));
}

#[test]
fn one_can_play_alone_and_nobody_can_take_the_waves() {
    let (mut table, waves) = (Table::new(lobby_of(4)), TeamId(1));
    let (ada, eve) = (table.join("Ada"), table.watch("Eve"));
    table.ask(ada, Request::SetPreset(name("onslaught"))).unwrap();
    table.ask(ada, Request::SetTeams(1)).unwrap();
    assert_eq!(table[eve].lobby().unwrap().seats.len(), 1);
    assert!(table.ask(ada, Request::SetAi(waves, name("easy"))).is_err());

    let is_refused = |table: &mut Table| {
        let why = table.ask(eve, Request::Sit(Some(waves))).unwrap_err();
        assert!(why.message.contains("Nobody can command"), "{why:?}");
        assert!(table.ask(eve, Request::Sit(None)).unwrap_err().is(Reason::SeatTaken));
    };
    is_refused(&mut table);
    table.start(&[ada]);
    is_refused(&mut table);
    table.until("a wave is announced", |table| {
        table[eve].strategic().is_some_and(|state| state.next_wave.is_some())
    });
}

//! Who is told the AI's reasons and the simulation's structures, and what that costs.

use myriad_protocol::control::{Reason, Request};
use myriad_protocol::insight::{Insight, Probe, ProbeKind};
use myriad_protocol::{PlanetId, TeamId};
use myriad_session::Event;

use crate::harness::{GREEN, Guest, RED, Table, war_of};

fn insight(table: &Table, guest: Guest) -> &Insight {
    table[guest].replica().insight().unwrap()
}

fn fighters_of(team: Option<TeamId>) -> Option<Probe> {
    Some(Probe { kind: ProbeKind::FIGHTERS, team, around: PlanetId(0), reach: u16::MAX })
}

#[test]
fn a_spectator_chooses_any_team_and_keeps_it_through_a_reconnection() {
    let mut table = Table::new(war_of(2));
    let eve = table.watch("Eve");
    table.run(2.0);
    assert_eq!(*insight(&table, eve), Insight::default());
    for team in [GREEN, RED] {
        table[eve].watch_reasoning(Some(team));
        table.run(0.5);
        assert!(insight(&table, eve).reasoning[&team].allotments[0].ships > 100);
    }
    table.unplug(eve);
    table.plug_in(eve);
    table.run(0.5);
    assert!(insight(&table, eve).reasoning.keys().eq([&RED]));
}

#[test]
fn asking_for_another_team_gets_a_player_not_one_byte() {
    // Two tables with one seed play the same match, so any difference is the question's.
    let received = |ask: Option<TeamId>, gets_up: bool| {
        let mut table = Table::new(war_of(2));
        let (ada, eve) = (table.join("Ada"), table.watch("Eve"));
        table.ask(ada, Request::Sit(Some(RED))).unwrap();
        if gets_up {
            table.ask(ada, Request::Spectate).unwrap();
        }
        // The answer exists, since somebody else has a right to it.
        table[eve].watch_reasoning(Some(GREEN));
        table[ada].watch_reasoning(ask);
        table.run(3.0);
        let refused =
            |event: &Event| matches!(event, Event::Refused(why) if why.is(Reason::OtherTeam));
        assert_eq!(table.events(ada).iter().any(refused), ask == Some(GREEN));
        assert!(insight(&table, eve).reasoning.contains_key(&GREEN));
        assert!(insight(&table, ada).reasoning.keys().copied().eq(ask.filter(|&it| it == RED)));
        table.snapshot_bytes_sent(ada)
    };
    for gets_up in [false, true] {
        assert_eq!(received(Some(GREEN), gets_up), received(None, gets_up));
    }
    assert!(received(Some(RED), false) > received(None, false));
}

#[test]
fn a_spectator_who_sits_down_loses_the_other_teams() {
    let mut table = Table::new(war_of(2));
    let eve = table.watch("Eve");
    table[eve].watch_reasoning(Some(GREEN));
    table[eve].watch_probe(fighters_of(Some(GREEN)));
    table.run(1.0);
    let teams = |table: &Table| {
        let ships = &insight(table, eve).intentions.as_ref().unwrap().ships;
        std::collections::BTreeSet::from_iter(ships.iter().map(|ship| ship.team))
    };
    assert_eq!(teams(&table), [GREEN].into());

    table.ask(eve, Request::Sit(Some(RED))).unwrap();
    let sat_at = table.tick();
    table.run(3.0);
    assert!(insight(&table, eve).reasoning.get(&GREEN).is_none_or(|it| it.at < sat_at));
    assert_eq!(teams(&table), [RED].into());
}

#[test]
fn answers_fit_a_thin_budget() {
    let mut options = war_of(2);
    (options.host.game.ships, options.host.budget) = (Some(3000), 128_000 / 8);
    let mut table = Table::new(options);
    let eve = table.watch("Eve");
    table[eve].watch_reasoning(Some(GREEN));
    table[eve].watch_probe(fighters_of(None));
    table.run(3.0);
    let before = table[eve].traffic().snapshot_bytes;
    table.run(10.0);
    assert!(table[eve].traffic().snapshot_bytes - before <= 10 * 128_000 / 8);
    assert!(insight(&table, eve).intentions.is_some());
    assert!(insight(&table, eve).reasoning[&GREEN].at.seconds() > 9.0);
    assert_eq!(table[eve].replica().stats().resyncs, 0);
}

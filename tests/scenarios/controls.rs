//! The speed, live tuning, and matches that loop.

use myriad_host::Start;
use myriad_protocol::control::{FigureKey, Phase, Reason, Request};
use myriad_server::ServerOptions;

use crate::harness::{Table, identity, rules_file, war_of};

fn owned_by_ada(mut options: ServerOptions) -> Table {
    options.host.owner = Some(identity("Ada").key());
    Table::new(options)
}

fn tune(key: &str, value: f64) -> Request {
    Request::Tune(FigureKey::lossy(key), value)
}

#[test]
fn nobody_but_the_owner_may_set_the_speed_or_tune() {
    // On a dedicated server there is no owner, and the first player leads and hosts.
    for mut table in [owned_by_ada(war_of(2)), Table::new(war_of(2))] {
        for guest in [table.join("Bob"), table.watch("Eve")] {
            for request in [Request::SetSpeed(2.0), tune("ships.frigate.speed", 20.0)] {
                assert!(table.ask(guest, request).unwrap_err().is(Reason::NotOwner));
            }
            assert_eq!(table[guest].controls(), None);
        }
        let figures = table.sim().figures();
        assert!(figures.iter().all(|figure| figure.value == figure.original));
    }
}

#[test]
fn a_tuned_figure_reaches_the_owner_s_panel_and_everybody_s_forecasts() {
    let mut table = owned_by_ada(war_of(2));
    let (ada, bob) = (table.watch("Ada"), table.join("Bob"));
    table.ask(ada, tune("ships.capital_ship.speed", 5.0)).unwrap();

    let figures = &table[ada].controls().unwrap().figures;
    let changed: Vec<_> = figures.iter().filter(|it| it.value != it.original).collect();
    assert_eq!((changed.len(), changed[0].value), (1, 5.0));
    assert!(table.was_told(bob, "Ada set ships.capital_ship.speed to 5"));
    let late = table.watch("Eve");
    for guest in [bob, late] {
        assert_eq!(table[guest].strategic().unwrap().fleet_speed, Some(5.0));
    }
    for request in [Request::SetSpeed(f32::NAN), Request::SetSpeed(9.0), tune("ai.near", f64::NAN)]
    {
        assert!(table.ask(ada, request).unwrap_err().is(Reason::Invalid));
    }
}

#[test]
fn every_speed_keeps_its_pace_and_the_viewer_s_budget() {
    let mut options = war_of(2);
    (options.host.game.ships, options.host.budget) = (Some(4000), 200_000 / 8);
    let mut table = owned_by_ada(options);
    let ada = table.watch("Ada");
    // The table takes one tick in each of its 10 ms steps, so it cannot go past 3.3×.
    for speed in [0.25, 1.5, 3.0] {
        table.ask(ada, Request::SetSpeed(speed)).unwrap();
        assert_eq!(table[ada].controls().unwrap().speed, speed);
        let meter = |table: &Table| (table.tick(), table[ada].traffic().snapshot_bytes);
        let before = meter(&table);
        table.run(8.0);
        let (seconds, bytes) =
            (meter(&table).0.since(before.0).seconds(), meter(&table).1 - before.1);
        assert!((seconds / 8.0 - speed).abs() < 0.02, "{seconds} s at {speed}×");
        assert!(bytes <= 8 * 200_000 / 8, "{bytes} bytes at {speed}×");
        assert!(table[ada].replica().ship_count() > 300);
    }
}

#[test]
fn a_loop_begins_match_after_match_where_a_single_one_stays_ended() {
    let short = rules_file("victory.deadline_seconds = 2");
    let table = |start| {
        let mut options = war_of(2);
        (options.host.start, options.host.game.rules) = (start, Some(short.path().into()));
        Table::new(options)
    };
    let mut looping = table(Start::Loop);
    let (eve, mut seeds) = (looping.watch("Eve"), Vec::new());
    for _ in 0..3 {
        looping.until("the end", |table| table.phase(eve) == Phase::Ended);
        seeds.push(looping[eve].chart().unwrap().seed);
        let waited = looping.until("the next", |table| table.phase(eve) == Phase::Playing);
        assert!((9.5..10.5).contains(&waited), "{waited}");
    }
    assert_eq!(seeds, [7, 8, 9]);

    let mut once = table(Start::Once);
    let eve = once.watch("Eve");
    once.run(40.0);
    assert_eq!(once.phase(eve), Phase::Ended);
    once.ask(eve, Request::Rematch).unwrap();
    assert_eq!(once.phase(eve), Phase::Playing);
}

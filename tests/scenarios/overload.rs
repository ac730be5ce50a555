//! A server that cannot keep up slows down, says so, and does not race afterwards.

use std::time::Duration;

use myriad_session::Event;

use crate::harness::{Table, war_of};

#[test]
fn overload_slows_the_game_for_as_long_as_it_lasts() {
    let mut table = Table::new(war_of(2));
    let eve = table.watch("Eve");
    let status = |table: &Table| table[eve].status().cloned().unwrap();
    table.run(3.0);
    assert!((status(&table).speed - 1.0).abs() < 0.01 && !status(&table).overloaded);

    table.slow_host_down(Duration::from_millis(40));
    table.run(10.0);
    assert!(status(&table).speed < 0.5 && status(&table).overloaded, "{:?}", status(&table));
    assert_eq!(status(&table).tick_ms().unwrap().p50, 40.0);
    assert!(table.was_told(eve, "cannot keep up"));

    table.slow_host_down(Duration::ZERO);
    let before = table.tick();
    table.run(6.0);
    assert!((180..=184).contains(&table.tick().since(before).0), "lost time is not made up");
    assert!(table.was_told(eve, "keeps up again"));
}

#[test]
fn a_snapshot_s_age_is_counted_from_when_it_was_due() {
    let mut table = Table::new(war_of(2));
    table.run(7.0);
    let eve = table.watch("Eve");
    table.run(5.0);

    // The wire takes 20 to 60 ms, each end up to a 10 ms step, and the clock may be 20 ms out.
    let ages = table.events(eve).iter().rev().filter_map(|event| match event {
        Event::Snapshot { age, .. } => Some(age.unwrap().as_millis()),
        _ => None,
    });
    let ages: Vec<_> = ages.take(30).collect();
    assert!(ages.len() == 30 && ages.iter().all(|age| (5..=100).contains(age)), "{ages:?}");
}

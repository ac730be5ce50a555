//! A server that cannot keep up slows down, says so, and does not race afterwards.

use std::time::Duration;

use myriad_session::Event;

use crate::harness::{SteppedGame, war_of};

#[test]
fn overload_slows_the_game_for_as_long_as_it_lasts() {
    let mut game = SteppedGame::new(war_of(2));
    let eve = game.watch("Eve");
    let status = |game: &SteppedGame| game[eve].status().cloned().unwrap();
    game.run(3.0);
    assert!((status(&game).speed - 1.0).abs() < 0.01 && !status(&game).overloaded);

    game.slow_host_down(Duration::from_millis(40));
    game.run(10.0);
    assert!(status(&game).speed < 0.5 && status(&game).overloaded, "{:?}", status(&game));
    assert_eq!(status(&game).tick_ms().unwrap().p50, 40.0);
    assert!(game.was_told(eve, "cannot keep up"));
    assert!(game.host.vitals().to_string().contains("short of    CPU\n"));

    game.slow_host_down(Duration::ZERO);
    let before = game.tick();
    game.run(6.0);
    assert!((180..=184).contains(&game.tick().since(before).0), "lost time is not made up");
    assert!(game.was_told(eve, "keeps up again"));
    game.run(6.0);
    assert_eq!(game.host.vitals().short_of, None);
}

#[test]
fn a_snapshot_s_age_is_counted_from_when_it_was_due() {
    let mut game = SteppedGame::new(war_of(2));
    game.run(7.0);
    let eve = game.watch("Eve");
    game.run(5.0);

    // The wire takes 20 to 60 ms, each end up to a 10 ms step, and the clock may be 20 ms out.
    let ages = game.events(eve).iter().rev().filter_map(|event| match event {
        Event::Snapshot { age, .. } => Some(age.unwrap().as_millis()),
        _ => None,
    });
    let ages: Vec<_> = ages.take(30).collect();
    assert!(ages.len() == 30 && ages.iter().all(|age| (5..=100).contains(age)), "{ages:?}");
}

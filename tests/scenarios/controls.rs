//! The speed, live tuning, and matches that loop.

use myriad_host::Start;
use myriad_protocol::control::{FigureKey, Phase, Reason, Request};
use myriad_server::ServerOptions;

use crate::harness::{SteppedGame, identity, rules_file, war_of};

fn owned_by_ada(mut options: ServerOptions) -> SteppedGame {
    options.host.owner = Some(identity("Ada").key());
    SteppedGame::new(options)
}

fn tune(key: &str, value: f64) -> Request {
    Request::Tune(FigureKey::lossy(key), value)
}

#[test]
fn nobody_but_the_owner_may_set_the_speed_or_tune() {
    // On a dedicated server there is no owner, and the first player leads and hosts.
    for mut game in [owned_by_ada(war_of(2)), SteppedGame::new(war_of(2))] {
        for guest in [game.join("Bob"), game.watch("Eve")] {
            for request in [Request::SetSpeed(2.0), tune("ships.frigate.speed", 20.0)] {
                assert!(game.ask(guest, request).unwrap_err().is(Reason::NotOwner));
            }
            assert_eq!(game[guest].controls(), None);
        }
        let figures = game.sim().figures();
        assert!(figures.iter().all(|figure| figure.value == figure.original));
    }
}

#[test]
fn a_tuned_figure_reaches_the_owner_s_panel_and_everybody_s_forecasts() {
    let mut game = owned_by_ada(war_of(2));
    let (ada, bob) = (game.watch("Ada"), game.join("Bob"));
    game.ask(ada, tune("ships.capital_ship.speed", 5.0)).unwrap();

    let figures = &game[ada].controls().unwrap().figures;
    let changed: Vec<_> = figures.iter().filter(|it| it.value != it.original).collect();
    assert_eq!((changed.len(), changed[0].value), (1, 5.0));
    assert!(game.was_told(bob, "Ada set ships.capital_ship.speed to 5"));
    let late = game.watch("Eve");
    for guest in [bob, late] {
        assert_eq!(game[guest].strategic().unwrap().fleet_speed, Some(5.0));
    }
    for request in [Request::SetSpeed(f32::NAN), Request::SetSpeed(9.0), tune("ai.near", f64::NAN)]
    {
        assert!(game.ask(ada, request).unwrap_err().is(Reason::Invalid));
    }
}

#[test]
fn every_speed_keeps_its_pace_and_the_viewer_s_budget() {
    let mut options = war_of(2);
    (options.host.game.ships, options.host.budget) = (Some(4000), 200_000 / 8);
    let mut game = owned_by_ada(options);
    let ada = game.watch("Ada");
    // The game takes one tick in each of its 10 ms steps, so it cannot go past 3.3×.
    for speed in [0.25, 1.5, 3.0] {
        game.ask(ada, Request::SetSpeed(speed)).unwrap();
        assert_eq!(game[ada].controls().unwrap().speed, speed);
        let meter = |game: &SteppedGame| (game.tick(), game[ada].traffic().snapshot_bytes);
        let before = meter(&game);
        game.run(8.0);
        let (seconds, bytes) =
            (meter(&game).0.since(before.0).seconds(), meter(&game).1 - before.1);
        assert!((seconds / 8.0 - speed).abs() < 0.02, "{seconds} s at {speed}×");
        assert!(bytes <= 8 * 200_000 / 8, "{bytes} bytes at {speed}×");
        assert!(game[ada].replica().ship_count() > 300);
    }
}

#[test]
fn a_rematch_starts_at_the_server_s_own_speed() {
    let (short, mut options) = (rules_file("victory.deadline_seconds = 6"), war_of(2));
    (options.host.start, options.host.game.rules) = (Start::Once, Some(short.path().into()));
    let mut game = owned_by_ada(options);
    let ada = game.watch("Ada");
    [3.0, 2.0].into_iter().for_each(|speed| game.ask(ada, Request::SetSpeed(speed)).unwrap());
    game.until("the end", |game| game.phase(ada) == Phase::Ended);
    game.ask(ada, Request::Rematch).unwrap();
    assert_eq!(game[ada].controls().unwrap().speed, 1.0);
    let seconds = game.until("the end", |game| game.phase(ada) == Phase::Ended);
    assert!(seconds > 5.0, "{seconds}");
}

#[test]
fn a_loop_begins_match_after_match_where_a_single_one_stays_ended() {
    let short = rules_file("victory.deadline_seconds = 2");
    let game = |start| {
        let mut options = war_of(2);
        (options.host.start, options.host.game.rules) = (start, Some(short.path().into()));
        SteppedGame::new(options)
    };
    let mut looping = game(Start::Loop);
    let (eve, mut seeds) = (looping.watch("Eve"), Vec::new());
    for _ in 0..3 {
        looping.until("the end", |game| game.phase(eve) == Phase::Ended);
        seeds.push(looping[eve].chart().unwrap().seed);
        let waited = looping.until("the next", |game| game.phase(eve) == Phase::Playing);
        assert!((9.5..10.5).contains(&waited), "{waited}");
    }
    assert_eq!(seeds, [7, 8, 9]);

    let mut once = game(Start::Once);
    let eve = once.watch("Eve");
    once.run(40.0);
    assert_eq!(once.phase(eve), Phase::Ended);
    once.ask(eve, Request::Rematch).unwrap();
    assert_eq!(once.phase(eve), Phase::Playing);
}

//! Landmarks lie as near to one team as to another, and serve whoever holds them.

use super::*;

fn landmarks(game: &Game) -> Vec<(PlanetId, Landmark)> {
    let empires = game.empires();
    game.chart.planet_ids().filter_map(|id| Some((id, empires.province(id).landmark?))).collect()
}

#[test]
fn every_start_has_the_same_way_to_a_free_landmark_and_all_four_differ() {
    for seed in 0..20 {
        let game = Game::new(&setup("blitz", 4, seed, ""));
        let landmarks = landmarks(&game);
        assert!(Landmark::ALL.iter().all(|kind| landmarks.iter().any(|it| it.1 == *kind)));
        assert!(landmarks.len() == 4 && landmarks.iter().all(|it| game.owner(it.0).is_none()));
        let way = |team| {
            let ways = landmarks.iter().map(|it| game.chart.distance(game.home(team), it.0));
            ways.fold(f32::INFINITY, f32::min)
        };
        assert!(
            game.chart.team_ids().all(|team| (way(team) - way(RED)).abs() < 0.1),
            "seed {seed}"
        );
    }
}

/// What `measure` gives once red has taken the landmark, and the same planet without landmarks.
fn with_and_without<T>(kind: Landmark, changes: &str, measure: impl Fn(&mut Game) -> T) -> [T; 2] {
    let start = |enabled: bool| {
        let rules = format!("{ENDLESS}\n{RICH}\ntreasury.landmarks.enabled = {enabled}\n{changes}");
        let seed = Landmark::ALL.iter().position(|&it| it == kind).unwrap() as u64;
        Game::without_autopilot(&led_by(None, setup("blitz", 2, seed, &rules)))
    };
    let games = [true, false].map(start);
    let (planet, _) = landmarks(&games[0]).into_iter().find(|it| it.1 == kind).unwrap();
    games.map(|mut game| {
        game.storm(planet);
        measure(&mut game)
    })
}

#[test]
fn a_motherlode_pays_the_treasury() {
    let gains = with_and_without(Landmark::Motherlode, "treasury.reserve = 100000", |game| {
        let before = game.wealth(RED);
        game.run(10.0);
        game.wealth(RED) - before
    });
    assert_eq!(gains, [1900, 0]);
}

#[test]
fn a_depot_adds_supply() {
    let [with, without] = with_and_without(Landmark::Depot, "", |game| {
        f64::from(game.score(RED).supply_cap) / f64::from(400 + 200 * game.score(RED).planets)
    });
    assert_eq!([with, without], [1.25, 1.0]);
}

#[test]
fn a_foundry_speeds_every_factory() {
    let [with, without] = with_and_without(Landmark::Foundry, "limits.supply = 50000", |game| {
        let before = game.score(RED).supply_used;
        game.run(30.0);
        game.score(RED).supply_used - before
    });
    assert!(with > without * 5 / 4, "{with} against {without}");
}

#[test]
fn an_archive_halves_the_price_of_an_age() {
    let [with, without] = with_and_without(Landmark::Archive, "", |game| {
        let before = game.wealth(RED);
        game.buy(RED, Purchase::Age(Doctrine::Tithe));
        before - game.wealth(RED)
    });
    assert_eq!(with * 2, without);
}

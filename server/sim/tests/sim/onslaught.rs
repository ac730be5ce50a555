//! Waves come as announced, grow, and in the end take the homes.

use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

const SOON: &str = "[onslaught]\nenabled = true\nfirst_wave_seconds = 5\nwave_seconds = 20\n\
    strength = 60\nstrength_per_wave = 90\ngrowth = 1.065\n";

fn next_wave(game: &Game) -> Wave {
    game.sim.strategic().next_wave.clone().unwrap()
}

#[test]
fn one_to_eight_defenders_are_allied_against_an_outsider_on_every_seed() {
    let rules = Rules::preset("onslaught").unwrap();
    assert_eq!(rules.team_range(), 1..=8);
    for (seats, seed) in rules.team_range().flat_map(|seats| (0..25).map(move |seed| (seats, seed)))
    {
        let chart = MatchSetup::new(rules.clone(), seats, seed).unwrap().chart().unwrap();
        let waves = chart.outsider().unwrap();
        assert_eq!((chart.seat_ids().len(), waves.index()), (seats, seats));
        assert!(chart.seat_ids().all(|it| chart.allied(it, RED) && !chart.allied(it, waves)));
    }
}

#[test]
fn rivals_and_endless_wars_are_refused() {
    let (mut rivals, mut endless) = (setup("onslaught", 2, 1, ""), setup("onslaught", 2, 1, ""));
    rivals.seats[1].alliance = AllianceId(1);
    endless.scenario = Scenario::MidWar { ships: 1000 };
    assert_eq!(rivals.chart(), Err(SetupError::NotAllied));
    assert_eq!(endless.chart(), Err(SetupError::NoMidWar));
}

#[test]
fn each_wave_is_what_was_announced_and_larger_than_the_last() {
    let mut game = Game::new(&setup("onslaught", 3, 1, SOON));
    let (waves, mut last) = (game.chart.outsider().unwrap(), 0);
    let launched = |game: &Game| game.score(waves).fighters.ships + game.score(waves).losses;
    for number in 1..=6 {
        let (wave, before) = (next_wave(&game), launched(&game));
        assert!(wave.number == number && wave.might().strength > last, "{wave:?}");
        game.run_until(21.0, |game| game.sim.tick() == wave.arrives);
        assert_eq!(launched(&game), before);
        game.run(0.1);
        assert_eq!(launched(&game), before + wave.might().ships);
        for front in &wave.fronts {
            let gate = front.gate.as_vec3();
            let is_near =
                |ship: &Ship| ship.course.position_at(game.sim.tick()).distance(gate) < 37.0;
            let there = game.ships().filter(|(_, _, ship)| ship.team == waves && is_near(ship));
            assert!(gate.length() > game.chart.radius && there.count() as u32 >= front.might.ships);
        }
        last = wave.might().strength;
    }
}

#[test]
fn tuning_a_ship_s_strength_leaves_a_wave_as_strong_as_the_rules_say() {
    let mut game = Game::new(&setup("onslaught", 1, 1, SOON));
    game.sim.tune("ships.interceptor.strength", 4.0).unwrap();
    game.run(6.0);
    let wave = next_wave(&game);
    assert!(wave.number == 2 && (155..=159).contains(&wave.might().strength), "{wave:?}");
}

#[test]
fn past_the_most_ships_a_wave_gets_tougher_instead() {
    let game =
        Game::new(&setup("onslaught", 1, 1, "[onslaught]\nstrength = 300\nmost_strength = 200"));
    let wave = next_wave(&game);
    let plain = next_wave(&Game::new(&setup("onslaught", 1, 1, "onslaught.strength = 200")));
    assert_eq!((wave.might().strength, wave.toughness), (300, 150));
    assert_eq!(wave.might().ships, plain.might().ships);
    assert!(wave.describe(&game.chart).ends_with(", 1.5 times as tough"));
}

#[test]
fn the_match_ends_with_the_last_home_and_the_score_then_stands() {
    let changes =
        "[onslaught]\nenabled = true\nfirst_wave_seconds = 120\nwave_seconds = 20\nstrength = 600";
    for preset in ["onslaught", "frontier"] {
        let mut game = Game::new(&setup(preset, 2, 3, changes));
        let waves = game.chart.outsider();
        game.run_until(600.0, |game| game.sim.outcome().is_some());
        let (outcome, survival) =
            (game.sim.outcome().unwrap(), game.sim.strategic().survival.unwrap());
        assert_eq!((outcome.ended_by, outcome.winners), (Ending::Overrun, vec![]));
        assert_eq!([RED, GREEN].map(|team| game.owner(game.home(team))), [waves; 2]);

        let seconds = outcome.at.seconds() as u32;
        let kills = game.score(RED).kills + game.score(GREEN).kills;
        assert_eq!(survival.points, [seconds, (seconds - 120) / 20 * 50, kills / 20]);
        assert!(kills > 100, "{kills} kills in {preset}");
        game.run(30.0);
        let state = game.sim.strategic();
        assert_eq!((state.survival, &state.next_wave), (Some(survival), &None));
    }
}

#[test]
fn one_surrender_leaves_the_others_fighting_and_the_last_ends_it() {
    let mut game = Game::new(&setup("onslaught", 2, 1, ""));
    game.order(RED, Order::Surrender);
    game.run(5.0);
    assert_eq!((game.sim.outcome(), game.sim.strategic().survival.unwrap().homes), (None, 1));
    game.order(GREEN, Order::Surrender);
    game.run_until(1.0, |game| game.sim.outcome().is_some());
}

#[test]
fn it_resumes_in_mid_wave_to_the_same_hash() {
    for preset in ["onslaught", "classic"] {
        let mut game = Game::new(&setup(preset, 2, 2, SOON));
        // On this tick the second wave's ships are still waiting to be launched.
        game.run(25.0);
        let mut restored = restored(&game.sim, 3);
        game.run(40.0);
        (0..1200).for_each(|_| restored.step());
        assert_eq!(restored.state_hash(), game.sim.state_hash(), "{preset}");
    }
}

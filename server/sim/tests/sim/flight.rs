//! Ships fly smoothly, miss planets, settle into orbits, and are counted where they are.

use std::collections::HashMap;

use myriad_protocol::*;

use crate::game::*;

fn busy_wars() -> impl Iterator<Item = Game> {
    ["classic", "skirmish"]
        .into_iter()
        .map(|preset| Game::new(&mid_war(3000, setup(preset, 6, 11, ""))))
}

#[test]
fn no_ship_ever_jumps_or_is_inside_a_planet() {
    for mut game in busy_wars() {
        game.sim.watch();
        let (mut courses, mut sightings) =
            (HashMap::<ShipSlot, (PlanetId, Course)>::new(), Vec::new());
        for _ in 0..2400 {
            game.sim.drain_sightings(&mut sightings);
            for sighting in &sightings {
                match *sighting {
                    Sighting::Gone { slot, .. } => drop(courses.remove(&slot)),
                    Sighting::Seen { slot, zone, ship: Ship { course, .. }, .. } => {
                        let Some((_, old)) = courses.insert(slot, (zone, course)) else {
                            continue;
                        };
                        let jump = old
                            .position_at(course.start())
                            .distance(course.position_at(course.start()));
                        assert!(jump < 0.02, "jumped {jump}");
                    }
                }
            }
            game.sim.step();
            for (zone, course) in courses.values() {
                let (planet, position) =
                    (game.chart.planet(*zone), course.position_at(game.sim.tick()));
                assert!(
                    position.distance(planet.position) > planet.radius,
                    "{course:?} at {:?}",
                    game.sim.tick()
                );
            }
        }
    }
}

#[test]
fn a_ship_is_never_far_into_another_zone_and_the_counts_are_exact() {
    for mut game in busy_wars() {
        game.run(40.0);
        let mut counted = vec![0; game.chart.planets.len()];
        for (_, zone, ship) in game.ships() {
            counted[zone.index()] += 1;
            let position = ship.course.position_at(game.sim.tick());
            let distance = |planet: &Planet| planet.position.distance(position);
            let nearest = game.chart.planets.iter().map(distance).fold(f32::INFINITY, f32::min);
            assert!(distance(game.chart.planet(zone)) - nearest < 62.0);
        }
        let shown: Vec<_> =
            game.chart.planet_ids().map(|zone| game.sim.strategic().ships_in(zone)).collect();
        assert_eq!(shown, counted);
    }
}

#[test]
fn holding_ships_settle_into_orbits_around_their_planet_and_then_cost_nothing() {
    let start =
        "[start]\nbuildings = []\nships = { interceptor = 300, frigate = 100, capital_ship = 20 }";
    let mut game = Game::by_hand(start);
    let target = game.next_door(RED)[0];
    game.take(RED, Share::All, target);
    game.run(45.0);

    let centre = game.chart.planet(target).position;
    let there =
        game.ships().filter(|&(_, zone, _)| zone == target).map(|(_, _, ship)| ship.course.arc());
    let offsets: Vec<_> =
        there.map(|arc| (arc.origin + arc.inward * arc.radius()).distance(centre)).collect();
    assert!(offsets.len() >= 420 && offsets.iter().all(|&offset| offset < 0.5), "{offsets:?}");

    let mut sightings = Vec::new();
    game.sim.watch();
    game.sim.drain_sightings(&mut sightings);
    game.run(20.0);
    game.sim.drain_sightings(&mut sightings);
    assert_eq!(sightings, []);
}

#[test]
fn shots_stay_within_range() {
    for (mut game, longest) in busy_wars().zip([75.0, 60.0]) {
        game.sim.watch();
        game.run(40.0);
        let mut shots = Vec::new();
        game.sim.drain_shots(&mut shots);
        assert!(shots.len() > 1000 && shots.iter().any(|(_, shot)| shot.heavy));
        assert!(shots.iter().all(|(_, shot)| shot.from.distance(shot.to) <= longest + 0.01));
    }
}

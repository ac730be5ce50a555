//! What holds of every generated galaxy.

use std::collections::HashSet;

use glam::{Quat, Vec3Swizzles};
use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

fn charts(preset: &str, team_counts: impl IntoIterator<Item = usize>, seeds: u64) -> Vec<Chart> {
    let rules = Rules::preset(preset).unwrap();
    let setups =
        team_counts.into_iter().flat_map(|teams| (0..seeds).map(move |seed| (teams, seed)));
    let chart = |(teams, seed)| {
        let chart = MatchSetup::new(rules.clone(), teams, seed).unwrap().chart();
        chart.unwrap_or_else(|error| panic!("seed {seed}: {error}"))
    };
    setups.map(chart).collect()
}

fn lenses() -> Vec<Chart> {
    [charts("skirmish", 2..=32, 3), charts("skirmish", [2, 4], 100), charts("epic", [16], 5)]
        .concat()
}

#[test]
fn every_planet_can_be_reached_and_has_its_own_name() {
    for chart in
        [lenses(), charts("galaxy", [2, 3, 7, 20], 20), charts("classic", [2, 4, 255], 5)].concat()
    {
        chart.validate().unwrap();
        let state = Strategic::new(&chart);
        assert!(
            chart
                .planet_ids()
                .all(|to| !route(&chart, &state, RED, PlanetId(0), to).planets.is_empty())
        );
        let names: HashSet<_> =
            chart.planets.iter().map(|planet| planet.name.to_lowercase()).collect();
        assert_eq!(names.len(), chart.planets.len());
        assert!(names.iter().all(|name| name.len() <= 6));
    }
}

#[test]
fn a_lens_is_spaced_and_has_three_to_five_lanes_a_planet_that_never_cross() {
    for chart in lenses() {
        let place = |planet| chart.planet(planet).position.xz();
        for a in chart.planet_ids() {
            assert!(chart.planet_ids().all(|b| a == b || place(a).distance(place(b)) >= 109.99));
            assert!((3..=5).contains(&chart.lanes.iter().filter(|lane| lane.contains(&a)).count()));
        }
        let parts = |[a, b]: [PlanetId; 2], [c, d]: [PlanetId; 2]| {
            let side = |point| (place(b) - place(a)).perp_dot(place(point) - place(a));
            side(c) * side(d) < 0.0
        };
        assert!(
            chart.lanes.iter().all(|&x| chart.lanes.iter().all(|&y| !(parts(x, y) && parts(y, x))))
        );
    }
}

#[test]
fn a_lens_is_the_same_from_every_home_and_what_home_lacks_is_next_door() {
    for chart in lenses() {
        let turn = Quat::from_rotation_y(std::f32::consts::TAU / chart.teams.len() as f32);
        let image = |planet| {
            let place = turn * chart.planet(planet).position;
            chart
                .planet_ids()
                .find(|&other| chart.planet(other).position.distance(place) < 0.1)
                .unwrap()
        };
        let images: Vec<_> = chart.planet_ids().map(image).collect();
        let lanes = Strategic::new(&chart).lanes;
        for (a, &b) in chart.planet_ids().zip(&images) {
            assert_eq!(chart.planet(a).income, chart.planet(b).income);
            assert_eq!(chart.planet(a).moons.len(), chart.planet(b).moons.len());
            assert!(
                lanes[a.index()].iter().all(|to| lanes[b.index()].contains(&images[to.index()]))
            );
        }
        assert_eq!(chart.planets[0].income[2], 0.0);
        assert!(lanes[0].iter().any(|&planet| chart.planet(planet).income[2] >= 60.0));
    }
}

#[test]
fn every_empire_of_a_galaxy_has_the_same_planets_and_all_but_the_rim_the_same_lanes_and_income() {
    for chart in charts("galaxy", [128], 5) {
        chart.validate().unwrap();
        let lanes = Strategic::new(&chart).lanes;
        let place = |planet: usize| chart.planets[planet].position.xz().as_ivec2();
        let planets_of = |team: usize| (team..chart.planets.len()).step_by(128);
        let planets = |team| {
            let describe = |it: usize| (place(it) - place(team), chart.planets[it].moons.len());
            Vec::from_iter(planets_of(team).map(describe))
        };
        let income = |team| planets_of(team).flat_map(|it| chart.planets[it].income).sum::<f32>();
        let ways = |team| {
            let from = |it: usize| lanes[it].iter().map(move |to| (it / 128, to.index()));
            let ways = planets_of(team).flat_map(from);
            HashSet::<_>::from_iter(ways.map(|(row, to)| (row, place(to) - place(team))))
        };
        assert!((0..128).all(|team| planets(team) == planets(0)));
        assert!((0..85).all(|team| ways(team) == ways(0) && income(team) == income(0)));
        assert!(income(127) < income(0) * 0.95);
        assert!(lanes[..128].iter().flatten().all(|to| to.index() >= 128));
        assert_eq!(pathless(&lanes), 0);
    }
}

fn pathless(lanes: &[Vec<PlanetId>]) -> usize {
    let (mut reached, mut open) = (HashSet::from([PlanetId(0)]), vec![PlanetId(0)]);
    while let Some(planet) = open.pop() {
        open.extend(lanes[planet.index()].iter().filter(|&&next| reached.insert(next)));
    }
    lanes.len() - reached.len()
}

#[test]
fn four_classic_homes_are_near_the_corners_of_a_tetrahedron() {
    let chart = setup("classic", 4, 1, "").chart().unwrap();
    assert_eq!(chart.planets.len(), 49);
    for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
        assert!((chart.distance(PlanetId(a), PlanetId(b)) - 1143.0).abs() < 80.0);
    }
}

#[test]
fn a_galaxy_that_cannot_fit_says_so() {
    let error = setup("classic", 4, 1, "galaxy.radius = 100").chart().unwrap_err();
    assert!(error.to_string().contains("raise galaxy.radius"), "{error}");
}

#[test]
fn a_roomy_lens_gets_longer_lanes() {
    assert!(setup("skirmish", 4, 1, "galaxy.radius = 1500").chart().unwrap().lanes.len() >= 72);
}

//! Creatures live on their energy, keep out of things, and matter to planets.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3Swizzles};
use myriad_protocol::terrain::{Ground, Tile};
use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

const WILD: &str = "wildlife.enabled = true\n";
/// The ecology alone, which is quick to run.
const NO_SHIPS: &str = "[start]\nbuildings = []\nships = { interceptor = 0, drone = 0 }\n";

fn wilderness(teams: usize, seed: u64, changes: &str) -> Game {
    Game::new(&setup("frontier", teams, seed, &format!("{changes}\n{NO_SHIPS}")))
}

fn creatures(game: &Game) -> Vec<Creature> {
    game.sim.strategic().wildlife.creatures.clone()
}

fn counts(game: &Game) -> [u32; 3] {
    Species::ALL.map(|species| game.sim.strategic().wildlife.count(species))
}

fn place(creature: &Creature) -> Vec2 {
    creature.leg.destination().xz()
}

#[test]
fn the_books_balance_to_the_unit_through_a_war() {
    let mut game = Game::new(&setup("frontier", 2, 3, "wildlife.escort = 100000"));
    for _ in 0..2400 {
        game.run(0.1);
        let (books, held) = game.sim.wildlife_books().unwrap();
        assert_eq!(books.balance(), held, "at {:?}", game.sim.tick());
    }
    let (books, _) = game.sim.wildlife_books().unwrap();
    assert!([books.endowment, books.sunlight, books.plunder, books.burnt].iter().all(|&it| it > 0));
}

#[test]
fn every_species_breeds_and_dies_and_lives_on() {
    let mut game = wilderness(4, 1, "");
    let first = creatures(&game);
    let mut ever = first.clone();
    for _ in 0..50 {
        game.run(30.0);
        ever.extend(creatures(&game));
    }
    let last = creatures(&game);
    for species in Species::ALL {
        let ids = |all: &[Creature]| -> BTreeSet<_> {
            all.iter().filter(|it| it.species == species).map(|it| it.id).collect()
        };
        assert!(!ids(&last).is_subset(&ids(&first)), "no {species:?} was born");
        assert!(!ids(&ever).is_subset(&ids(&last)), "no {species:?} died");
    }
}

#[test]
fn without_sunlight_everything_starves_and_nothing_comes_back() {
    let mut game = wilderness(2, 1, "wildlife.spore.intake = 1");
    assert!(!counts(&game).contains(&0));
    game.run_until(1500.0, |game| game.sim.strategic().wildlife.creatures.is_empty());
    game.run(60.0);
    assert_eq!((counts(&game), game.sim.wildlife_books().unwrap().0.balance()), ([0; 3], 0));
}

#[test]
fn spores_seed_far_from_any_other() {
    let mut game = wilderness(2, 2, "wildlife.grazer.start = 0");
    let spores = |game: &Game| {
        let all = creatures(game);
        all.iter().filter(|it| it.species == Species::Spore).map(place).collect::<Vec<_>>()
    };
    let first = spores(&game);
    game.run(30.0);
    assert!(spores(&game).iter().any(|new| first.iter().all(|old| old.distance(*new) > 80.0)));
}

#[test]
fn the_start_is_the_same_for_every_team() {
    let game = wilderness(4, 5, "");
    let all = creatures(&game);
    for creature in &all {
        let is_twin = |it: &Creature| {
            (it.species, it.size) == (creature.species, creature.size)
                && place(it).distance(place(creature).perp()) < 0.5
        };
        assert!(all.iter().any(is_twin), "{creature:?}");
    }
    let blooms = [0, 1, 2, 3].map(|home| game.sim.strategic().wildlife.zones[home].bloom);
    assert!(blooms[0] > 0 && blooms == [blooms[0]; 4], "{blooms:?}");
}

#[test]
fn no_creature_jumps_or_passes_through_rock_or_a_planet() {
    let mut game = wilderness(2, 4, "");
    let (chart, mut before, mut beside_rock) = (game.chart.clone(), creatures(&game), 0);
    let is_rock = |point| chart.terrain.ground(Tile::at(point)) == Ground::Rock;
    for _ in 0..100 {
        game.run(Leg::TIME.seconds());
        let now = creatures(&game);
        for creature in now.iter().filter(|&it| !before.contains(it)) {
            let (from, to) = (creature.leg.origin(), creature.leg.destination());
            let earlier =
                before.iter().find(|it| (it.id, it.species) == (creature.id, creature.species));
            assert!(earlier.is_none_or(|it| it.leg.destination() == from), "{creature:?}");
            for point in (0..=12).map(|step| from.lerp(to, step as f32 / 12.0)) {
                let is_inside = |it: &Planet| it.position.xz().distance(point.xz()) < it.radius;
                assert!(!is_rock(point) && !chart.planets.iter().any(is_inside), "{creature:?}");
            }
            beside_rock += u32::from(is_rock(to + (to - from).normalize_or_zero() * 10.0));
        }
        before = now;
    }
    assert!(beside_rock > 20, "the test must come near rock to mean anything");
}

#[test]
fn a_heap_of_creatures_is_pushed_apart() {
    let heap = "[wildlife]\nfield_radius = 20\nspore = { start = 50, upkeep = 1, intake = 1 }\n\
                grazer.start = 0\nhunter.start = 0";
    let mut game = wilderness(2, 1, heap);
    let overlaps = |game: &Game| {
        let all: Vec<_> = creatures(game).iter().map(place).collect();
        let pairs = all.iter().enumerate().flat_map(|(i, a)| all[..i].iter().map(move |b| (a, b)));
        pairs.filter(|(a, b)| a.distance(**b) < 2.4).count()
    };
    let (at_first, population) = (overlaps(&game), counts(&game));
    game.run(20.0);
    assert_eq!(counts(&game), population);
    assert!(at_first > 50 && overlaps(&game) * 20 < at_first, "{at_first}, {}", overlaps(&game));
}

#[test]
fn grazers_flee_from_hunters() {
    let (mut game, mut flights, mut outward) = (wilderness(2, 1, ""), 0, 0);
    for _ in 0..40 {
        let hunters: Vec<_> =
            creatures(&game).iter().filter(|it| it.species == Species::Hunter).map(place).collect();
        game.run(Leg::TIME.seconds());
        for grazer in creatures(&game).iter().filter(|it| it.mood == Mood::Fleeing) {
            let gap = |at: Vec2| hunters.iter().map(|it| it.distance(at)).fold(f32::MAX, f32::min);
            flights += 1;
            outward += u32::from(gap(place(grazer)) > gap(grazer.leg.origin().xz()));
        }
    }
    assert!(flights > 20 && outward * 3 > flights * 2, "{outward} of {flights}");
}

#[test]
fn spores_raise_a_planet_s_income_by_what_is_shown() {
    let mut game = Game::new(&setup("skirmish", 2, 7, &format!("{WILD}{NO_SHIPS}")));
    let mut barren = Game::new(&setup("skirmish", 2, 7, NO_SHIPS));
    game.run(1.0);
    barren.run(1.0);
    let home = game.home(RED).index();
    let bloom = u32::from(game.sim.strategic().wildlife.zones[home].bloom);
    assert!(bloom > 5);
    assert_eq!(game.score(RED).income[0], barren.score(RED).income[0] * (100 + bloom) / 100);
    assert!(game.sim.strategic().stocks[home][0] > barren.sim.strategic().stocks[home][0]);
}

#[test]
fn hunters_eat_traders_unless_they_have_an_escort() {
    let losses = |interceptors: u32| {
        let changes = format!(
            "{WILD}wildlife.hunter.start = 6\nwildlife.grazer.start = 0\n[start]\nbuildings = []\n\
             ships = {{ interceptor = {interceptors}, drone = 0, courier = 30 }}"
        );
        let mut game = Game::by_hand(&changes);
        game.run(60.0);
        assert_eq!((game.sim.totals().shots, game.score(GREEN).kills), (0, 0));
        game.score(RED).losses
    };
    assert!(losses(19) > 0);
    assert_eq!(losses(20), 0);
}

#[test]
fn a_garrison_keeps_the_grazers_off_a_planet_s_spores() {
    let bloom = |interceptors: u32| {
        let changes = format!(
            "{WILD}wildlife.hunter.start = 0\n[start]\nbuildings = []\n\
             ships = {{ interceptor = {interceptors}, drone = 0 }}"
        );
        let mut game = Game::by_hand(&changes);
        let sample = |_| {
            game.run(20.0);
            game.sim.strategic().wildlife.zones[..2].iter().map(|zone| zone.bloom).sum::<u16>()
        };
        (0..12).map(sample).sum::<u16>()
    };
    let (guarded, open) = (bloom(20), bloom(0));
    assert!(guarded > open * 3 / 2, "{guarded} against {open}");
}

#[test]
fn any_preset_can_have_wildlife_and_resumes_to_the_same_hash() {
    for (preset, teams) in [("frontier", 3), ("classic", 2), ("onslaught", 1)] {
        let mut game = Game::new(&setup(preset, teams, 2, WILD));
        game.run(20.1);
        let mut restored = restored(&game.sim, 3);
        game.run(20.0);
        (0..600).for_each(|_| restored.step());
        assert!(!counts(&game).contains(&0), "{preset}");
        assert_eq!(restored.state_hash(), game.sim.state_hash(), "{preset}");
    }
}

#[test]
fn rules_that_would_make_energy_from_nothing_are_refused() {
    for (changes, words) in [
        ("wildlife.digestion = 1.5", "`wildlife.digestion` must be from 0 to 1"),
        ("wildlife.grazer.young = 9000000", "since the parent pays for it"),
        ("wildlife.hunter.upkeep = 0", "`wildlife.hunter.upkeep` must be from 1"),
    ] {
        let why = Rules::preset("frontier").unwrap().with_overrides(changes).unwrap_err();
        assert!(why.to_string().contains(words), "{why}");
    }
}

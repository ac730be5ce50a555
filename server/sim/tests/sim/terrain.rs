//! Rock never blocks a lane, and ships go round it. Nebulae slow them.

use std::collections::{HashMap, HashSet};

use glam::{Mat3, Vec3, Vec3Swizzles};
use myriad_protocol::terrain::{Belt, Ground, Tile};
use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

/// Far more rock than `frontier` has, with narrow gaps in it.
const MAZE: &str =
    "[terrain]\nenabled = true\nbelt_spacing = 70\nringed_planets = 1\nlane_width = 8";

/// The rock of the map as a grid, whose edge is beyond all of it.
struct Rock {
    half: i16,
    tiles: Vec<bool>,
}

impl Rock {
    fn of(chart: &Chart) -> Self {
        let half = ((chart.radius + 400.0) / Tile::SIZE) as i16;
        let mut rock = Self { half, tiles: vec![false; 4 * half as usize * half as usize] };
        for tile in chart.terrain.belts.iter().flat_map(Belt::tiles) {
            let index = rock.index(tile).unwrap();
            rock.tiles[index] = true;
        }
        rock
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        let [x, z] = [tile.x, tile.z].map(|it| it.wrapping_add(self.half) as u16 as usize);
        let side = 2 * self.half as usize;
        (x < side && z < side).then_some(z * side + x)
    }

    fn is_at(&self, point: Vec3) -> bool {
        self.index(Tile::at(point)).is_some_and(|index| self.tiles[index])
    }

    fn crosses(&self, from: Vec3, to: Vec3) -> bool {
        let steps = from.distance(to).ceil().max(1.0);
        (0..=steps as u32).any(|step| self.is_at(from.lerp(to, step as f32 / steps)))
    }

    /// Fills all that can be reached from `start` across edges.
    fn flood(&mut self, start: Tile) {
        let mut frontier = vec![start];
        while let Some(tile) = frontier.pop() {
            if self
                .index(tile)
                .is_some_and(|index| !std::mem::replace(&mut self.tiles[index], true))
            {
                frontier.extend([[1, 0], [0, 1], [-1, 0], [0, -1]].map(|step| tile + step));
            }
        }
    }
}

#[test]
fn over_a_thousand_seeds_every_lane_is_open_and_every_planet_reachable() {
    let (mut frontier, mut maze) = (setup("frontier", 4, 0, ""), setup("frontier", 3, 0, MAZE));
    for seed in 0..1100 {
        let (setup, half_width) =
            if seed < 1000 { (&mut frontier, 15.9) } else { (&mut maze, 3.9) };
        setup.seed = seed;
        let chart = setup.chart().unwrap();
        let mut rock = Rock::of(&chart);
        assert!(rock.tiles.iter().filter(|&&it| it).count() > 100, "little rock on seed {seed}");
        for ends in &chart.lanes {
            let [a, b] = ends.map(|planet| chart.planet(planet).position);
            let aside = (b - a).cross(Vec3::Y).normalize() * half_width;
            let is_blocked = |side| rock.crosses(a + aside * side, b + aside * side);
            assert!(![-1.0, 0.0, 1.0].into_iter().any(is_blocked), "{ends:?} on seed {seed}");
        }
        assert!(chart.planets.iter().all(|planet| !rock.is_at(planet.position)));
        rock.flood(Tile::at(chart.planets[0].position));
        assert!(chart.planets.iter().all(|planet| rock.is_at(planet.position)), "seed {seed}");
    }
}

#[test]
fn belts_nebulae_and_moons_are_the_same_for_every_team() {
    for (teams, seed) in
        [2, 3, 4, 7].into_iter().flat_map(|teams| (0..5).map(move |seed| (teams, seed)))
    {
        let chart = setup("frontier", teams, seed, "").chart().unwrap();
        let turn = Mat3::from_rotation_y(std::f32::consts::TAU / teams as f32);
        let is_symmetric = |points: Vec<Vec3>, error: f32| {
            !points.is_empty()
                && points
                    .iter()
                    .all(|&point| points.iter().any(|other| other.distance(turn * point) < error))
        };
        let ends_of_rock = chart.terrain.belts.iter().flat_map(|belt| {
            // An arc that spans angle zero is stored as two.
            let ends = belt
                .rock
                .iter()
                .flat_map(|arc| [arc.start, arc.end])
                .filter(|&it| it % u32::MAX != 0);
            let ends = ends.map(|angle| trig::Angle(angle).sin_cos());
            ends.map(|(sin, cos)| belt.centre + Vec3::new(cos, 0.0, sin) * belt.radius)
        });
        assert!(is_symmetric(ends_of_rock.collect(), 0.5), "{teams} teams, seed {seed}");
        assert!(is_symmetric(chart.terrain.nebulae.iter().map(|it| it.centre).collect(), 0.01));
        let moons = chart.planets.iter().flat_map(|planet| &planet.moons);
        assert!(is_symmetric(moons.map(|moon| moon.position).collect(), 0.01));
    }
}

#[test]
fn in_a_busy_war_no_ship_or_shot_enters_rock_and_no_ship_sticks() {
    for (preset, changes) in [("frontier", ""), ("skirmish", MAZE), ("classic", MAZE)] {
        let mut game = Game::new(&mid_war(2000, setup(preset, 4, 11, changes)));
        let rock = Rock::of(&game.chart);
        game.sim.watch();
        let (mut shots, mut beside_rock) = (Vec::new(), 0);
        // Where each ship was last 20 units from where it had been, or near a planet.
        let mut moved = HashMap::<(ShipSlot, u8), (Vec3, Tick)>::new();
        for _ in 0..3600 {
            game.sim.step();
            let now = game.sim.tick();
            assert!(
                game.ships().all(|(_, _, ship)| !rock.is_at(ship.course.position_at(now))),
                "{preset}"
            );
            if !now.0.is_multiple_of(30) {
                continue;
            }
            game.sim.drain_sightings(&mut Vec::new());
            game.sim.drain_shots(&mut shots);
            assert!(shots.iter().all(|(_, shot)| !rock.crosses(shot.from, shot.to)));
            let fighting: HashSet<_> = shots.iter().map(|&(zone, _)| zone).collect();
            let places = game.ships().map(|(slot, zone, ship)| {
                let here = ship.course.position_at(now);
                beside_rock += usize::from(rock.is_at(here + Vec3::X * Tile::SIZE));
                let is_excused = fighting.contains(&zone)
                    || here.distance(game.chart.planet(zone).position) < 45.0;
                let last = moved
                    .get(&(slot, ship.mark))
                    .filter(|(at, _)| !is_excused && at.distance(here) < 20.0);
                let last = last.copied().unwrap_or((here, now));
                assert!(
                    now.since(last.1).seconds() < 20.0,
                    "{ship:?} is stuck at {here} in {preset}"
                );
                ((slot, ship.mark), last)
            });
            moved = places.collect();
        }
        assert!(beside_rock > 50 && game.sim.totals().deaths > 100, "{preset}: {beside_rock}");
    }
}

#[test]
fn every_ship_of_every_kind_finds_its_way_through_a_maze() {
    let start =
        "[start]\nbuildings = []\nships = { interceptor = 100, frigate = 40, capital_ship = 20 }";
    let mut game = Game::by_hand(&format!("{MAZE}\n{start}"));
    let (rock, home) = (Rock::of(&game.chart), game.home(RED));
    let chart = game.chart.clone();
    let is_hidden = |planet: &PlanetId| {
        rock.crosses(chart.planet(*planet).position, chart.planet(home).position)
    };
    let hidden = chart.planet_ids().skip(2).filter(is_hidden);
    let hidden = hidden
        .filter(|&planet| chart.distance(planet, home) < chart.distance(planet, game.home(GREEN)));
    for far in hidden.take(3).collect::<Vec<_>>() {
        // A lane made by decree has no gap in the rock.
        game.sim.command(Command::SetLane { between: [home, far], open: true }).unwrap();
        for [from, to] in [[home, far], [far, home]] {
            game.send(RED, Share::All, from, to);
            game.run_until(240.0, |game| game.force(to, RED).fighters.ships == 160);
            game.run(15.0);
        }
    }
    assert!(game.sim.tick().seconds() > 200.0, "there were three such planets");
}

#[test]
fn ships_cross_a_nebula_at_its_pace() {
    let setup =
        mid_war(6000, setup("skirmish", 4, 2, "[terrain]\nenabled = true\nnebula_speed = 0.5"));
    let mut game = Game::new(&setup);
    game.run(30.0);
    let median_speed = |ground| {
        let is_there = |ship: &Ship| {
            let start = ship.course.position_at(ship.course.start()).xz();
            game.chart.terrain.ground(Tile::at_xz(start)) == ground && ship.course.is_straight()
        };
        let ships = game.ships().map(|(_, _, ship)| ship).filter(is_there);
        let mut speeds: Vec<_> = ships.map(|ship| ship.course.speed()).collect();
        speeds.sort_by(f32::total_cmp);
        speeds[speeds.len() / 2]
    };
    let ratio = median_speed(Ground::Nebula) / median_speed(Ground::Open);
    assert!((0.4..0.62).contains(&ratio), "{ratio}");
}

#[test]
fn frontier_resumes_to_the_same_hash_on_any_threads_even_in_the_middle_of_a_search() {
    let early = "[wormholes]\nfirst_seconds = 4\nwarning_seconds = 2\nopen_seconds = 12";
    let setup = mid_war(30_000, setup("frontier", 4, 3, early));
    let mut twins = [1, 2].map(|n| Simulation::new(&setup, n).unwrap());
    for ticks in [20, 47, 200, 333] {
        assert_resumes(&mut twins, 2, ticks);
    }
}

#[test]
fn fleets_that_are_sent_together_arrive_together_through_nebulae() {
    let rules = "terrain = { enabled = true, nebulae_per_team = 4, nebula_speed = 0.4 }\nstart.planets = 12\nlimits.ships = 1";
    let mut widest_gap = 0.0_f32;
    for seed in 0..4 {
        let mut game = Game::without_autopilot(&led_by(None, setup("skirmish", 2, seed, rules)));
        let (own, logistics) =
            (game.planets_of(Some(RED)), game.sim.tables().get::<Logistics>(&game.chart).unwrap());
        let to = own[0];
        let ways = own[1..].iter().map(|&from| game.way(RED, from, to));
        let ways = ways.filter(|way| way.iter().all(|planet| own.contains(planet)));
        let drag = |way: &Vec<PlanetId>| {
            let [slow, open] = [logistics, Logistics::default()]
                .map(|it| it.flight_seconds(&game.chart, &game.sim.strategic(), way));
            slow - open
        };
        let mut ways = Vec::from_iter(ways.map(|way| (drag(&way), Source::Planet(way[0]))));
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [clear, slow] = [ways[0], ways[ways.len() - 1]];
        widest_gap = widest_gap.max(slow.0 - clear.0);

        let from = vec![clear.1, slow.1];
        let fleets =
            game.order(RED, Order::Send { from, share: Share::All, to, timing: Timing::Together });
        let arrived = |game: &Game| {
            let state = game.sim.strategic();
            fleets
                .iter()
                .filter(|id| state.fleets.get(id).is_none_or(|it| it.stopped_at() == Some(to)))
                .count()
        };
        game.run_until(200.0, |game| arrived(game) > 0);
        let apart = game.run_until(60.0, |game| arrived(game) == 2);
        assert!(apart < 7.0, "{apart} s apart on seed {seed}");
    }
    assert!(widest_gap > 15.0, "the nebulae made a difference of only {widest_gap} s");
}

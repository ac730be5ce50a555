//! The galaxy for a crowd: hexagonal cells, each with the same planets around its home.
//!
//! Only one cell is rolled. Planet `row * teams + team` is that cell's planet `row`, moved to the
//! team's home. Places are whole numbers, so that no rounding makes two cells differ.
//!
//! An empire on the rim has fewer fronts to hold, so its planets yield less.

use std::f32::consts::PI;

use glam::{I64Vec2, Mat3, Vec3};
use myriad_protocol::Planet;

use super::{Map, USUAL_PLANETS, furnish_share, lane, moved};
use crate::random::Random;
use crate::rules::GalaxyRules;

const ATTEMPTS: usize = 200;
/// Each planet takes the roomiest of this many valid places.
const CANDIDATES: usize = 4;
/// The height of an equilateral triangle, for a side of 1.
const ROW_HEIGHT: f32 = 0.866;

pub(super) fn generate(rules: &GalaxyRules, teams: usize, random: &mut Random) -> Option<Map> {
    let lattice = Lattice::new(rules);
    let homes = lattice.homes(teams);
    let (cell, lanes) = (0..ATTEMPTS).find_map(|_| {
        let cell = scatter(rules, &lattice, random)?;
        let places = cell.iter().flat_map(|&place| homes.iter().map(move |&home| home + place));
        let lanes = gabriel_graph(&Vec::from_iter(places), lattice.across.length_squared());
        // Homes are never neighbours.
        lanes.iter().all(|&(_, b)| b >= teams).then_some((cell, lanes))
    })?;

    let next_door = (1..cell.len()).min_by_key(|&row| cell[row].length_squared())?;
    let share = furnish_share(rules, cell.iter().map(|it| it.as_vec2()), next_door, random);
    let fronts = Vec::from_iter(homes.iter().map(|&home| lattice.neighbours(home, &homes)));
    let most = fronts.iter().copied().max()?;
    let planets = share.iter().flat_map(|planet| {
        homes.iter().zip(&fronts).map(move |(home, fronts)| {
            let wealth = 1.0 - rules.rim_penalty * (most - fronts) as f32;
            let shift = Vec3::new(home.x as f32, 0.0, home.y as f32);
            let income = planet.income.map(|it| (it * wealth).round());
            Planet { income, ..moved(planet, |at| at + shift) }
        })
    });
    Some(Map {
        planets: planets.collect(),
        lanes: lanes.iter().map(|&(a, b)| lane(a, b)).collect(),
        turns: vec![Mat3::IDENTITY],
    })
}

/// The steps from a home to two of its six neighbours.
struct Lattice {
    across: I64Vec2,
    up: I64Vec2,
}

impl Lattice {
    /// Planets have as much room as in a lens.
    fn new(rules: &GalaxyRules) -> Self {
        let share = f32::from(rules.planets_per_team) / USUAL_PLANETS;
        let half = (rules.radius * (PI * share / ROW_HEIGHT).sqrt() / 2.0).ceil();
        let (half, height) = (half as i64, (2.0 * half * ROW_HEIGHT) as i64);
        Self { across: I64Vec2::new(2 * half, 0), up: I64Vec2::new(half, height) }
    }

    /// The homes within `steps` of the origin, and some more.
    fn around(&self, steps: i64) -> impl Iterator<Item = I64Vec2> {
        (-steps..=steps)
            .flat_map(move |a| (-steps..=steps).map(move |b| self.across * a + self.up * b))
    }

    /// As round a patch as that many make, from its middle outwards.
    fn homes(&self, teams: usize) -> Vec<I64Vec2> {
        let mut homes = Vec::from_iter(self.around(teams.isqrt() as i64));
        homes.sort_by_key(|home| (home.length_squared(), home.y));
        homes.truncate(teams);
        let middle = homes.iter().sum::<I64Vec2>() / teams as i64;
        homes.into_iter().map(|home| home - middle).collect()
    }

    fn neighbours(&self, home: I64Vec2, homes: &[I64Vec2]) -> usize {
        let steps = [self.across, self.up, self.up - self.across];
        steps.iter().flat_map(|&it| [home + it, home - it]).filter(|it| homes.contains(it)).count()
    }

    /// The shortest way from any home to a place near the origin.
    fn fold(&self, place: I64Vec2) -> I64Vec2 {
        let ways = self.around(2).map(|home| place - home);
        ways.min_by_key(|way| way.length_squared()).unwrap_or(place)
    }
}

/// The places of one cell, with its home first.
fn scatter(rules: &GalaxyRules, lattice: &Lattice, random: &mut Random) -> Option<Vec<I64Vec2>> {
    let mut cell = vec![I64Vec2::ZERO];
    while cell.len() < usize::from(rules.planets_per_team) {
        let darts = (0..200).map(|_| {
            let [a, b] = [lattice.across, lattice.up].map(|step| step.as_vec2() * random.unit());
            let place = lattice.fold((a + b).as_i64vec2());
            let gaps = cell.iter().map(|&other| lattice.fold(place - other).length_squared());
            (place, gaps.min().unwrap_or_default())
        });
        let valid = darts.filter(|&(_, room)| room as f32 >= rules.spacing * rules.spacing);
        let (place, _) = valid.take(CANDIDATES).max_by_key(|&(_, room)| room)?;
        cell.push(place);
    }
    Some(cell)
}

/// Joins two places if the circle between them holds no third. Such lanes never cross, reach every
/// place, and depend only on what is near, so every cell gets the same.
fn gabriel_graph(places: &[I64Vec2], longest_squared: i64) -> Vec<(usize, usize)> {
    let mut lanes = Vec::new();
    for (a, &from) in places.iter().enumerate() {
        let is_near = |&b: &usize| b != a && from.distance_squared(places[b]) <= longest_squared;
        let near = Vec::from_iter((0..places.len()).filter(is_near));
        let is_clear = |&&b: &&usize| {
            b > a
                && near.iter().all(|&c| c == b || (from - places[c]).dot(places[b] - places[c]) > 0)
        };
        lanes.extend(near.iter().filter(is_clear).map(|&b| (a, b)));
    }
    lanes
}

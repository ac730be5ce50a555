//! Generates the map from a seed.

mod arcs;
mod ball;
mod honeycomb;
mod lens;
mod mouths;
mod names;
mod nearest;
mod network;
mod starts;

pub(crate) use arcs::{Arcs, free_arcs};
use glam::{Mat3, Vec2, Vec3};
pub(crate) use mouths::mouth_offset;
use myriad_protocol::limits::MAX_PLANETS;
use myriad_protocol::trig::Angle;
use myriad_protocol::{Moon, Planet, PlanetId, Tick};
pub(crate) use nearest::NearestPlanet;
pub(crate) use network::Network;
pub(crate) use starts::{heartlands, homes, place_landmarks};

use crate::SetupError;
use crate::random::{Purpose, Random};
use crate::rules::{GalaxyRules, Shape};

/// `galaxy.radius` is the radius of a flat galaxy with this many planets.
const USUAL_PLANETS: f32 = 48.0;

/// The homes come first, in the order of their teams.
pub(crate) struct Map {
    pub planets: Vec<Planet>,
    pub lanes: Vec<[PlanetId; 2]>,
    /// The map's symmetry. Planets come in runs of this length, each a turned copy of the first.
    pub turns: Vec<Mat3>,
}

/// Turns the galaxy by `steps` of the `whole` that make a circle.
pub(crate) fn turn(steps: usize, whole: usize) -> Mat3 {
    let (sin, cos) = Angle((((steps as u64) << 32) / whole as u64) as u32).sin_cos();
    Mat3::from_cols(Vec3::new(cos, 0.0, sin), Vec3::Y, Vec3::new(-sin, 0.0, cos))
}

pub(crate) fn generate(rules: &GalaxyRules, teams: usize, seed: u64) -> Result<Map, SetupError> {
    let mut random = Random::new(seed, 0, Tick(0), Purpose::Galaxy);
    let planets = match rules.shape {
        Shape::Ball => teams + usize::from(rules.neutral_planets),
        Shape::Lens | Shape::Honeycomb => teams * usize::from(rules.planets_per_team),
    };
    let map = match rules.shape {
        _ if planets > MAX_PLANETS => return Err(SetupError::Planets(planets)),
        Shape::Ball => ball::generate(rules, teams, &mut random),
        Shape::Lens => lens::generate(rules, teams, &mut random),
        Shape::Honeycomb => honeycomb::generate(rules, teams, &mut random),
    };
    let mut map = map.ok_or(SetupError::Crowded { planets, teams, spacing: rules.spacing })?;
    for (planet, name) in map.planets.iter_mut().zip(names::shuffled(&mut random)) {
        planet.name = name;
    }
    Ok(map)
}

/// One team's planets in a flat galaxy, its home first. What the home lacks is `next_door`.
fn furnish_share(
    rules: &GalaxyRules,
    places: impl Iterator<Item = Vec2>,
    next_door: usize,
    random: &mut Random,
) -> Vec<Planet> {
    let mut share = Vec::from_iter(places.enumerate().map(|(row, place)| {
        let height = random.between([-rules.height, rules.height]);
        furnish(rules, Vec3::new(place.x, height, place.y), row == 0, random)
    }));
    for resource in (0..3).filter(|&resource| rules.home_income[resource] == 0.0) {
        share[next_door].income[resource] = rules.r#yield[1];
    }
    share
}

/// A planet with everything rolled but its name.
fn furnish(rules: &GalaxyRules, position: Vec3, is_home: bool, random: &mut Random) -> Planet {
    let radius = random.between(rules.planet_diameter) / 2.0;
    let [fewest, most] = rules.neutral_moons.map(usize::from);
    let (income, moons) = match is_home {
        true => (rules.home_income.to_array(), rules.home_moons.into()),
        false => (roll_income(rules, random), fewest + random.below(most - fewest + 1)),
    };
    let moons = (0..moons).map(|_| Moon {
        position: position + random.direction() * (radius + rules.moon_height),
        radius: random.between(rules.moon_diameter) / 2.0,
    });
    Planet { name: String::new(), position, radius, income, moons: moons.collect() }
}

fn roll_income(rules: &GalaxyRules, random: &mut Random) -> [f32; 3] {
    let mut yields = [(); 3].map(|()| random.unit() < rules.yield_chance);
    if yields == [false; 3] {
        yields[random.below(3)] = true;
    }
    yields
        .map(|yields| if yields { random.between(rules.r#yield).round() } else { rules.poor_yield })
}

fn turned(planet: &Planet, turn: Mat3) -> Planet {
    moved(planet, |place| turn * place)
}

fn moved(planet: &Planet, to: impl Fn(Vec3) -> Vec3) -> Planet {
    let moons = planet.moons.iter().map(|moon| Moon { position: to(moon.position), ..*moon });
    Planet { position: to(planet.position), moons: moons.collect(), ..planet.clone() }
}

fn lane(a: usize, b: usize) -> [PlanetId; 2] {
    [a.min(b), a.max(b)].map(|index| PlanetId(index as u16))
}

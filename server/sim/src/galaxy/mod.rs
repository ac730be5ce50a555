//! Generates the map from a seed.

mod arcs;
mod ball;
mod lens;
mod names;
mod nearest;
mod network;

pub(crate) use arcs::{Arcs, free_arcs};
use glam::{Mat3, Vec3};
use myriad_protocol::limits::MAX_PLANETS;
use myriad_protocol::trig::Angle;
use myriad_protocol::{Moon, Planet, PlanetId, Tick};
pub(crate) use nearest::NearestPlanet;
pub(crate) use network::Network;

use crate::SetupError;
use crate::dice::{Dice, Purpose};
use crate::rules::{GalaxyRules, Shape};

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
    let mut dice = Dice::new(seed, 0, Tick(0), Purpose::Galaxy);
    let planets = match rules.shape {
        Shape::Ball => teams + usize::from(rules.neutral_planets),
        Shape::Lens => teams * usize::from(rules.planets_per_team),
    };
    let map = match rules.shape {
        _ if planets > MAX_PLANETS => return Err(SetupError::Planets(planets)),
        Shape::Ball => ball::generate(rules, teams, &mut dice),
        Shape::Lens => lens::generate(rules, teams, &mut dice),
    };
    let mut map = map.ok_or(SetupError::Crowded { planets, teams, spacing: rules.spacing })?;
    for (planet, name) in map.planets.iter_mut().zip(names::shuffled(&mut dice)) {
        planet.name = name;
    }
    Ok(map)
}

/// A planet with everything rolled but its name.
fn furnish(rules: &GalaxyRules, position: Vec3, is_home: bool, dice: &mut Dice) -> Planet {
    let radius = dice.between(rules.planet_diameter) / 2.0;
    let [fewest, most] = rules.neutral_moons.map(usize::from);
    let (income, moons) = match is_home {
        true => (rules.home_income.to_array(), rules.home_moons.into()),
        false => (roll_income(rules, dice), fewest + dice.below(most - fewest + 1)),
    };
    let moons = (0..moons).map(|_| Moon {
        position: position + dice.direction() * (radius + rules.moon_height),
        radius: dice.between(rules.moon_diameter) / 2.0,
    });
    Planet { name: String::new(), position, radius, income, moons: moons.collect() }
}

fn roll_income(rules: &GalaxyRules, dice: &mut Dice) -> [f32; 3] {
    let mut yields = [(); 3].map(|()| dice.unit() < rules.yield_chance);
    if yields == [false; 3] {
        yields[dice.below(3)] = true;
    }
    yields.map(|yields| if yields { dice.between(rules.r#yield).round() } else { rules.poor_yield })
}

fn turned(planet: &Planet, turn: Mat3) -> Planet {
    let moons = planet.moons.iter().map(|moon| Moon { position: turn * moon.position, ..*moon });
    Planet { position: turn * planet.position, moons: moons.collect(), ..planet.clone() }
}

fn lane(a: usize, b: usize) -> [PlanetId; 2] {
    [a.min(b), a.max(b)].map(|index| PlanetId(index as u16))
}

//! Lays terrain over a finished map. Rock is whatever part of a ring no lane or planet needs, so it
//! can block neither.

use glam::{Mat3, Vec3, Vec3Swizzles};
use myriad_protocol::terrain::{Belt, Nebula, Terrain, Tile};
use myriad_protocol::{Chart, PlanetId, Tick};

use super::TerrainRules;
use crate::galaxy::Arcs;
use crate::module::Draft;
use crate::random::{Purpose, Random};

/// Beyond a planet's outermost orbit, for ships that overshoot it and for the mouths of wormholes.
const ELBOW_ROOM: f32 = 5.0;
/// A vast galaxy has its belts further apart than the rules ask.
const MOST_BELTS: f32 = 24.0;
/// Between a moon and the line of a lane, or another moon.
const MOON_ROOM: f32 = 4.0;

/// Also moves the moons out of the lanes.
pub(super) fn generate(draft: &mut Draft, rules: &TerrainRules) -> Terrain {
    let Draft { chart, turns, orbits } = draft;
    let mut random = Random::new(chart.seed, 0, Tick(0), Purpose::Terrain);
    seat_moons(chart, turns, &mut random);
    let surveyor = Surveyor { chart, turns, rules, clearing: *orbits + ELBOW_ROOM };
    let mut belts = surveyor.around_the_centre(&mut random);
    belts.extend(surveyor.around_planets(&mut random));
    belts.retain(|belt| !belt.rock.is_empty());
    Terrain { belts, nebulae: surveyor.nebulae(&mut random) }
}

struct Surveyor<'a> {
    chart: &'a Chart,
    turns: &'a [Mat3],
    rules: &'a TerrainRules,
    /// No rock is this near to a planet's surface.
    clearing: f32,
}

impl Surveyor<'_> {
    fn around_the_centre(&self, random: &mut Random) -> Vec<Belt> {
        let radii = self.chart.planets.iter().map(|planet| planet.position.xz().length());
        let rim = radii.fold(0.0, f32::max);
        let spacing = self.rules.belt_spacing.max(rim / MOST_BELTS);
        (0..(rim / spacing).round() as u32)
            .map(|ring| self.belt(Vec3::ZERO, (ring as f32 + random.between([0.6, 1.0])) * spacing))
            .collect()
    }

    fn around_planets(&self, random: &mut Random) -> Vec<Belt> {
        let mut belts = Vec::new();
        for copies in self.chart.planets.chunks(self.turns.len()) {
            let (is_ringed, further) =
                (random.unit() < self.rules.ringed_planets, random.between([1.0, 12.0]));
            let radius = copies[0].radius + self.clearing + self.thickness() + further;
            belts.extend(
                copies.iter().filter(|_| is_ringed).map(|it| self.belt(it.position, radius)),
            );
        }
        belts
    }

    /// How far a belt's tiles can reach from its middle line.
    fn thickness(&self) -> f32 {
        self.rules.belt_width / 2.0 + Tile::REACH
    }

    fn belt(&self, centre: Vec3, radius: f32) -> Belt {
        let mut arcs = Arcs::whole(centre, radius);
        for planet in &self.chart.planets {
            arcs.clear_around(planet.position, planet.radius + self.clearing + self.thickness());
        }
        for [a, b] in self.chart.lanes.iter().map(|&lane| ends(self.chart, lane)) {
            arcs.clear_along(a, b, self.rules.lane_width / 2.0 + self.thickness());
        }
        Belt { centre, radius, half_width: self.rules.belt_width / 2.0, rock: arcs.ranges() }
    }

    /// They lie across lanes, where they matter, and away from the homes.
    fn nebulae(&self, random: &mut Random) -> Vec<Nebula> {
        let (chart, teams) = (self.chart, self.chart.seat_ids().len());
        let is_far_from_home = |lane: &&[PlanetId; 2]| lane.iter().all(|end| end.index() >= teams);
        let lanes: Vec<_> = chart.lanes.iter().filter(is_far_from_home).collect();
        let mut nebulae: Vec<Nebula> = Vec::new();
        let wanted = usize::from(self.rules.nebulae_per_team) * teams;
        for _ in 0..wanted * 8 {
            let Some(&&lane) = lanes.get(random.below(lanes.len())) else { break };
            let [a, b] = ends(chart, lane);
            let centre = a.lerp(b, random.between([0.4, 0.6]));
            let radius = random.between(self.rules.nebula_radius);
            let is_apart = |other: &Nebula| other.centre.distance(centre) > other.radius + radius;
            if nebulae.len() < wanted && nebulae.iter().all(is_apart) {
                nebulae.extend(
                    self.turns.iter().map(|&turn| Nebula { centre: turn * centre, radius }),
                );
            }
        }
        nebulae
    }
}

/// Gives each moon a place, at its own height, from what the lanes and the other moons leave free.
fn seat_moons(chart: &mut Chart, turns: &[Mat3], random: &mut Random) {
    for first in (0..chart.planets.len()).step_by(turns.len()) {
        let centre = chart.planets[first].position;
        let lanes = chart.lanes.iter().filter(|lane| lane.contains(&PlanetId(first as u16)));
        let lanes: Vec<_> = lanes.map(|&lane| ends(chart, lane)).collect();
        for index in 0..chart.planets[first].moons.len() {
            let moons = &chart.planets[first].moons;
            let rolled = moons[index].position;
            let mut free = Arcs::whole(centre.with_y(rolled.y), rolled.xz().distance(centre.xz()));
            lanes.iter().for_each(|&[a, b]| free.clear_along(a, b, MOON_ROOM));
            moons[..index].iter().for_each(|moon| free.clear_around(moon.position, MOON_ROOM));
            // Only a moon high above a pole finds no place, and it is in nobody's way there.
            let place = free.draw(random).unwrap_or(rolled);
            for (copy, &turn) in chart.planets[first..].iter_mut().zip(turns) {
                copy.moons[index].position = turn * place;
            }
        }
    }
}

fn ends(chart: &Chart, lane: [PlanetId; 2]) -> [Vec3; 2] {
    lane.map(|planet| chart.planet(planet).position)
}

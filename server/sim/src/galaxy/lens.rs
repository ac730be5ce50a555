//! The galaxy for playing: flat, evenly spaced, and the same for every team up to a rotation.
//!
//! Only one team's share is rolled. Planet `row * teams + team` is that share's planet `row`,
//! turned by `team` steps, and lanes are added a whole turn at a time.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};
use myriad_protocol::trig::Angle;

use super::{Map, USUAL_PLANETS, furnish_share, lane, turn, turned};
use crate::random::Random;
use crate::rules::GalaxyRules;

const ATTEMPTS: usize = 200;
/// Each planet takes the roomiest of this many valid places.
const CANDIDATES: usize = 4;
const FEWEST_LANES: usize = 3;
const USUAL_LANES: usize = 4;
const MOST_LANES: usize = 5;

pub(super) fn generate(rules: &GalaxyRules, teams: usize, random: &mut Random) -> Option<Map> {
    let turns: Vec<_> = (0..teams).map(|team| turn(team, teams)).collect();
    let (places, lanes) = (0..ATTEMPTS).find_map(|_| {
        let places = scatter(rules, &turns, random)?;
        let lanes = Web::weave(&places, teams, rules)?;
        Some((places, lanes))
    })?;

    // Lanes were added shortest first, so this is the home's nearest neighbour.
    let next_door = lanes.iter().find(|&&(a, _)| a == 0).map(|&(_, b)| b / teams)?;
    let share = furnish_share(rules, places.iter().copied().step_by(teams), next_door, random);
    let planets = share.iter().flat_map(|planet| turns.iter().map(|&turn| turned(planet, turn)));
    Some(Map {
        planets: planets.collect(),
        lanes: lanes.iter().map(|&(a, b)| lane(a, b)).collect(),
        turns,
    })
}

/// Every planet's place as seen from above.
fn scatter(rules: &GalaxyRules, turns: &[Mat3], random: &mut Random) -> Option<Vec<Vec2>> {
    let count = usize::from(rules.planets_per_team) * turns.len();
    let radius = rules.radius * (count as f32 / USUAL_PLANETS).sqrt();
    let copies = |place: Vec3| turns.iter().map(move |&turn| (turn * place).xz());
    let room = |place: Vec3, places: &[Vec2]| {
        let others = places.iter().copied().chain(copies(place).skip(1));
        others.map(|other| other.distance(place.xz())).fold(f32::INFINITY, f32::min)
    };
    let home = Vec3::Z * radius * rules.home_ring;
    let mut places: Vec<_> = copies(home).collect();
    if room(home, &[]) < rules.spacing {
        return None;
    }
    while places.len() < count {
        let darts = (0..200).map(|_| {
            let (sin, cos) = Angle(random.word()).sin_cos();
            let place = Vec3::new(cos, 0.0, sin) * radius * random.unit().sqrt();
            (place, room(place, &places))
        });
        // The margin covers rounding in the turned copies.
        let valid = darts.filter(|&(_, room)| room >= rules.spacing + 0.01).take(CANDIDATES);
        places.extend(copies(valid.max_by(|a, b| a.1.total_cmp(&b.1))?.0));
    }
    Some(places)
}

/// The lanes so far, as pairs of planet indices with the smaller first.
struct Web<'a> {
    places: &'a [Vec2],
    teams: usize,
    /// No lane passes closer than this to a third planet.
    lane_margin: f32,
    lanes: Vec<(usize, usize)>,
    degree: Vec<usize>,
    /// Planets that lanes connect share a label.
    island: Vec<usize>,
}

impl Web<'_> {
    fn weave(places: &[Vec2], teams: usize, rules: &GalaxyRules) -> Option<Vec<(usize, usize)>> {
        // A roomy galaxy needs longer lanes.
        let usual_gap = rules.spacing.max(rules.radius * 0.18);
        let mut web = Web {
            places,
            teams,
            lane_margin: rules.spacing * 0.4,
            lanes: Vec::new(),
            degree: vec![0; places.len()],
            island: (0..places.len()).collect(),
        };
        let length = |(a, b): (usize, usize)| places[a].distance(places[b]);
        // Homes are never neighbours.
        let mut pairs: Vec<_> = (0..places.len())
            .step_by(teams)
            .flat_map(|a| (teams.max(a + 1)..places.len()).map(move |b| (a, b)))
            .filter(|&pair| length(pair) < usual_gap * 4.0)
            .collect();
        pairs.sort_by_key(|&pair| length(pair).to_bits());

        for &(a, b) in &pairs {
            let [fewer, more] =
                [web.degree[a].min(web.degree[b]), web.degree[a].max(web.degree[b])];
            let is_handy = more < USUAL_LANES && length((a, b)) < usual_gap * 2.3;
            if is_handy || fewer < FEWEST_LANES || web.island[a] != web.island[b] {
                web.add_if_it_fits(a, b);
            }
        }
        let connected = web.island.iter().all(|&island| island == web.island[0]);
        (connected && web.degree.iter().all(|&lanes| lanes >= FEWEST_LANES)).then_some(web.lanes)
    }

    /// Adds the lane and all its turned copies, or none of them.
    fn add_if_it_fits(&mut self, a: usize, b: usize) {
        let turn = |planet: usize, by| planet - planet % self.teams + (planet + by) % self.teams;
        let mut copies: Vec<_> = (0..self.teams)
            .map(|by| (turn(a, by).min(turn(b, by)), turn(a, by).max(turn(b, by))))
            .collect();
        copies.sort_unstable();
        copies.dedup();
        let added = |planet| copies.iter().filter(|&&(c, d)| c == planet || d == planet).count();
        let fits = !self.lanes.contains(&(a, b))
            && [a, b].iter().all(|&end| self.degree[end] + added(end) <= MOST_LANES)
            && !self.lanes.iter().chain(&copies).any(|&other| self.cross((a, b), other))
            && !(0..self.places.len()).any(|planet| self.grazes((a, b), planet));
        for (c, d) in copies.into_iter().filter(|_| fits) {
            self.lanes.push((c, d));
            self.degree[c] += 1;
            self.degree[d] += 1;
            let (kept, merged) = (self.island[c], self.island[d]);
            self.island
                .iter_mut()
                .filter(|label| **label == merged)
                .for_each(|label| *label = kept);
        }
    }

    fn cross(&self, (a, b): (usize, usize), (c, d): (usize, usize)) -> bool {
        let [a, b, c, d] = [a, b, c, d].map(|planet| self.places[planet]);
        let apart = |p: Vec2, q: Vec2, r: Vec2, s: Vec2| {
            (q - p).perp_dot(r - p) * (q - p).perp_dot(s - p) < 0.0
        };
        apart(a, b, c, d) && apart(c, d, a, b)
    }

    fn grazes(&self, (a, b): (usize, usize), planet: usize) -> bool {
        let (way, offset) = (self.places[b] - self.places[a], self.places[planet] - self.places[a]);
        let nearest = way * (offset.dot(way) / way.length_squared()).clamp(0.0, 1.0);
        planet != a && planet != b && nearest.distance(offset) < self.lane_margin
    }
}

//! The classic galaxy: homes spread over a sphere, and neutral planets scattered inside it.

use std::collections::BTreeSet;
use std::f32::consts::{PI, TAU};

use glam::{Mat3, Vec3};
use myriad_protocol::PlanetId;
use myriad_protocol::trig::Angle;

use super::{Map, furnish, lane};
use crate::random::Random;
use crate::rules::GalaxyRules;

const DARTS_PER_PLANET: usize = 1000;

pub(super) fn generate(rules: &GalaxyRules, teams: usize, random: &mut Random) -> Option<Map> {
    let is_clear =
        |place: Vec3, others: &[Vec3]| others.iter().all(|o| o.distance(place) >= rules.spacing);
    let mut places: Vec<_> = homes(teams).into_iter().map(|home| home * rules.radius).collect();
    if !(0..teams).all(|home| is_clear(places[home], &places[..home])) {
        return None;
    }
    for _ in 0..rules.neutral_planets {
        let dart = |_| random.direction() * rules.radius * libm::cbrtf(random.unit());
        places.push((0..DARTS_PER_PLANET).map(dart).find(|&place| is_clear(place, &places))?);
    }
    let planets =
        places.iter().enumerate().map(|(i, &place)| furnish(rules, place, i < teams, random));
    let lanes = lanes(&places, rules.neighbours.into());
    Some(Map { planets: planets.collect(), lanes, turns: vec![Mat3::IDENTITY] })
}

/// Unit vectors on a spiral, then nudged apart.
fn homes(count: usize) -> Vec<Vec3> {
    let spiral = (0..count).map(|index| {
        let y = 1.0 - 2.0 * index as f32 / count as f32;
        let azimuth = TAU * index as f32 * (1.0 + 5.0_f32.sqrt() / 4.0);
        let (sin, cos) = Angle::from_radians(azimuth).sin_cos();
        Vec3::new(cos, 0.0, sin) * (1.0 - y * y).sqrt() + Vec3::Y * y
    });
    let mut homes: Vec<_> = spiral.collect();
    let (sin, cos) = Angle::from_radians(0.01 * PI).sin_cos();
    for index in (0..50).flat_map(|_| 0..count) {
        let home = homes[index];
        let nearest = by_distance(&homes, index)[0];
        let away = (home - homes[nearest]).reject_from_normalized(home).normalize_or_zero();
        homes[index] = (home * cos + away * sin).normalize();
    }
    homes
}

/// Lanes to each planet's nearest, plus a minimum spanning tree so that no cluster is cut off.
fn lanes(places: &[Vec3], neighbours: usize) -> Vec<[PlanetId; 2]> {
    let mut lanes = BTreeSet::new();
    for from in 0..places.len() {
        lanes.extend(
            by_distance(places, from).into_iter().take(neighbours).map(|to| lane(from, to)),
        );
    }
    // Each planet outside the tree, with the nearest planet inside it.
    let mut outside: Vec<_> = (1..places.len()).map(|planet| (planet, 0)).collect();
    let length = |(a, b): (usize, usize)| places[a].distance_squared(places[b]);
    while let Some(next) =
        (0..outside.len()).min_by(|&a, &b| length(outside[a]).total_cmp(&length(outside[b])))
    {
        let (joined, to) = outside.swap_remove(next);
        lanes.insert(lane(joined, to));
        for link in outside.iter_mut().filter(|link| length((link.0, joined)) < length(**link)) {
            link.1 = joined;
        }
    }
    lanes.into_iter().collect()
}

/// The other places, nearest first.
fn by_distance(places: &[Vec3], from: usize) -> Vec<usize> {
    let mut others: Vec<_> = (0..places.len()).filter(|&other| other != from).collect();
    // The bits of a positive float sort as the float does.
    others.sort_by_cached_key(|&other| places[other].distance_squared(places[from]).to_bits());
    others
}

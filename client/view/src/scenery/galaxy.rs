//! Makes the records of the planets, moons, lanes and territory.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3Swizzles, Vec4, Vec4Swizzles};
use myriad_protocol::{Chart, TeamId};

use super::records::{Globe, Lane, Planet, Wedge};
use super::{Effects, Lens, Styles, approach, territory};
use crate::WarView;

/// The least radius at which a planet is drawn, in points.
pub const LEAST_PLANET_RADIUS: f32 = 8.0;

/// How large a far planet may be drawn, in the world's units, before it crowds its neighbours.
pub fn most_inflated_radius(chart: &Chart) -> f32 {
    let extent = chart.planets.iter().map(|planet| planet.position.length()).fold(1.0, f32::max);
    extent * (std::f32::consts::PI / chart.planets.len() as f32).sqrt() * 0.2
}
/// How far the ring spreads from a planet that changes hands.
const SHOCK_RADIUS: f32 = 75.0;

pub fn planets(chart: &Chart) -> Vec<Planet> {
    chart.planets.iter().map(|p| Planet::neutral(p.position, p.radius)).collect()
}

/// The planets, and then the moons.
pub fn globes(chart: &Chart) -> Vec<Globe> {
    let numbered = || (0..).zip(&chart.planets);
    let seed = |planet: u32| (chart.seed as u32).wrapping_add(planet * 64);
    let planets = numbered().map(|(planet, p)| Globe {
        centre: p.position,
        radius: p.radius,
        planet,
        seed: seed(planet),
        surface: (seed(planet).wrapping_mul(0x9e37_79b9) >> 20) % Globe::MOON_SURFACE,
        least: LEAST_PLANET_RADIUS,
    });
    let moons = numbered().flat_map(|(planet, p)| {
        (1..).zip(&p.moons).map(move |(number, moon)| Globe {
            centre: moon.position,
            radius: moon.radius,
            planet,
            seed: seed(planet).wrapping_add(number),
            surface: Globe::MOON_SURFACE,
            least: 0.0,
        })
    });
    planets.chain(moons).collect()
}

/// A ball has no territory.
pub fn wedges(chart: &Chart) -> Vec<Wedge> {
    let places: Vec<Vec2> = chart.planets.iter().map(|planet| planet.position.xz()).collect();
    if chart.flat { territory::wedges(&places) } else { Vec::new() }
}

pub fn paint_owners(war: &WarView, styles: &Styles, planets: &mut [Planet]) {
    for (state, record) in war.state.planets.iter().zip(planets) {
        record.owner =
            state.owner.map_or(Vec4::ZERO, |team| styles.tints[team.index()].extend(1.0));
        record.side = state.owner.map_or(0, |team| 1 + u32::from(war.chart.team(team).alliance.0));
    }
}

pub fn lanes(war: &WarView) -> Vec<Lane> {
    // Seen from outside, the lanes of a ball are a tangle.
    let brightness = if war.chart.flat { 1.0 } else { 0.25 };
    let ways = war.state.wormholes.iter().flat_map(|wormhole| wormhole.ways_through());
    let wormholes = BTreeSet::from_iter(ways.map(|way| way.map(|it| u32::from(it.planet.0))));
    let mut lanes = Vec::new();
    for (from, ends) in (0..).zip(&war.state.lanes) {
        let is_lane = |&to: &u32| from < to && !wormholes.contains(&[from, to]);
        let onward = ends.iter().map(|to| u32::from(to.0)).filter(is_lane);
        lanes.extend(onward.map(|to| Lane { ends: [from, to], brightness }));
    }
    lanes
}

/// Who owned each planet on the last frame.
#[derive(Default)]
pub struct KnownOwners(Vec<Option<TeamId>>);

impl KnownOwners {
    /// Spreads each capture over its planet, and announces those that are complete.
    pub fn show_captures(
        &mut self,
        war: &WarView,
        styles: &Styles,
        seconds: f32,
        effects: &mut Effects<impl Lens>,
        planets: &mut [Planet],
    ) {
        for (index, (state, record)) in war.state.planets.iter().zip(planets).enumerate() {
            let (colour, share) = state.capture.map_or((record.captor.xyz(), 0.0), |capture| {
                (styles.tints[capture.by.index()], f32::from(capture.percent) / 100.0)
            });
            record.captor = colour.extend(approach(record.captor.w, share, seconds));
            if self.0.get(index).is_some_and(|&before| before != state.owner) {
                record.captor = Vec4::ZERO;
                effects.shock_ring(effects.now, record.centre, SHOCK_RADIUS, record.owner.xyz());
            }
        }
        self.0.clear();
        self.0.extend(war.state.planets.iter().map(|state| state.owner));
    }
}

//! Puts the planets, moons, lanes and territory in the scene.

use bevy::prelude::*;
use myriad_protocol::{PlanetId, TeamId};

use super::effects::Effects;
use super::ships::ShipStyles;
use super::{approach, territory};
use crate::render::Scene;
use crate::render::layers::{Globe, Lane};
use crate::render::scene::Planet;
use crate::state::ShownWar;

/// The least radius at which a planet is drawn, in points.
pub(crate) const LEAST_PLANET_RADIUS: f32 = 8.0;
/// How far the ring spreads from a planet that changes hands.
const SHOCK_RADIUS: f32 = 75.0;

pub(super) fn lay_out(war: Res<ShownWar>, mut scene: ResMut<Scene>) {
    let chart = &war.chart;
    scene.show(chart.planets.iter().map(|p| Planet::neutral(p.position, p.radius)));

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
    scene.show(planets.chain(moons));

    let places: Vec<Vec2> = chart.planets.iter().map(|planet| planet.position.xz()).collect();
    scene.view.map_radius = places.iter().map(|place| place.length()).fold(1.0, f32::max);
    scene.view.flat_map = chart.flat.into();
    scene.show(if chart.flat { territory::wedges(&places) } else { Vec::new() });
}

pub(super) fn paint_owners(war: Res<ShownWar>, styles: Res<ShipStyles>, mut scene: ResMut<Scene>) {
    for (state, record) in war.state.planets.iter().zip(scene.edit::<Planet>()) {
        record.owner =
            state.owner.map_or(Vec4::ZERO, |team| styles.tints[team.index()].extend(1.0));
        record.side = state.owner.map_or(0, |team| 1 + u32::from(war.chart.team(team).alliance.0));
    }
    // Seen from outside, the lanes of a ball are a tangle.
    let brightness = if war.chart.flat { 1.0 } else { 0.25 };
    let lanes = scene.edit::<Lane>();
    lanes.clear();
    for (from, ends) in (0..).zip(&war.state.lanes) {
        let is_lane =
            |to: &&PlanetId| war.state.wormhole_between(PlanetId(from as u16), **to).is_none();
        let onward = ends.iter().filter(is_lane).map(|to| u32::from(to.0)).filter(|&to| from < to);
        lanes.extend(onward.map(|to| Lane { ends: [from, to], brightness }));
    }
}

/// Who owned each planet on the last frame.
#[derive(Resource, Default)]
pub(super) struct KnownOwners(Vec<Option<TeamId>>);

/// Spreads each capture over its planet, and announces those that are complete.
pub(super) fn show_captures(
    war: Res<ShownWar>,
    styles: Res<ShipStyles>,
    time: Res<Time<Real>>,
    mut owners: ResMut<KnownOwners>,
    mut effects: ResMut<Effects>,
    mut scene: ResMut<Scene>,
) {
    for (index, (state, record)) in war.state.planets.iter().zip(scene.edit::<Planet>()).enumerate()
    {
        let (colour, share) = state.capture.map_or((record.captor.xyz(), 0.0), |capture| {
            (styles.tints[capture.by.index()], f32::from(capture.percent) / 100.0)
        });
        record.captor = colour.extend(approach(record.captor.w, share, &time));
        if owners.0.get(index).is_some_and(|&before| before != state.owner) {
            record.captor = Vec4::ZERO;
            effects.shock_ring(war.now.tick, record.centre, SHOCK_RADIUS, record.owner.xyz());
        }
    }
    owners.0.clear();
    owners.0.extend(war.state.planets.iter().map(|state| state.owner));
}

//! Puts the planets, moons, lanes and buildings in the scene.

use bevy::prelude::*;
use myriad_protocol::{BuildingKind, BuildingType, Chart, MoonState, MoonUse, PlanetId};

use super::{effects::Effects, ships::Livery, territory};
use crate::{
    render::{
        Scene,
        layers::{
            buildings::{Building, Design},
            globes::Globe,
            lanes::Lane,
        },
        scene::Planet,
    },
    war::War,
};

/// The least radius at which a planet is drawn, in points.
pub(crate) const LEAST_PLANET_RADIUS: f32 = 8.0;
const BUILDING_SIZE: f32 = 1.9;

pub(super) fn lay_out(war: Res<War>, mut scene: ResMut<Scene>) {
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
    scene.show(if chart.flat { territory::wedges(&places) } else { Vec::new() });
}

pub(super) fn paint_owners(war: Res<War>, livery: Res<Livery>, mut scene: ResMut<Scene>) {
    for (state, record) in war.state.planets.iter().zip(scene.edit::<Planet>()) {
        record.owner =
            state.owner.map_or(Vec4::ZERO, |team| livery.tints[team.index()].extend(1.0));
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

/// What stood on every moon at the last snapshot.
#[derive(Resource, Default)]
pub(super) struct Skyline(Vec<Vec<MoonState>>);

pub(super) fn raise_buildings(
    war: Res<War>,
    livery: Res<Livery>,
    mut skyline: ResMut<Skyline>,
    mut effects: ResMut<Effects>,
    mut scene: ResMut<Scene>,
) {
    let mut buildings = Vec::new();
    for planet in war.chart.planet_ids() {
        let colour =
            war.state.owner(planet).map_or(Vec3::splat(0.3), |team| livery.tints[team.index()]);
        let moons = war.chart.planet(planet).moons.iter().zip(&war.state.moons[planet.index()]);
        for (index, (moon, state)) in moons.enumerate() {
            let before = skyline.0.get(planet.index()).and_then(|moons| moons.get(index));
            if before.is_some_and(|before| before.holds.standing().is_some())
                && state.holds == MoonUse::Empty
            {
                effects.wreck(
                    war.now.tick,
                    moon.position,
                    Vec3::ZERO,
                    BUILDING_SIZE * 1.5,
                    colour,
                    1.0,
                );
            }
            let (shape, size) = match state.holds {
                MoonUse::Empty => continue,
                MoonUse::Site { percent_built, .. } => {
                    (Design::Scaffold, 0.5 + f32::from(percent_built) / 200.0)
                }
                MoonUse::Building { kind, .. } => {
                    (shape(&war.chart, war.chart.building_type(kind)), 1.0)
                }
            };
            let size = size * BUILDING_SIZE;
            buildings.push(Building {
                moon: moon.position,
                moon_radius: moon.radius,
                colour,
                size,
                design: shape as u32,
                padding: [0; 3],
            });
        }
    }
    skyline.0.clone_from(&war.state.moons);

    scene.show(buildings);
}

fn shape(chart: &Chart, building: &BuildingType) -> Design {
    let outguns = |other: &BuildingType| {
        other.kind == BuildingKind::Turret && other.strength < building.strength
    };
    match building.kind {
        BuildingKind::Factory => Design::Factory,
        BuildingKind::Turret if chart.building_types.iter().any(outguns) => Design::HeavyTurret,
        BuildingKind::Turret => Design::LightTurret,
        BuildingKind::Lab => Design::Lab,
    }
}

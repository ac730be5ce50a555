//! Shows the buildings that are near enough to see, as they rise and as they fall.

use bevy::prelude::*;
use myriad_protocol::{BuildingKind, BuildingType, Chart, MoonUse};

use super::approach;
use super::effects::Effects;
use super::ships::ShipStyles;
use crate::render::Scene;
use crate::render::layers::buildings::{Building, Design};
use crate::state::{ShownWar, Viewport};

const SIZE: f32 = 2.6;
/// Between these sizes on screen, in points, a building grows out of its moon.
const APPEARS: std::ops::Range<f32> = 4.0..7.0;
const WELDS_A_SECOND: f32 = 9.0;

/// What is on every moon of every planet.
#[derive(Resource, Default)]
pub(super) struct MoonBuildings(Vec<MoonBuilding>);

#[derive(Clone, Copy, Default)]
struct MoonBuilding {
    standing: bool,
    in_sight: bool,
    /// It glides after the figure from the server, which comes in steps.
    built: f32,
}

pub(super) fn raise(
    war: Res<ShownWar>,
    styles: Res<ShipStyles>,
    (viewport, time): (Res<Viewport>, Res<Time<Real>>),
    mut known: ResMut<MoonBuildings>,
    mut effects: ResMut<Effects>,
    mut scene: ResMut<Scene>,
) {
    let moons = war.chart.planet_ids().flat_map(|planet| {
        let states = &war.state.moons[planet.index()];
        war.chart.planet(planet).moons.iter().zip(states).map(move |moon| (planet, moon))
    });
    let buildings = scene.edit::<Building>();
    buildings.clear();
    for (index, (planet, (moon, state))) in moons.enumerate() {
        let (kind, built) = match state.holds {
            MoonUse::Empty => (None, 0.0),
            MoonUse::Site { kind, percent_built } => (Some(kind), f32::from(percent_built) / 101.0),
            MoonUse::Building { kind, .. } => (Some(kind), 1.0),
        };
        let standing = state.holds.standing().is_some();
        if index == known.0.len() {
            known.0.push(MoonBuilding { standing, in_sight: false, built });
        }
        let building = &mut known.0[index];
        let colour =
            war.state.owner(planet).map_or(Vec3::splat(0.3), |team| styles.tints[team.index()]);
        let was_in_sight = std::mem::replace(&mut building.in_sight, war.state.sees(planet));
        match (std::mem::replace(&mut building.standing, standing), standing) {
            // What has changed in the fog did not happen just now.
            _ if !was_in_sight => {}
            (true, false) => {
                effects.wreck(war.now.tick, moon.position, Vec3::ZERO, SIZE * 1.5, colour, 1.0)
            }
            (false, true) => effects.shock_ring(war.now.tick, moon.position, SIZE * 2.0, colour),
            _ => {}
        }
        building.built =
            if standing { built } else { approach(building.built, built, &time).min(built) };

        let seen = viewport.find(moon.position, SIZE * 1.5, 0.0);
        let points = seen.map_or(0.0, |seen| seen.scale * SIZE);
        let Some(kind) = kind.filter(|_| points > APPEARS.start) else { continue };
        if !standing {
            let seam =
                moon.position + Vec3::Y * (moon.radius * 0.6 + SIZE * (0.1 + building.built * 0.7));
            effects.weld(war.now.tick, seam, SIZE * 0.3, WELDS_A_SECOND * time.delta_secs());
        }
        buildings.push(Building {
            moon: moon.position,
            moon_radius: moon.radius,
            colour,
            size: SIZE * f32::inverse_lerp(APPEARS.start, APPEARS.end, points).min(1.0),
            design: design(&war.chart, war.chart.building_type(kind)) as u32,
            built: building.built,
            padding: [0; 2],
        });
    }
}

/// A host's own types get the nearest design of their kind.
fn design(chart: &Chart, building: &BuildingType) -> Design {
    let outguns = |other: &BuildingType| {
        other.kind == BuildingKind::Turret && other.strength < building.strength
    };
    match building.kind {
        BuildingKind::Factory => Design::Factory,
        BuildingKind::Turret if chart.building_types.iter().any(outguns) => Design::HeavyTurret,
        BuildingKind::Turret => Design::LightTurret,
        BuildingKind::Lab if building.name.contains("engine") => Design::EngineLab,
        BuildingKind::Lab if building.name.contains("industry") => Design::IndustryLab,
        BuildingKind::Lab => Design::CombatLab,
    }
}

#[cfg(test)]
mod tests {
    use myriad_session::local::MatchFlags;

    use super::*;

    #[test]
    fn each_built_in_building_has_a_design_of_its_own() {
        let chart = MatchFlags::default().setup().unwrap().chart().unwrap();
        let mut designs: Vec<_> =
            chart.building_types.iter().map(|kind| design(&chart, kind) as u32).collect();
        designs.sort_unstable();

        assert_eq!(designs, [0, 1, 2, 3, 4, 5]);
    }
}

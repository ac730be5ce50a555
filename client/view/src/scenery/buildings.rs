//! Shows the buildings that are near enough to see, as they rise and as they fall.

use glam::{FloatExt, Vec3};
use myriad_protocol::{BuildingKind, BuildingType, Chart, MoonUse};

use super::models::buildings::Design;
use super::records::Building;
use super::{Effects, Lens, Styles, approach};
use crate::WarView;

const SIZE: f32 = 2.6;
const STARBASE_SIZE: f32 = 9.0;
/// Between these sizes on screen, in points, a building grows out of its moon.
const APPEARS: std::ops::Range<f32> = 4.0..7.0;
const WELDS_A_SECOND: f32 = 9.0;

/// What is on every moon of every planet.
#[derive(Default)]
pub struct MoonBuildings(Vec<MoonBuilding>);

#[derive(Clone, Copy, Default)]
struct MoonBuilding {
    standing: bool,
    in_sight: bool,
    /// It glides after the figure from the server, which comes in steps.
    built: f32,
}

impl MoonBuildings {
    pub fn raise(
        &mut self,
        war: &WarView,
        styles: &Styles,
        lens: &impl Lens,
        seconds: f32,
        effects: &mut Effects<impl Lens>,
    ) -> Vec<Building> {
        let moons = war.chart.planet_ids().flat_map(|planet| {
            let states = &war.state.moons[planet.index()];
            war.chart.planet(planet).moons.iter().zip(states).map(move |moon| (planet, moon))
        });
        let mut buildings = Vec::new();
        for (index, (planet, (moon, state))) in moons.enumerate() {
            let (kind, built) = match state.holds {
                MoonUse::Empty => (None, 0.0),
                MoonUse::Site { kind, percent_built } => {
                    (Some(kind), f32::from(percent_built) / 101.0)
                }
                MoonUse::Building { kind, .. } => (Some(kind), 1.0),
            };
            let standing = state.holds.standing().is_some();
            if index == self.0.len() {
                self.0.push(MoonBuilding { standing, in_sight: false, built });
            }
            let building = &mut self.0[index];
            let colour =
                war.state.owner(planet).map_or(Vec3::splat(0.3), |team| styles.tints[team.index()]);
            let was_in_sight = std::mem::replace(&mut building.in_sight, war.state.sees(planet));
            match (std::mem::replace(&mut building.standing, standing), standing) {
                // What has changed in the fog did not happen just now.
                _ if !was_in_sight => {}
                (true, false) => {
                    effects.wreck(effects.now, moon.position, Vec3::ZERO, SIZE * 1.5, colour, 1.0)
                }
                (false, true) => effects.shock_ring(effects.now, moon.position, SIZE * 2.0, colour),
                _ => {}
            }
            building.built =
                if standing { built } else { approach(building.built, built, seconds).min(built) };

            let design = kind.map(|kind| design(&war.chart, war.chart.building_type(kind)));
            let size = if matches!(design, Some(Design::Starbase)) { STARBASE_SIZE } else { SIZE };
            let points = lens.scale_at(moon.position, size * 1.5, 0.0).unwrap_or(0.0) * size;
            let Some(design) = design.filter(|_| points > APPEARS.start) else { continue };
            if !standing {
                let seam = moon.position
                    + Vec3::Y * (moon.radius * 0.6 + SIZE * (0.1 + building.built * 0.7));
                effects.weld(effects.now, seam, SIZE * 0.3, WELDS_A_SECOND * seconds);
            }
            buildings.push(Building {
                moon: moon.position,
                moon_radius: moon.radius,
                colour,
                size: size * f32::inverse_lerp(APPEARS.start, APPEARS.end, points).min(1.0),
                design: design as u32,
                built: building.built,
                padding: [0; 2],
            });
        }
        buildings
    }
}

/// A host's own types get the nearest design of their kind.
pub fn design(chart: &Chart, building: &BuildingType) -> Design {
    let outguns = |other: &BuildingType| {
        other.kind == BuildingKind::Turret && other.strength < building.strength
    };
    match building.kind {
        BuildingKind::Factory => Design::Factory,
        BuildingKind::Turret if building.name.contains("starbase") => Design::Starbase,
        BuildingKind::Turret if chart.building_types.iter().any(outguns) => Design::HeavyTurret,
        BuildingKind::Turret => Design::LightTurret,
        BuildingKind::Lab if building.name.contains("engine") => Design::EngineLab,
        BuildingKind::Lab if building.name.contains("industry") => Design::IndustryLab,
        BuildingKind::Lab => Design::CombatLab,
    }
}

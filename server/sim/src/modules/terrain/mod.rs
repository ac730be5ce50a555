//! The terrain module: asteroid belts and nebulae.

mod generate;

use legion::system;
use serde::Deserialize;

use super::tile_loader;
use crate::fleets::RouteQueue;
use crate::module::{Draft, Installer, Module};
use crate::pilots::Decisions;
use crate::schedule::Stage;
use crate::tiles::TileMap;
use crate::toml_file::{Fault, within};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TerrainRules {
    enabled: bool,
    belt_spacing: f32,
    belt_width: f32,
    ringed_planets: f32,
    lane_width: f32,
    nebulae_per_team: u8,
    nebula_radius: [f32; 2],
    nebula_speed: f32,
}

/// Queues the ways that this tick's pilots have found themselves without.
#[system]
fn request_ways(
    #[resource] decisions: &Decisions,
    #[resource] tiles: &mut TileMap,
    #[resource] queue: &mut RouteQueue,
) {
    let requests = decisions.0.iter().flat_map(|effects| &effects.way_requests);
    requests
        .filter(|&&request| tiles.ways.ask(request))
        .for_each(|&request| queue.request_way(request));
}

impl Module for TerrainRules {
    fn is_on(&self) -> bool {
        self.enabled
    }

    fn install(&self, installer: &mut Installer) {
        if !installer.chart().terrain.is_empty() {
            tile_loader::install(installer);
            installer.add(Stage::Ships, request_ways_system());
        }
    }

    fn draft(&self, draft: &mut Draft) -> Result<(), String> {
        draft.chart.terrain = generate::generate(draft, self);
        Ok(())
    }

    fn nebula_pace(&self) -> f32 {
        self.nebula_speed
    }

    fn check(&self) -> Result<(), Fault> {
        within(self.belt_spacing, 60.0, 1e6, "terrain.belt_spacing")?;
        // A narrower belt has holes between its tiles.
        within(self.belt_width, 15.0, 60.0, "terrain.belt_width")?;
        within(self.ringed_planets, 0.0, 1.0, "terrain.ringed_planets")?;
        within(self.lane_width, 8.0, 200.0, "terrain.lane_width")?;
        within(self.nebulae_per_team, 0.0, 16.0, "terrain.nebulae_per_team")?;
        within(self.nebula_speed, 0.2, 1.0, "terrain.nebula_speed")?;
        let [least, most] = self.nebula_radius;
        within(least, 10.0, 500.0, "terrain.nebula_radius")?;
        within(most, least.into(), 500.0, "terrain.nebula_radius")
    }
}

//! The figures of an onslaught. `presets/classic.toml` explains each key.

use myriad_protocol::{Chart, Funds, ShipRole, ShipType};
use serde::Deserialize;

use crate::toml_file::{Fault, within};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OnslaughtRules {
    pub enabled: bool,
    pub(super) first_wave_seconds: f32,
    pub(super) wave_seconds: f32,
    pub(super) strength: f32,
    pub(super) strength_per_wave: f32,
    pub(super) growth: f32,
    pub(super) most_strength: f32,
    pub(super) waves_per_front: u16,
    pub(super) wave_points: u32,
    pub(super) kill_points: f32,
    pub(super) boons: bool,
    pub(super) nests: Nests,
    pub(super) queen: QueenRules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Nests {
    /// What stands on a nest's moons. Without any, there are no nests.
    pub guards: Vec<String>,
    pub share: f32,
    pub bounty: Funds,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct QueenRules {
    /// 0 for none.
    pub wave: u32,
    pub ship: String,
    pub might: f32,
}

impl OnslaughtRules {
    /// Whether there is more to the horde than its waves.
    pub(super) fn has_lair(&self) -> bool {
        !self.nests.guards.is_empty() || self.queen.wave > 0
    }

    /// Refuses the name of a type that the match lacks.
    pub(super) fn check_names(&self, chart: &Chart) -> Result<(), String> {
        let is_built = |name: &String| chart.building_types.iter().any(|it| it.name == *name);
        if let Some(name) = self.nests.guards.iter().find(|name| !is_built(name)) {
            return Err(format!("`onslaught.nests.guards` names {name:?}, which is no building"));
        }
        let is_queen = |it: &ShipType| it.name == self.queen.ship && it.role == ShipRole::Fighter;
        match self.queen.wave == 0 || chart.ship_types.iter().any(is_queen) {
            true => Ok(()),
            false => Err(format!(
                "`onslaught.queen.ship` names {:?}, which is no fighter",
                self.queen.ship
            )),
        }
    }

    pub(super) fn check_figures(&self) -> Result<(), Fault> {
        within(self.first_wave_seconds, 1.0, 3600.0, "onslaught.first_wave_seconds")?;
        within(self.wave_seconds, 5.0, 3600.0, "onslaught.wave_seconds")?;
        within(self.strength, 1.0, 1e7, "onslaught.strength")?;
        within(self.nests.share, 0.0, 1.0, "onslaught.nests.share")?;
        within(self.queen.might, 0.1, 4.0, "onslaught.queen.might")?;
        within(self.growth, 1.0, 10.0, "onslaught.growth")?;
        within(self.most_strength, 1.0, 50_000.0, "onslaught.most_strength")?;
        within(self.waves_per_front, 1.0, 1000.0, "onslaught.waves_per_front")
    }
}

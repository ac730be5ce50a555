//! The figures of an onslaught. `presets/classic.toml` explains each key.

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
}

impl OnslaughtRules {
    pub(super) fn check_figures(&self) -> Result<(), Fault> {
        within(self.first_wave_seconds, 1.0, 3600.0, "onslaught.first_wave_seconds")?;
        within(self.wave_seconds, 5.0, 3600.0, "onslaught.wave_seconds")?;
        within(self.strength, 1.0, 1e7, "onslaught.strength")?;
        within(self.growth, 1.0, 10.0, "onslaught.growth")?;
        within(self.most_strength, 1.0, 50_000.0, "onslaught.most_strength")?;
        within(self.waves_per_front, 1.0, 1000.0, "onslaught.waves_per_front")
    }
}

//! The figures of the wildlife. `presets/classic.toml` explains each key.

use myriad_protocol::{Creature, Leg, Species, TICKS_PER_SECOND};
use serde::Deserialize;

use super::energy::{Energy, Store};
use crate::toml_file::{Fault, within};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WildlifeRules {
    pub enabled: bool,
    pub(super) fields_per_planet: f32,
    pub(super) field_radius: f32,
    pub(super) twilight: f32,
    pub(super) far_seeds: f32,
    pub(super) thicket: u8,
    pub(super) digestion: f32,
    pub(super) bloom_reach: f32,
    pub(super) bloom_per_spore: f32,
    pub(super) most_bloom: f32,
    /// The strength of fighters that wildlife keeps away from.
    pub escort: u32,
    pub(super) bite: f32,
    pub(super) trader_energy: u32,
    spore: SpeciesRules,
    grazer: SpeciesRules,
    hunter: SpeciesRules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpeciesRules {
    pub start: u8,
    pub radius: f32,
    pub speed: f32,
    pub range: f32,
    pub territory: f32,
    pub intake: Rate,
    pub upkeep: Rate,
    /// For each unit that it moves.
    pub effort: u32,
    pub breeds_at: u32,
    pub young: u32,
}

/// Energy a second.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Rate(u32);

impl Rate {
    pub(super) fn per_turn(self) -> Energy {
        Energy(u64::from(self.0) * u64::from(Leg::TIME.0) / u64::from(TICKS_PER_SECOND))
    }
}

impl WildlifeRules {
    pub(super) fn of(&self, species: Species) -> &SpeciesRules {
        match species {
            Species::Spore => &self.spore,
            Species::Grazer => &self.grazer,
            Species::Hunter => &self.hunter,
        }
    }

    pub(super) fn check_figures(&self) -> Result<(), Fault> {
        within(self.fields_per_planet, 0.0, 1.0, "wildlife.fields_per_planet")?;
        within(self.field_radius, 20.0, 200.0, "wildlife.field_radius")?;
        within(self.twilight, 0.0, 1.0, "wildlife.twilight")?;
        within(self.far_seeds, 0.0, 1.0, "wildlife.far_seeds")?;
        within(self.digestion, 0.0, 1.0, "wildlife.digestion")?;
        within(self.bloom_reach, 0.0, 300.0, "wildlife.bloom_reach")?;
        within(self.most_bloom, 0.0, 10.0, "wildlife.most_bloom")?;
        within(self.escort, 1.0, 1e7, "wildlife.escort")?;
        self.spore.check("wildlife.spore", 1000.0)?;
        self.grazer.check("wildlife.grazer", 200.0)?;
        self.hunter.check("wildlife.hunter", 200.0)
    }
}

impl SpeciesRules {
    pub(super) fn size(&self, energy: &Store) -> u8 {
        let full = u64::from(Creature::FULL_SIZE);
        (energy.level().0 * full / u64::from(self.breeds_at)).min(full) as u8
    }

    fn check(&self, key: &str, longest_range: f64) -> Result<(), Fault> {
        within(self.radius, 0.5, 5.0, format_args!("{key}.radius"))?;
        within(self.speed, 0.0, 30.0, format_args!("{key}.speed"))?;
        within(self.range, 10.0, longest_range, format_args!("{key}.range"))?;
        within(self.territory, 5.0, 200.0, format_args!("{key}.territory"))?;
        // Without upkeep nothing would bound a population.
        within(self.upkeep.0, 1.0, 1e7, format_args!("{key}.upkeep"))?;
        within(self.intake.0, 1.0, 1e7, format_args!("{key}.intake"))?;
        within(self.breeds_at, 2.0, 1e7, format_args!("{key}.breeds_at"))?;
        let most = f64::from(self.breeds_at - 1);
        within(self.young, 1.0, most, format_args!("{key}.young"))
            .map_err(|fault| fault.because(", below `breeds_at`, since the parent pays for it"))
    }
}

//! The core's figures. `presets/classic.toml` explains each key.

use std::collections::BTreeMap;

use myriad_protocol::TeamId;
use serde::Deserialize;

use super::{BuildingRules, ShipRules, TreasuryRules};
use crate::toml_file::any_case;

/// An amount of each of the three resources.
pub(crate) type Goods = glam::Vec3;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Figures {
    pub teams: TeamRules,
    pub galaxy: GalaxyRules,
    pub start: StartRules,
    pub limits: Limits,
    pub combat: CombatRules,
    pub capture: CaptureRules,
    pub construction: ConstructionRules,
    pub victory: VictoryRules,
    pub treasury: TreasuryRules,
    pub diplomacy: DiplomacyRules,
    pub ai: AiRules,
    pub mix: MixRules,
    pub spectators: SpectatorRules,
    /// Type ids follow the order of the names.
    pub ships: BTreeMap<String, ShipRules>,
    pub buildings: BTreeMap<String, BuildingRules>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TeamRules {
    pub default: u8,
    pub most: u8,
    pub ai: String,
    pub peace: f32,
    pub handicaps: Vec<u8>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpectatorRules {
    pub delay_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shape {
    Ball,
    Lens,
    Honeycomb,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GalaxyRules {
    #[serde(deserialize_with = "any_case")]
    pub shape: Shape,
    pub seed: u64,
    pub radius: f32,
    pub height: f32,
    pub neutral_planets: u16,
    pub home_ring: f32,
    pub planets_per_team: u16,
    pub rim_penalty: f32,
    pub neighbours: u8,
    pub spacing: f32,
    pub planet_diameter: [f32; 2],
    pub moon_diameter: [f32; 2],
    pub moon_height: f32,
    pub home_moons: u8,
    pub neutral_moons: [u8; 2],
    pub home_income: Goods,
    pub yield_chance: f32,
    pub r#yield: [f32; 2],
    pub poor_yield: f32,
    pub storage: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StartRules {
    pub planets: u8,
    pub buildings: Vec<String>,
    pub ships: BTreeMap<String, u16>,
    pub stock: Goods,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limits {
    pub ships: u32,
    pub supply: f32,
    pub supply_per_planet: f32,
    pub civilian_share: f32,
    pub lab_bonus: f32,
    pub saving_seconds: f32,
    pub retreat_damage: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CombatRules {
    pub bonuses_count: bool,
    pub supply_reach: f32,
    pub most_fatigue: f32,
    pub reports: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CaptureRules {
    pub work: f32,
    pub needs_lane: bool,
    pub neutral_seconds: f32,
    pub owned_seconds: f32,
    pub defenders_stall: bool,
    pub decay_seconds: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ConstructionRules {
    pub shortest_seconds: f32,
    pub forge: Vec<String>,
    pub fortress: Vec<String>,
    pub lab: Vec<String>,
    pub abandoned: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VictoryRules {
    pub share: f32,
    pub hold_seconds: f32,
    pub falls_from_seconds: f32,
    pub fall_per_minute: f32,
    pub lowest_share: f32,
    pub deadline_seconds: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DiplomacyRules {
    pub enabled: bool,
    pub truce_seconds: f32,
    pub warning_seconds: f32,
    pub answer_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Strategy {
    Swarm,
    Fronts,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AiRules {
    #[serde(deserialize_with = "any_case")]
    pub doctrine: Strategy,
    pub near: f32,
    pub far_weight: f32,
    pub switch_factor: f32,
    pub attack: Floors,
    pub defend: Floors,
    pub capture: Floors,
    pub build: Floors,
    pub trade: Floors,
    pub demand: Demand,
    pub fronts: FrontsRules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FrontsRules {
    pub guard_enemy_border: f32,
    pub guard_neutral_border: f32,
    pub escort: f32,
    pub offensive: f32,
    pub supply_to_attack: f32,
    pub supply_to_persist: f32,
    pub detours: bool,
    pub captors: f32,
    pub builders: f32,
}

/// The scores that an option's importance is the product of. An absent one plays no part.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Floors {
    pub threat: Option<f32>,
    pub cover: Option<f32>,
    pub richness: Option<f32>,
    pub closeness: Option<f32>,
    pub weight: Option<f32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Demand {
    pub first: f32,
    pub fighters: f32,
    pub workers: f32,
    pub traders: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MixRules {
    pub swarm: BTreeMap<String, f32>,
    pub heavy: BTreeMap<String, f32>,
}

impl TeamRules {
    /// The share of its supply and of its factories' speed that the team keeps.
    pub(crate) fn vigour(&self, team: TeamId) -> f32 {
        self.handicaps.get(team.index()).map_or(1.0, |&percent| 1.0 - f32::from(percent) / 100.0)
    }
}

impl GalaxyRules {
    /// See [`MatchConstants::leg`](crate::constants::MatchConstants::leg).
    pub(crate) fn leg(&self) -> f32 {
        ((self.spacing - self.planet_diameter[1]) / 2.0 - 1.0).min(30.0)
    }

    /// See [`Draft::orbits`](crate::module::Draft::orbits).
    pub(crate) fn orbits(&self) -> f32 {
        self.leg().max(self.moon_height * 1.6)
    }
}

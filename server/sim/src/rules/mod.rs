//! The figures of a match. `presets/classic.toml` explains each key.

mod check;
mod file;
mod tuning;
mod units;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

pub(crate) use check::{numbers as check_numbers, require, within};
pub(crate) use file::merge;
pub use file::{Fault, Source, suggest};
use myriad_protocol::Ticks;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
pub use tuning::TuneError;
pub(crate) use units::{BuildingRules, Research, ShipRules, Units, Weapon};

use crate::fog::FogRules;
use crate::onslaught::OnslaughtRules;
use crate::terrain::TerrainRules;
use crate::wildlife::WildlifeRules;
use crate::wormholes::WormholeRules;
use crate::{Personality, SetupError};

/// In the order of [`Rules::PRESETS`]: the preset that each is written as changes to, and its text.
const PRESET_FILES: &[(Option<&str>, &str)] = &[
    (None, include_str!("../../presets/classic.toml")),
    (Some("classic"), include_str!("../../presets/skirmish.toml")),
    (Some("skirmish"), include_str!("../../presets/epic.toml")),
    (Some("skirmish"), include_str!("../../presets/frontier.toml")),
    (Some("skirmish"), include_str!("../../presets/onslaught.toml")),
];

/// A preset and any changes made to it, known to be valid.
#[derive(Clone, Debug)]
pub struct Rules {
    name: &'static str,
    table: Arc<toml::Table>,
    pub(crate) figures: Arc<Figures>,
}

impl Rules {
    pub const PRESETS: &[&str] = &["classic", "skirmish", "epic", "frontier", "onslaught"];

    /// In seconds.
    pub const MAX_SPECTATOR_DELAY: u16 = 600;

    /// The name may be in any letter case.
    pub fn preset(name: &str) -> Result<Self, SetupError> {
        let index =
            (Self::PRESETS.iter().position(|known| known.eq_ignore_ascii_case(name.trim())))
                .ok_or_else(|| SetupError::UnknownPreset(name.to_owned()))?;
        let (base, text) = PRESET_FILES[index];
        let base = base.map(Self::preset).transpose()?;
        let table = base.map(|base| Arc::unwrap_or_clone(base.table)).unwrap_or_default();
        Self::build(Self::PRESETS[index], table, &Source::built_in(text))
    }

    /// These rules, changed by the keys in a TOML file.
    pub fn with_file(&self, path: &Path) -> Result<Self, SetupError> {
        Self::build(self.name, (*self.table).clone(), &Source::read(path)?)
    }

    /// These rules, changed by the keys in some TOML.
    pub fn with_overrides(&self, toml: &str) -> Result<Self, SetupError> {
        Self::build(self.name, (*self.table).clone(), &Source::text("the rules", toml))
    }

    /// The preset that these rules started from.
    pub fn name(&self) -> &str {
        self.name
    }

    pub fn default_teams(&self) -> usize {
        self.figures.teams.default.into()
    }

    pub fn team_range(&self) -> RangeInclusive<usize> {
        // An outsider needs a team's number, and is enemy enough for one seat.
        let most = usize::from(self.figures.teams.most);
        if self.is_cooperative() { 1..=most.min(254) } else { 2..=most }
    }

    /// Whether the seats are all allied, against an outsider.
    pub fn is_cooperative(&self) -> bool {
        self.figures.outsider().is_some()
    }

    pub fn has_wildlife(&self) -> bool {
        self.figures.wildlife.enabled
    }

    pub fn default_seed(&self) -> u64 {
        self.figures.galaxy.seed
    }

    pub fn has_fog(&self) -> bool {
        self.figures.fog.enabled
    }

    /// How far a server holds spectators behind while people play, unless it is told otherwise.
    pub fn spectator_delay(&self) -> Ticks {
        Ticks::from_seconds(self.figures.spectators.delay_seconds)
    }

    /// Who plays a seat that nobody has been given.
    pub fn default_ai(&self) -> Personality {
        Personality::named(&self.figures.teams.ai).expect("the name was checked on loading")
    }

    fn build(
        name: &'static str,
        mut table: toml::Table,
        changes: &Source,
    ) -> Result<Self, SetupError> {
        file::merge(&mut table, changes.parse()?);
        let figures: Figures = changes.deserialize(&table)?;
        check::numbers(&table)
            .and_then(|()| check::figures(&figures))
            .map_err(|f| changes.blame(f))?;
        Ok(Self { name, table: Arc::new(table), figures: Arc::new(figures) })
    }
}

/// Stored as the preset's name and the whole TOML, so that a key added later takes its default.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.name, self.table.to_string()).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (preset, toml) = <(String, String)>::deserialize(from)?;
        Self::preset(&preset)
            .and_then(|rules| rules.with_overrides(&toml))
            .map_err(de::Error::custom)
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.table == other.table
    }
}

/// An amount of each of the three resources.
pub(crate) type Goods = glam::Vec3;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Figures {
    pub teams: TeamRules,
    pub galaxy: GalaxyRules,
    pub start: StartRules,
    pub limits: Limits,
    pub capture: CaptureRules,
    pub construction: ConstructionRules,
    pub victory: VictoryRules,
    pub ai: AiRules,
    pub mix: MixRules,
    pub terrain: TerrainRules,
    pub wormholes: WormholeRules,
    pub fog: FogRules,
    pub spectators: SpectatorRules,
    pub wildlife: WildlifeRules,
    pub onslaught: OnslaughtRules,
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
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GalaxyRules {
    pub shape: Shape,
    pub seed: u64,
    pub radius: f32,
    pub height: f32,
    pub neutral_planets: u16,
    pub home_ring: f32,
    pub planets_per_team: u16,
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

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Doctrine {
    Swarm,
    Fronts,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AiRules {
    pub doctrine: Doctrine,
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

impl GalaxyRules {
    /// See [`Setting::leg`](crate::setting::Setting::leg).
    pub(crate) fn leg(&self) -> f32 {
        ((self.spacing - self.planet_diameter[1]) / 2.0 - 1.0).min(30.0)
    }
}

impl Figures {
    /// The name and colour of the team that these rules play themselves, if there is one.
    ///
    /// Such an outsider has no seat, home or plan, and builds nothing. It needs no planet to stay in
    /// the match, and its fighters capture without workers or a lane. The module that brings it
    /// launches its ships, gives its orders, and says when the match is over.
    pub(crate) fn outsider(&self) -> Option<(&'static str, [u8; 3])> {
        self.onslaught.enabled.then_some(crate::onslaught::LIVERY)
    }
}

impl Limits {
    pub(crate) fn supply_cap(&self, planets: u32) -> f32 {
        self.supply + self.supply_per_planet * planets as f32
    }
}

//! The figures that make one AI seat play unlike another.

use std::path::Path;
use std::sync::Arc;

use myriad_protocol::lockstep::PROGRAM_PREFIX;
use myriad_protocol::{Autopilot, Boon, Doctrine, Mix, PlanetRole, Share};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::SetupError;
use crate::toml_file::numbers::check_numbers;
use crate::toml_file::{Fault, Source, any_case, deserialize, merge, within};

const BASE: &str = include_str!("../../personalities/normal.toml");
const FILES: [&str; 9] = [
    include_str!("../../personalities/easy.toml"),
    BASE,
    include_str!("../../personalities/hard.toml"),
    include_str!("../../personalities/expert.toml"),
    include_str!("../../personalities/raider.toml"),
    include_str!("../../personalities/warden.toml"),
    include_str!("../../personalities/magnate.toml"),
    include_str!("../../personalities/autopilot.toml"),
    include_str!("../../personalities/idle.toml"),
];

/// How an AI seat plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Personality {
    name: String,
    table: Arc<toml::Table>,
    pub(crate) traits: Arc<Traits>,
}

/// `personalities/normal.toml` explains each.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Traits {
    description: String,
    pub orders_per_minute: f32,
    pub click_effort: f32,
    #[serde(with = "Switches")]
    autopilot: Autopilot,
    #[serde(deserialize_with = "any_case")]
    pub mix: Mix,
    pub counters: bool,
    pub expands: bool,
    pub defends: bool,
    pub gives_roles: bool,
    #[serde(deserialize_with = "any_case")]
    pub role: PlanetRole,
    pub together: bool,
    pub looks_ahead: bool,
    pub prudence: f32,
    #[serde(deserialize_with = "any_case")]
    pub share: Share,
    pub reach: f32,
    pub margin: f32,
    pub caution: f32,
    pub retreat_below: f32,
    pub leader_bias: f32,
    pub peace_seconds: f32,
    pub concedes: bool,
    pub makes_truces: bool,
    pub keeps_its_word: bool,
    pub buys: Vec<Ware>,
    pub doctrines: Vec<Doctrine>,
    pub boons: Vec<Boon>,
}

/// A kind of purchase.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ware {
    Develop,
    Starbase,
    Gate,
    Titan,
    Age,
    Levy,
}

/// So that a misspelt switch is refused rather than ignored.
#[derive(Deserialize)]
#[serde(remote = "Autopilot", deny_unknown_fields)]
struct Switches {
    economy: bool,
    expansion: bool,
    defence: bool,
    offence: bool,
}

impl Traits {
    fn read(table: &toml::Table) -> Result<Self, Fault> {
        let traits: Self = deserialize(table)?;
        within(traits.orders_per_minute, 0.0, 120.0, "orders_per_minute")?;
        within(traits.click_effort, 0.1, 1.0, "click_effort")?;
        check_numbers(table).map(|()| traits)
    }
}

impl Personality {
    pub const NAMES: &[&str] =
        &["easy", "normal", "hard", "expert", "raider", "warden", "magnate", "autopilot", "idle"];

    /// One of [`Self::NAMES`], in any letter case.
    pub fn named(name: &str) -> Result<Self, SetupError> {
        let index = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
        let index =
            index.ok_or_else(|| SetupError::UnknownAi { name: name.into(), known: Self::NAMES })?;
        Self::build(Self::NAMES[index], &Source::built_in(FILES[index]))
    }

    /// A built-in personality, or else a TOML file of changes to `normal`, named after the file.
    pub fn load(name_or_file: &str) -> Result<Self, SetupError> {
        if name_or_file.starts_with(PROGRAM_PREFIX) {
            return Err(SetupError::LiveProgram);
        }
        Self::named(name_or_file).or_else(|unknown| {
            let path = Path::new(name_or_file);
            if !path.exists() && path.extension().is_none() {
                return Err(unknown);
            }
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            Self::build(&name, &Source::read(path)?)
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn description(&self) -> &str {
        &self.traits.description
    }

    pub(crate) fn autopilot(&self) -> Autopilot {
        self.traits.autopilot
    }

    fn build(name: &str, changes: &Source) -> Result<Self, SetupError> {
        let mut table = Source::built_in(BASE).parse()?;
        merge(&mut table, changes.parse()?);
        let traits = Traits::read(&table).map_err(|fault| changes.blame(fault))?;
        Ok(Self { name: name.to_owned(), table: Arc::new(table), traits: Arc::new(traits) })
    }
}

/// Stored as its name and its TOML, so that a key added later takes its default.
impl Serialize for Personality {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (&self.name, self.table.to_string()).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Personality {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (name, toml) = <(String, String)>::deserialize(from)?;
        Self::build(&name, &Source::text("a stored AI", &toml)).map_err(de::Error::custom)
    }
}

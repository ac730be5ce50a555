//! What a mod declares about itself, as TOML in its custom section.

use myriad_protocol::Ticks;
use myriad_protocol::control::{Name, Text};
use serde::Deserialize;
use toml::Table;

/// The version of the exports and the JSON. Saves hold mods, so every later release runs this one.
const ABI: i64 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// Of its table in the rules.
    pub name: String,
    pub title: Name,
    pub description: Text,
    pub stage: Stage,
    /// Systems, by name.
    #[serde(default)]
    pub after: Vec<String>,
    #[serde(default)]
    pub before: Vec<String>,
    pub period: Ticks,
    pub reads: Vec<Reading>,
    /// Its table of the rules, with the default of every key.
    #[serde(default)]
    pub rules: Table,
    /// What it changes in the rest of the rules.
    #[serde(default)]
    pub changes: Table,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Arrivals,
    Planning,
    Ships,
    Planets,
    Aftermath,
}

/// A list that a mod wants in its input. Reading one costs fuel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    Planets,
    Teams,
    Fleets,
}

impl Manifest {
    pub(crate) fn read(section: &[u8]) -> Result<Self, Text> {
        let wrong = Text::lossy;
        let mut table: Table =
            toml::from_slice(section).map_err(|why| wrong(&in_one_line(&why)))?;
        match table.remove("abi").and_then(|abi| abi.as_integer()) {
            Some(ABI) => {}
            Some(abi) if abi > ABI => {
                return Err(wrong(&format!(
                    "`abi = {abi}` is for a later Myriad; update this one"
                )));
            }
            _ => return Err(wrong(&format!("it needs the line `abi = {ABI}`"))),
        }
        let manifest: Self = table.try_into().map_err(|why| wrong(&in_one_line(&why)))?;
        let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
        if !(1..=24).contains(&manifest.name.len()) || !manifest.name.bytes().all(is_plain) {
            return Err(wrong("`name` must be 1 to 24 lower-case letters, digits and _"));
        }
        if manifest.period == Ticks(0) {
            return Err(wrong("`period` must be 1 tick or more"));
        }
        Ok(manifest)
    }
}

fn in_one_line(error: &toml::de::Error) -> String {
    error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

//! The rules that come with the game: its presets, with the built-in modules listed.

use serde::{Deserialize, Deserializer, de};

use crate::modules::BUILT_IN;
use crate::toml_file::Source;
use crate::{Rules, SetupError};

/// In the order of [`Rules::PRESETS`]: the preset that each is written as changes to, and its text.
const FILES: &[(Option<&str>, &str)] = &[
    (None, include_str!("../presets/classic.toml")),
    (Some("classic"), include_str!("../presets/skirmish.toml")),
    (Some("skirmish"), include_str!("../presets/epic.toml")),
    (Some("skirmish"), include_str!("../presets/frontier.toml")),
    (Some("skirmish"), include_str!("../presets/onslaught.toml")),
    (Some("skirmish"), include_str!("../presets/blitz.toml")),
];

impl Rules {
    pub const PRESETS: &[&str] = &["classic", "skirmish", "epic", "frontier", "onslaught", "blitz"];

    /// The name may be in any letter case.
    pub fn preset(name: &str) -> Result<Self, SetupError> {
        let known = Self::PRESETS;
        let index = known.iter().position(|it| it.eq_ignore_ascii_case(name.trim()));
        let index = index.ok_or_else(|| SetupError::UnknownPreset { name: name.into(), known })?;
        let (name, (base, text)) = (Self::PRESETS[index], FILES[index]);
        match base {
            None => Self::first(name, BUILT_IN, &Source::built_in(text)),
            Some(base) => Self::preset(base)?.renamed(name).changed(&Source::built_in(text)),
        }
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (preset, toml) = <(String, String)>::deserialize(from)?;
        Self::preset(&preset).and_then(|rules| rules.with_stored(&toml)).map_err(de::Error::custom)
    }
}

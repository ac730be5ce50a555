//! The rules that come with the game: its presets and its lessons, with the built-in modules listed.

use serde::{Deserialize, Deserializer, de};

use crate::modules::BUILT_IN;
use crate::toml_file::Source;
use crate::{Rules, SetupError};

/// A name, the rules that it is written as changes to, and its text.
type File = (&'static str, Option<&'static str>, &'static str);

const CLASSIC: File = ("classic", None, include_str!("../presets/classic.toml"));
const SCHOOL: File = ("school", Some("blitz"), include_str!("../presets/lessons/school.toml"));
const FILES: &[File] = &[
    CLASSIC,
    ("skirmish", Some("classic"), include_str!("../presets/skirmish.toml")),
    ("epic", Some("skirmish"), include_str!("../presets/epic.toml")),
    ("frontier", Some("skirmish"), include_str!("../presets/frontier.toml")),
    ("onslaught", Some("skirmish"), include_str!("../presets/onslaught.toml")),
    ("blitz", Some("skirmish"), include_str!("../presets/blitz.toml")),
    ("galaxy", Some("skirmish"), include_str!("../presets/galaxy.toml")),
    ("sending", Some(SCHOOL.0), include_str!("../presets/lessons/sending.toml")),
    ("defending", Some(SCHOOL.0), include_str!("../presets/lessons/defending.toml")),
    ("economy", Some(SCHOOL.0), include_str!("../presets/lessons/economy.toml")),
    ("counters", Some(SCHOOL.0), include_str!("../presets/lessons/counters.toml")),
    ("diplomacy", Some(SCHOOL.0), include_str!("../presets/lessons/diplomacy.toml")),
];

impl Rules {
    pub const PRESETS: &[&str] =
        &["classic", "skirmish", "epic", "frontier", "onslaught", "blitz", "galaxy"];

    /// One of [`Self::PRESETS`] or of [`myriad_protocol::LESSONS`], in any letter case.
    pub fn preset(name: &str) -> Result<Self, SetupError> {
        Self::read(find(name)?)
    }

    fn read((name, base, text): File) -> Result<Self, SetupError> {
        let source = Source::built_in(text);
        match base {
            None => Self::first(name, BUILT_IN, &source),
            Some(base) => {
                let base = if base == SCHOOL.0 { SCHOOL } else { find(base)? };
                Self::read(base)?.renamed(name).changed(&source)
            }
        }
    }
}

fn find(name: &str) -> Result<File, SetupError> {
    let file = FILES.iter().find(|file| file.0.eq_ignore_ascii_case(name.trim()));
    file.copied()
        .ok_or_else(|| SetupError::UnknownPreset { name: name.into(), known: Rules::PRESETS })
}

/// A key that the stored rules lack is newer than they are. `classic` never changes how it plays, so
/// its value for that key is the one that leaves a match as it was.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (preset, toml) = <(String, String)>::deserialize(from)?;
        let base = find(&preset).and_then(|(name, ..)| Ok(Self::read(CLASSIC)?.renamed(name)));
        base.and_then(|rules| rules.with_stored(&toml)).map_err(de::Error::custom)
    }
}

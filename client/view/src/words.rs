//! Numbers, names and sentences as every client writes them.

use std::fmt;

use myriad_protocol::history::Word;
pub use myriad_protocol::words::{counted, grouped};
use myriad_protocol::{Autopilot, BuildingKind, Might, Odds, TICKS_PER_SECOND, TeamId, Ticks};
use serde::Serialize;

/// How a piece of text should strike the reader. A client chooses a colour for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Quiet,
    Normal,
    Strong,
    Good,
    Warning,
    Bad,
    Team(TeamId),
    /// A, B or C, counted from 0.
    Resource(usize),
}

pub type Phrase = (String, Tone);

/// An id that is written, in words and in JSON, as its name.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Named<Id> {
    #[serde(skip)]
    pub id: Id,
    pub name: String,
}

impl<Id> fmt::Display for Named<Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl From<Odds> for Tone {
    fn from(odds: Odds) -> Self {
        match odds {
            Odds::Unopposed | Odds::LikelyWin => Self::Good,
            Odds::Even | Odds::Unknown => Self::Warning,
            Odds::LikelyLoss => Self::Bad,
        }
    }
}

impl From<BuildingKind> for Tone {
    fn from(kind: BuildingKind) -> Self {
        match kind {
            BuildingKind::Factory => Self::Warning,
            BuildingKind::Turret => Self::Bad,
            BuildingKind::Lab => Self::Good,
        }
    }
}

/// At most four characters below a million, for plates: "940", "1.2k", "38k".
pub fn brief(count: u32) -> String {
    match count {
        ..1000 => count.to_string(),
        1000..10_000 => format!("{}.{}k", count / 1000, count / 100 % 10),
        _ => format!("{}k", count / 1000),
    }
}

/// The number of fighters, and their strength where that differs: `120/340`.
pub fn force(Might { ships, strength }: Might) -> String {
    if ships == strength { ships.to_string() } else { format!("{ships}/{strength}") }
}

/// Whole seconds, rounded up so that nothing is promised early.
pub fn seconds(span: Ticks) -> u32 {
    span.0.div_ceil(TICKS_PER_SECOND)
}

/// "7:05"
pub fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// "just now", "1 hour ago", "12 days ago"
pub fn ago(age: std::time::Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds) {
        Some((seconds, unit)) => counted((age.as_secs() / seconds) as u32, unit) + " ago",
        None => "just now".into(),
    }
}

/// A key of the rules file as a label: `light_turret` becomes "Light turret".
pub fn title(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A variant of one word, as it is typed.
pub fn word(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

/// Of an age or a level, from "I" to "IV".
pub fn roman(number: usize) -> &'static str {
    ["", "I", "II", "III", "IV"].get(number).unwrap_or(&"")
}

pub fn switches(Autopilot { economy, expansion, defence, offence }: Autopilot) -> String {
    [("economy", economy), ("expansion", expansion), ("defence", defence), ("offence", offence)]
        .map(|(name, on)| format!("{name} {}", if on { "on" } else { "off" }))
        .join(", ")
}

/// "Mira", "Mira and Vega", "Mira, Vega and Orion"
pub fn listed(names: impl IntoIterator<Item = impl ToString>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| name.to_string()).collect();
    match &names[..] {
        [] | [_] => names.concat(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// A sentence as plain text, for where its teams cannot be coloured.
pub fn plain(words: Vec<Word>, team_name: impl Fn(TeamId) -> String) -> String {
    let text = |word| match word {
        Word::Text(text) => text,
        Word::Team(team) => team_name(team),
    };
    words.into_iter().map(text).collect()
}

/// "Hard: Times its attacks", or the name alone.
pub fn described(name: &str, meaning: Option<&str>) -> String {
    meaning.map_or_else(|| title(name), |meaning| format!("{}: {meaning}", title(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_for_a_glance() {
        assert_eq!([999, 1000, 1_204_005].map(grouped), ["999", "1,000", "1,204,005"]);
        assert_eq!([940, 1299, 9999, 38_500].map(brief), ["940", "1.2k", "9.9k", "38k"]);
        assert_eq!(minutes(425), "7:05");
        assert_eq!(title("light_turret"), "Light turret");
        assert_eq!(listed(["Mira", "Vega", "Orion"]), "Mira, Vega and Orion");
    }
}

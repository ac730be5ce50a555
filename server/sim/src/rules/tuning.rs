//! The figures that can change while a match runs: those of the ships and of the AI.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::Rules;
use crate::SetupError;
use crate::toml_file::{Source, suggest};

/// What a cost's three numbers are called in a key.
const RESOURCES: [&str; 3] = ["a", "b", "c"];
/// These are part of a ship's looks, which clients learn only when they join.
const FIXED: [&str; 2] = ["length", "mounts"];
const WHOLE: [&str; 3] = [".strength", ".capture_rate", ".build_rate"];
/// What only the swarm doctrine reads, and what only the other does.
const SWARM_KEYS: [&str; 6] = ["attack", "defend", "capture", "build", "trade", "demand"];
const FRONTS_KEYS: [&str; 1] = ["fronts"];

/// Why a figure was not changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TuneError {
    #[error("`{key}` is no figure that this match can tune; {hint}")]
    Unknown { key: String, hint: String },
    #[error("{0}")]
    Invalid(String),
}

impl Rules {
    /// Every figure that can be tuned and that has an effect, by its dotted key.
    pub(crate) fn tunable(&self, swarms: bool) -> BTreeMap<String, f64> {
        fn collect(key: String, value: &Value, skip: &[&str], into: &mut BTreeMap<String, f64>) {
            let parts: Vec<_> = match value {
                Value::Integer(number) => return into.extend([(key, *number as f64)]),
                Value::Float(number) => return into.extend([(key, *number)]),
                Value::Table(table) => table.iter().map(|(name, it)| (name.as_str(), it)).collect(),
                Value::Array(goods) => RESOURCES.into_iter().zip(goods).collect(),
                _ => return,
            };
            for (name, part) in parts.into_iter().filter(|(name, _)| !skip.contains(name)) {
                collect(format!("{key}.{name}"), part, skip, into);
            }
        }
        let mut figures = BTreeMap::new();
        let unread: &[&str] = if swarms { &FRONTS_KEYS } else { &SWARM_KEYS };
        collect("ai".into(), &self.table["ai"], unread, &mut figures);
        collect("ships".into(), &self.table["ships"], &FIXED, &mut figures);
        figures
    }

    pub(crate) fn is_whole(key: &str) -> bool {
        WHOLE.iter().any(|ending| key.ends_with(ending))
    }

    /// These rules with one figure changed, after every check that a rules file gets.
    pub(crate) fn tuned(&self, swarms: bool, key: &str, value: f64) -> Result<Self, TuneError> {
        let known = self.tunable(swarms);
        let mut table = (*self.table).clone();
        let figure = known.contains_key(key).then(|| find(&mut table, key)).flatten();
        let unknown = || TuneError::Unknown { key: key.to_owned(), hint: hint(key, &known) };
        // A key that wants a whole number refuses 3.0, and one that wants any takes 3.
        let is_whole = value.fract() == 0.0 && value.abs() < 1e15;
        *figure.ok_or_else(unknown)? = if is_whole { (value as i64).into() } else { value.into() };
        self.merged(table, &Source::text("tuning", "")).map_err(|why| match why {
            SetupError::Invalid { problem, .. } => TuneError::Invalid(problem),
            other => TuneError::Invalid(other.to_string()),
        })
    }
}

fn find<'a>(table: &'a mut Table, key: &str) -> Option<&'a mut Value> {
    let mut parts = key.split('.');
    parts.next().and_then(|first| table.get_mut(first)).and_then(|root| {
        parts.try_fold(root, |value, part| match value {
            Value::Array(goods) => goods.get_mut(RESOURCES.iter().position(|&it| it == part)?),
            other => other.get_mut(part),
        })
    })
}

/// Finds the first part of the key that is wrong, and says what could stand there.
fn hint(key: &str, known: &BTreeMap<String, f64>) -> String {
    let mut keys: Vec<Vec<&str>> = known.keys().map(|key| key.split('.').collect()).collect();
    let mut typed = key.split('.');
    for depth in 0.. {
        let mut choices: Vec<_> = keys.iter().filter_map(|key| key.get(depth).copied()).collect();
        choices.dedup();
        match typed.next().unwrap_or_default() {
            _ if choices.is_empty() => break,
            part if choices.contains(&part) => keys.retain(|key| key.get(depth) == Some(&part)),
            part => return suggest(part, &choices),
        }
    }
    format!("did you mean `{}`?", keys.first().map(|key| key.join(".")).unwrap_or_default())
}

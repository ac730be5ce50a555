//! The figures of the match, as the server has them.

use std::fmt;

use myriad_session::SessionCore;
use serde::Serialize;
use toml::Value;

use crate::command::{Mistake, names};

#[derive(Debug, Serialize)]
pub(crate) struct Rules {
    /// The dotted key of `rules`, which is empty for all of them.
    key: String,
    rules: Value,
}

impl Rules {
    pub(crate) fn of(session: &SessionCore, typed: Option<&str>) -> Result<Self, Mistake> {
        let untold = || Mistake::new("unsupported", "This server does not tell its rules.");
        let all = session.rules().and_then(|toml| toml.parse().ok()).ok_or_else(untold)?;
        let (mut path, mut rules) = (Vec::new(), Value::Table(all));
        for part in typed.into_iter().flat_map(|typed| typed.split('.')) {
            let table = rules.as_table().into_iter().flatten();
            let (key, value) = names::find("rule", part, table.map(|entry| (entry.0, entry)))?;
            path.push(key.clone());
            rules = value.clone();
        }
        Ok(Self { key: path.join("."), rules })
    }
}

/// A line for each figure, as a rules file would have it.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn write(f: &mut fmt::Formatter<'_>, key: &str, value: &Value) -> fmt::Result {
            let Value::Table(table) = value else { return writeln!(f, "{key} = {value}") };
            let dot = if key.is_empty() { "" } else { "." };
            table.iter().try_for_each(|(name, value)| write(f, &format!("{key}{dot}{name}"), value))
        }
        write(f, &self.key, &self.rules)
    }
}

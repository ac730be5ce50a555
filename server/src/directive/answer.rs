//! What a server tells its admin, as JSON and as text.

use std::fmt;

use myriad_protocol::control::{Figure, Name};
use serde::{Deserialize, Serialize};

use crate::vitals::Vitals;

/// The answer to a [`Directive`](super::Directive) that was carried out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Status(Vitals),
    Players(Roster),
    Figures(Figures),
    /// A sentence that says what was done.
    Done(String),
}

/// What live tuning can change.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    pub figures: Vec<Figure>,
}

/// Those who are connected or have a seat, and those who are banned.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Roster {
    pub players: Vec<RosterEntry>,
    pub banned: Vec<Ban>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RosterEntry {
    pub id: u64,
    pub name: Name,
    /// The start of their public key, as the log shows it.
    pub key: String,
    /// `None` for a spectator.
    pub team: Option<String>,
    /// `here`, `idle` or `away`.
    pub presence: String,
    pub round_trip_ms: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ban {
    pub key: String,
    /// If the server still remembers it.
    pub name: Option<Name>,
}

impl fmt::Display for Roster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.players.is_empty() {
            true => writeln!(f, "Nobody is here.")?,
            false => writeln!(f, "  id  key               team         presence     ping  name")?,
        }
        for RosterEntry { id, name, key, team, presence, round_trip_ms } in &self.players {
            let team = team.as_deref().unwrap_or("(watching)");
            let ping = round_trip_ms.map_or("-".into(), |ms| format!("{ms:.0} ms"));
            writeln!(f, "{id:>4}  {key}  {team:<12} {presence:<8} {ping:>8}  {name}")?;
        }
        self.banned.iter().try_for_each(|Ban { key, name }| match name {
            Some(name) => writeln!(f, "banned: {key} ({name})"),
            None => writeln!(f, "banned: {key}"),
        })
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.figures.iter().try_for_each(|Figure { key, value, original, .. }| {
            match value == original {
                true => writeln!(f, "{key} = {value}"),
                false => writeln!(f, "{key} = {value}  # was {original}"),
            }
        })
    }
}

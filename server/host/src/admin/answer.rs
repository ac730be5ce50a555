//! What a server tells its admin, as JSON and as text.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, UNIX_EPOCH};

use myriad_protocol::control::{Figure, Name, Text};
use myriad_store::save::{SaveKind, SaveListing};
use serde::{Deserialize, Serialize};

use super::Vitals;

/// The answer to a [`Directive`](super::Directive) that was carried out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Status(Vitals),
    Players(PlayerList),
    Figures(FigureList),
    Saves(SaveList),
    /// The new one.
    Invite(String),
    /// A sentence that says what was done.
    Done(String),
}

/// The saves, the newest first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SaveList {
    pub saves: Vec<SaveListing>,
}

/// What live tuning can change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FigureList {
    pub figures: Vec<Figure>,
}

/// Those who are connected or have a seat, and the keys on each list.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayerList {
    pub players: Vec<PlayerEntry>,
    pub banned: Vec<Listed>,
    pub muted: Vec<Listed>,
    pub hosts: Vec<Listed>,
    pub moderators: Vec<Listed>,
    /// By key, the team that is kept for it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub reserved: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayerEntry {
    pub id: u64,
    pub name: Name,
    /// The start of their public key, as the log shows it.
    pub key: String,
    /// `None` for a spectator.
    pub team: Option<String>,
    /// `here`, `idle` or `away`.
    pub presence: String,
    /// `host`, `moderator` or `guest`.
    pub rank: String,
    pub round_trip_ms: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listed {
    pub key: String,
    /// As it was when the key was listed, if the server knew it.
    pub name: Option<Name>,
}

impl fmt::Display for PlayerList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.players.is_empty() {
            true => writeln!(f, "Nobody is here.")?,
            false => writeln!(
                f,
                "  id  key               team         presence     ping  rank       name"
            )?,
        }
        for PlayerEntry { id, name, key, team, presence, rank, round_trip_ms } in &self.players {
            let team = team.as_deref().unwrap_or("(watching)");
            let ping = round_trip_ms.map_or("-".into(), |ms| format!("{ms:.0} ms"));
            writeln!(f, "{id:>4}  {key}  {team:<12} {presence:<8} {ping:>8}  {rank:<9}  {name}")?;
        }
        for (key, team) in &self.reserved {
            writeln!(f, "reserved: {key} ({})", Text::lossy(team))?;
        }
        let Self { banned, muted, hosts, moderators, .. } = self;
        let lists =
            [("banned", banned), ("muted", muted), ("host", hosts), ("moderator", moderators)];
        let mut entries =
            lists.iter().flat_map(|(what, list)| list.iter().map(move |it| (what, it)));
        entries.try_for_each(|(what, Listed { key, name })| match name {
            Some(name) => writeln!(f, "{what}: {key} ({name})"),
            None => writeln!(f, "{what}: {key}"),
        })
    }
}

impl fmt::Display for SaveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.saves.is_empty() {
            return writeln!(f, "There are no saves.");
        }
        let names: Vec<_> = self.saves.iter().map(|save| Text::lossy(&save.name)).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        writeln!(f, "{:<width$}  kind       saved                 match", "name")?;
        for (save, name) in self.saves.iter().zip(&names) {
            let kind = match save.kind {
                SaveKind::Automatic => "automatic",
                SaveKind::Shelved => "shelved",
                SaveKind::Kept => "kept",
            };
            let date =
                |seconds: u64| UNIX_EPOCH + Duration::from_secs(seconds.min(u32::MAX.into()));
            let time = save.saved_at.map(date).map(humantime::format_rfc3339_seconds);
            let time = time.map_or("-".into(), |time| time.to_string());
            let (name, about) = (name.as_str(), Text::lossy(&describe(save)));
            writeln!(f, "{name:<width$}  {kind:<9}  {time:<20}  {about}")?;
        }
        Ok(())
    }
}

fn describe(save: &SaveListing) -> String {
    const NAMES_SHOWN: usize = 4;
    let preset = save.preset.as_deref().unwrap_or_default();
    let state = match (&save.problem, save.tick) {
        (Some(problem), _) => return format!("cannot be read: {problem}"),
        (None, None) => "lobby".into(),
        (None, Some(_)) if save.has_ended => "ended".into(),
        (None, Some(tick)) => format!("at {}", tick.clock()),
    };
    let names = save.players.iter().take(NAMES_SHOWN).map(|name| format!(", {name}"));
    let more = save.players.len().saturating_sub(NAMES_SHOWN);
    let more = (more > 0).then(|| format!(" and {more} more"));
    format!("{preset} {state}{}", names.chain(more).collect::<String>())
}

impl fmt::Display for FigureList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.figures.iter().try_for_each(|Figure { key, value, original, .. }| {
            match value == original {
                true => writeln!(f, "{key} = {value}"),
                false => writeln!(f, "{key} = {value}  # was {original}"),
            }
        })
    }
}

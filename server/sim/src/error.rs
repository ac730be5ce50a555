//! Why a match cannot be set up.

use std::ops::RangeInclusive;

use myriad_protocol::limits::{MAX_PLANETS, MAX_SHIPS};

use crate::rules::suggest;
use crate::schedule::ScheduleError;
use crate::{Personality, Rules};

/// Always the fault of the input, and always one sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    #[error("there is no preset {0:?}; {hint}", hint = suggest(.0, Rules::PRESETS))]
    UnknownPreset(String),
    #[error("there is no AI or file {0:?}; {hint}", hint = suggest(.0, Personality::NAMES))]
    UnknownAi(String),
    #[error("cannot read {file}: {cause}")]
    Unreadable { file: String, cause: String },
    #[error("{file}{}: {problem}", .line.map(|line| format!(", line {line}")).unwrap_or_default())]
    Invalid { file: String, line: Option<usize>, problem: String },
    #[error("{preset} is for {} to {} teams, not {teams}", .range.start(), .range.end())]
    Teams { preset: String, teams: usize, range: RangeInclusive<usize> },
    #[error("all teams are in one alliance, so there is nobody to fight; put one on another side")]
    NoEnemies,
    #[error(
        "fog of war is for at most {most} sides, not {sides}; use fewer teams, ally some, or set \
         fog.enabled = false"
    )]
    FogSides { sides: usize, most: usize },
    #[error("the defenders of an onslaught are all allies; choose other rules to fight each other")]
    NotAllied,
    #[error("an onslaught starts from the homes, and not in mid-war; leave out --ships")]
    NoMidWar,
    #[error("a war of {teams} teams needs from {teams} to {MAX_SHIPS} ships, not {ships}")]
    Ships { ships: u32, teams: usize },
    #[error(
        "a match starts with at most {MAX_SHIPS} ships, not {0}; lower start.ships or the number \
         of teams"
    )]
    StartShips(u64),
    #[error(
        "{planets} planets for {teams} teams do not fit {spacing} units apart with lanes between \
         them; raise galaxy.radius, or change the number of planets or teams"
    )]
    Crowded { planets: usize, teams: usize, spacing: f32 },
    #[error(
        "a map has at most {MAX_PLANETS} planets, not {0}; lower galaxy.planets_per_team or the \
         number of teams"
    )]
    Planets(usize),
    #[error("the map {0}; choose smaller figures for the galaxy or its terrain")]
    Map(&'static str),
    #[error("two modules keep their state under the name {0:?}; rename one")]
    KeptTwice(&'static str),
    #[error("a module's systems cannot be scheduled: {0}")]
    Schedule(#[from] ScheduleError),
}

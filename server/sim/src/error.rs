//! Why a match cannot be set up.

use std::ops::RangeInclusive;

use myriad_protocol::limits::{MAX_PLANETS, MAX_SHIPS};

use crate::schedule::ScheduleError;
use crate::spelling::suggest;

/// Always the fault of the input, and always one sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error("there is no preset {name:?}; {}", suggest(.name, .known))]
    UnknownPreset { name: String, known: &'static [&'static str] },
    #[error("there is no AI or file {name:?}; {}", suggest(.name, .known))]
    UnknownAi { name: String, known: &'static [&'static str] },
    #[error(
        "`exec:` seats a program in `league`, `sim` and `myriad-text --lockstep`; for a live \
         match, run `myriad-text INVITE --bot COMMAND`"
    )]
    LiveProgram,
    #[error("cannot load the mod {file}: {problem}")]
    Mod { file: String, problem: String },
    #[error("cannot read {file}: {cause}")]
    Unreadable { file: String, cause: String },
    #[error("{file}{}: {problem}", .line.map(|line| format!(", line {line}")).unwrap_or_default())]
    Invalid { file: String, line: Option<usize>, problem: String },
    #[error("{preset} is for {} to {} teams, not {teams}", .range.start(), .range.end())]
    Teams { preset: String, teams: usize, range: RangeInclusive<usize> },
    #[error("all teams are in one alliance, so there is nobody to fight; put one on another side")]
    NoEnemies,
    /// In the words of the module that cannot be played on this map.
    #[error("{0}")]
    Unplayable(String),
    #[error("these rules make the players all allies; choose other rules to fight each other")]
    NotAllied,
    #[error("a co-operative match starts from the homes, and not in mid-war; leave out --ships")]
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
    #[error("the rules need the module `{}`, which this program lacks", .0.escape_debug())]
    NoModule(String),
    #[error("the rules have a table named {0:?} already; rename the module")]
    ListedTwice(&'static str),
    #[error("two modules keep their state under the name {0:?}; rename one")]
    KeptTwice(&'static str),
    #[error("two modules publish a table of kind {0}; give one another kind")]
    PublishedTwice(u32),
    #[error("the systems of a mod or a module cannot be scheduled: {0}")]
    Schedule(#[from] ScheduleError),
}

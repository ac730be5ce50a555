//! What a mod can do to the match.

use serde::{Deserialize, Serialize};

use crate::{PlanetId, TeamId};

/// What one run does. The banner, the marks, the scores and the goal stand until the next run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effects {
    /// They are carried out before the next tick. One that the rules forbid just then does nothing.
    pub commands: Vec<Command>,
    /// Each is told once, to everybody.
    pub notices: Vec<String>,
    /// A line at the top of everybody's screen.
    pub banner: Option<String>,
    pub marks: Vec<Mark>,
    /// One for each team, or none.
    pub scores: Vec<u32>,
    /// The score that players are shown to aim for. Reaching it ends nothing by itself.
    pub goal: Option<u32>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Gives a team's order to send 25, 50, 75 or 100% of its fighters at these planets.
    Send { team: TeamId, from: Vec<PlanetId>, to: PlanetId, percent: u32 },
    /// New ships appear at a planet, as far as `limits.ships` allows. `ship` is a type in the rules.
    Reinforce { team: TeamId, planet: PlanetId, ship: String, count: u32 },
    /// Closes or opens one of the lanes that the map began with. Any other pair is left as it is.
    SetLane { between: [PlanetId; 2], open: bool },
    /// Puts a team out of the match.
    Defeat { team: TeamId },
}

/// A word beside a planet's name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub planet: PlanetId,
    pub label: String,
}

/// The end of the match.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    /// None for a draw.
    pub winners: Vec<TeamId>,
    /// A sentence for the end screen.
    pub reason: String,
}

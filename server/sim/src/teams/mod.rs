//! What the simulation keeps about each team.

pub(crate) mod sides;

use myriad_protocol::insight::Decision;
use myriad_protocol::{Autopilot, Mix, TeamId, TeamState, Tick};
use serde::{Deserialize, Serialize};

use crate::{MatchSetup, Personality};

/// By team.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Teams(pub Vec<TeamRecord>);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TeamRecord {
    pub state: TeamState,
    pub commander: Option<Personality>,
    /// When the commander may give its next order.
    pub next_order: Tick,
    /// Its latest orders with their reasons. They are only for show, so neither saved nor hashed.
    #[serde(skip)]
    pub decisions: Vec<Decision>,
    pub kills: u32,
    pub losses: u32,
    pub planet_seconds: u32,
}

/// Event: a team is out, and its ships go with it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Defeated(pub TeamId);

impl Teams {
    pub(crate) fn new(setup: &MatchSetup, teams: usize) -> Self {
        let record = |index: usize| {
            let seat = setup.seats.get(index);
            let state = TeamState {
                defeated: false,
                mix: Mix::Balanced,
                autopilot: Autopilot::FULL,
                unattended: false,
            };
            let mut team = TeamRecord {
                state,
                commander: None,
                next_order: Tick(0),
                decisions: Vec::new(),
                kills: 0,
                losses: 0,
                planet_seconds: 0,
            };
            if let Some(seat) = seat.filter(|_| setup.has_commanders()) {
                team.appoint(seat.ai.clone());
            }
            team
        };
        Self((0..teams).map(record).collect())
    }
}

impl TeamRecord {
    /// `None` hands the team to people.
    pub(crate) fn appoint(&mut self, commander: Option<Personality>) {
        self.state.autopilot = commander.as_ref().map_or(Autopilot::CHORES, Personality::autopilot);
        self.state.unattended = false;
        self.commander = commander;
        self.decisions.clear();
    }
}

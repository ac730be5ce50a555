//! What the simulation keeps about each team.

mod sides;

use myriad_protocol::insight::Decision;
use myriad_protocol::{Autopilot, TeamId, TeamState, Tick};
use serde::{Deserialize, Serialize};

use crate::rules::Goods;
use crate::{MatchSetup, Personality};

pub(crate) use self::sides::{Side, Views};

/// By team.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Teams(pub Vec<TeamRecord>);

#[derive(Clone, Default, Serialize, Deserialize)]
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

/// By team: what has reached its treasury since that was last counted. Empty without treasuries.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Takings(pub Vec<Goods>);

impl Takings {
    pub(crate) fn add(&mut self, team: TeamId, goods: Goods) {
        self.0.get_mut(team.index()).into_iter().for_each(|takings| *takings += goods);
    }
}

/// Event: a team is out, and its ships go with it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Defeated(pub TeamId);

impl Teams {
    pub(crate) fn new(setup: &MatchSetup, teams: usize) -> Self {
        let mut records = vec![TeamRecord::default(); teams];
        if setup.has_commanders() {
            records.iter_mut().zip(&setup.seats).for_each(|(it, seat)| it.appoint(seat.ai.clone()));
        }
        Self(records)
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

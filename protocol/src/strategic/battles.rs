//! How the latest battles ended.

use serde::{Deserialize, Serialize};

use super::{Strategic, Table};
use crate::frame::Kind;
use crate::{Chart, PlanetId, TeamId, Tick};

/// Each list has the oldest first, and at most [`Self::MOST`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battles {
    pub ended: Vec<Battle>,
    pub lost_fleets: Vec<LostFleet>,
}

/// A fleet whose last ship was shot down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LostFleet {
    pub team: TeamId,
    pub call_sign: u16,
    pub planet: PlanetId,
    pub at: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battle {
    pub planet: PlanetId,
    pub ended: Tick,
    /// The side that was left the strongest there.
    pub winner: Belligerent,
    /// The strongest of the others.
    pub loser: Belligerent,
    pub decided_by: Decider,
}

/// An alliance in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Belligerent {
    /// The team that brought the most.
    pub team: TeamId,
    /// The strength of the fighters that it lost.
    pub lost: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    Numbers,
    /// The loser had as much in all, but never at once.
    Piecemeal,
    Reinforcements,
    Turrets,
    Titan,
    /// The winner's types of ship beat the loser's.
    Counters,
    /// The loser was far from home.
    Fatigue,
    Retreat,
    /// None of the others stands out.
    Nothing,
}

impl Battles {
    pub const MOST: usize = 24;
}

impl Battle {
    pub fn teams(&self) -> [TeamId; 2] {
        [self.winner.team, self.loser.team]
    }
}

impl Table for Battles {
    const KIND: Kind = Kind(70);

    fn fits(&self, chart: &Chart) -> bool {
        let fits = |it: &Battle| {
            it.planet.index() < chart.planets.len()
                && it.teams().iter().all(|team| team.index() < chart.teams.len())
        };
        self.ended.len().max(self.lost_fleets.len()) <= Self::MOST
            && self.ended.iter().all(fits)
            && self.lost_fleets.iter().all(|it| {
                it.planet.index() < chart.planets.len() && it.team.index() < chart.teams.len()
            })
    }

    /// Only the two sides of a battle hear of it.
    fn hide_from(&mut self, view: &Strategic, chart: &Chart) {
        self.ended.retain(|battle| battle.teams().iter().any(|&team| view.knows(chart, team)));
        self.lost_fleets.retain(|fleet| view.knows(chart, fleet.team));
    }
}

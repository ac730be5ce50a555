//! The race for planets, and the countdown that follows when a side has enough.

use std::fmt;

use myriad_protocol::{TeamId, Tick};
use serde::Serialize;

use super::mods;
use crate::WarView;
use crate::words::{Named, listed, minutes, seconds};

pub struct Race {
    /// The teams that hold planets, and how many. The player's side is first, or else the leader's.
    pub held: Vec<(TeamId, u32)>,
    /// "7 of 15 planets to win", if the rules have such a goal, or a mod's points.
    pub progress: Option<String>,
    /// "Hold them for 1:30, or have the most at 30:00"
    pub rule: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct VictoryCountdown {
    pub teams: Vec<Named<TeamId>>,
    pub seconds: u32,
}

impl Race {
    pub fn of(war: &WarView) -> Self {
        let teams = war.chart.team_ids().zip(war.state.scores.iter().map(|score| score.planets));
        let mut held: Vec<_> = teams.filter(|&(_, planets)| planets > 0).collect();
        let first = war.team.or(held.iter().max_by_key(|it| it.1).map(|it| it.0));
        let is_first = |team| first.is_some_and(|first| war.chart.allied(team, first));
        held.sort_by_key(|&(team, _)| (!is_first(team), war.chart.team(team).alliance));
        let ours: u32 = held.iter().filter(|it| is_first(it.0)).map(|it| it.1).sum();
        let who = if war.team.is_some() { "" } else { "Leader: " };
        let progress = |needed| format!("{who}{ours} of {needed} planets to win");
        let planets = war.state.standing.planets_to_win.map(progress);
        let hold =
            war.handbook.as_ref().filter(|_| planets.is_some()).map(|it| minutes(seconds(it.hold)));
        let rule = match (hold, war.state.standing.deadline.map(Tick::clock)) {
            _ if mods::scoring(war).is_some() => None,
            (Some(hold), Some(end)) => {
                Some(format!("Hold them for {hold}, or have the most at {end}"))
            }
            (Some(hold), None) => Some(format!("Hold them for {hold}")),
            (None, Some(end)) => Some(format!("Have the most planets at {end}")),
            (None, None) => None,
        };
        Self { held, progress: mods::progress(war).or(planets), rule }
    }
}

impl VictoryCountdown {
    pub fn of(war: &WarView) -> Option<Self> {
        let countdown = war.state.standing.countdown.filter(|_| !war.is_over())?;
        let teams = war.members(countdown.alliance).map(|team| war.named_team(team)).collect();
        Some(Self { teams, seconds: war.seconds_until(countdown.ends) })
    }
}

impl fmt::Display for VictoryCountdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} will win in {} s, unless stopped.", listed(&self.teams), self.seconds)
    }
}

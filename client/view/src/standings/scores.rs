//! Each team's figures, as far as the viewer knows them.

use std::cmp::Reverse;

use myriad_protocol::TeamId;

use super::mods;
use crate::WarView;
use crate::words::grouped;

/// Each column's heading and meaning, in the order of [`figures`].
pub const COLUMNS: [(&str, &str); 8] = [
    ("Planets", "Planets held"),
    ("Ships", "Fighters, workers and traders"),
    ("Strength", "The fighters' worth in a fight; an interceptor is 1"),
    ("Buildings", "Factories, turrets and labs"),
    ("Income", "Resources a second; the bar shows metal, crystal and fuel"),
    ("Stocks", "Resources on its planets; the bar shows metal, crystal and fuel"),
    ("Kills", "Ships destroyed"),
    ("Losses", "Ships lost"),
];

#[derive(Clone, Copy, Debug)]
pub enum Figure {
    Count(u32),
    Resources([u32; 3]),
    /// As far as it has been seen through the fog.
    Sighted(u32),
    Unknown,
}

impl Figure {
    pub fn total(self) -> u32 {
        match self {
            Self::Count(count) | Self::Sighted(count) => count,
            Self::Resources(each) => each.into_iter().fold(0, u32::saturating_add),
            Self::Unknown => 0,
        }
    }

    pub fn text(self) -> String {
        self.written(grouped)
    }

    /// With its numbers written another way.
    pub fn written(self, number: impl Fn(u32) -> String) -> String {
        match self {
            Self::Count(_) | Self::Resources(_) => number(self.total()),
            Self::Sighted(count) => number(count) + "?",
            Self::Unknown => "?".into(),
        }
    }
}

pub fn figures(war: &WarView, team: TeamId) -> [Figure; COLUMNS.len()] {
    use Figure::{Count, Resources, Sighted, Unknown};
    let score = &war.state.scores[team.index()];
    if war.state.is_withheld() {
        return [Unknown; COLUMNS.len()];
    }
    if !war.state.knows(&war.chart, team) {
        let mut hidden = [Unknown; COLUMNS.len()];
        hidden[0] =
            if war.is_defeated(team) { Count(score.planets) } else { Sighted(score.planets) };
        return hidden;
    }
    [
        Count(score.planets),
        Count(score.ships()),
        Count(score.fighters.strength),
        Count(score.buildings),
        Resources(score.income),
        Resources(war.team_stocks[team.index()]),
        Count(score.kills),
        Count(score.losses),
    ]
}

/// Winners first, then by a mod's points, then by planets. Level teams keep their order, so that rows seldom move.
pub fn ranking(war: &WarView) -> Vec<TeamId> {
    let winners = war.state.standing.outcome.as_ref().map_or(&[][..], |outcome| &outcome.winners);
    let mut teams: Vec<TeamId> = war.chart.team_ids().collect();
    teams.sort_by_key(|team| {
        let score = &war.state.scores[team.index()];
        let points = mods::scoring(war).map(|board| board.scores[team.index()]);
        Reverse((winners.contains(team), points, score.planets, !war.is_defeated(*team)))
    });
    teams
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Ending, Outcome, Strategic, Tick};

    use super::*;
    use crate::fixture::*;

    #[test]
    fn fog_leaves_only_an_enemys_planets_and_those_in_doubt() {
        let fogged = fogged_war();
        assert_eq!(
            figures(&fogged, THEM).map(Figure::text),
            ["1?", "?", "?", "?", "?", "?", "?", "?"]
        );
        assert_eq!(
            figures(&fogged, US).map(Figure::text),
            ["1", "0", "0", "0", "0", "0", "0", "0"]
        );
        assert_eq!(figures(&war(), THEM).map(Figure::text)[..2], ["1", "0"]);
    }

    #[test]
    fn a_planet_counts_once_while_its_losers_score_waits_its_turn() {
        let mut war = war();
        advance(&mut war, |state| {
            state.planets.iter_mut().for_each(|planet| planet.owner = Some(THEM));
            (state.scores[US.index()].planets, state.scores[THEM.index()].planets) = (1, 3);
        });
        assert_eq!([US, THEM].map(|team| figures(&war, team)[0].total()), [0, 3]);
    }

    #[test]
    fn the_clock_and_every_figure_stop_at_the_end() {
        let fight = |state: &mut Strategic| {
            state.scores[US.index()].kills += 40;
            state.stocks[ORION.index()][0] += 5;
        };
        let shown = |war: &WarView| [US, THEM].map(|team| figures(war, team).map(Figure::total));
        let mut war = war();
        advance(&mut war, |state| {
            let outcome = Outcome { winners: Vec::new(), ended_by: Ending::Overrun, at: Tick(29) };
            state.standing.outcome = Some(outcome);
            fight(state);
        });
        let at_the_end = shown(&war);
        assert_eq!(at_the_end, [[1, 0, 0, 0, 0, 0, 40, 0], [1, 0, 0, 0, 0, 5, 0, 0]]);

        advance(&mut war, fight);
        advance(&mut war, |state| state.planets[MIRA.index()].owner = Some(THEM));
        assert_eq!((war.time(), shown(&war)), (Tick(29), at_the_end));
    }
}

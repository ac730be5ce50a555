//! What a match's mods have to say: their scores, their marks and their notices.

use std::fmt;

use myriad_protocol::control::Name;
use myriad_protocol::{ModBoard, ModText, PlanetId, TeamId, Tick, Ticks};
use serde::Serialize;

use crate::WarView;
use crate::words::{Named, grouped};

/// A list of scores names no more teams.
const LISTED_SCORES: usize = 8;
const NOTICE_LASTS: Ticks = Ticks(10 * Ticks::SECOND.0);

/// One mod's board, with names in place of ids.
#[derive(Debug, Serialize)]
pub struct ModStanding {
    title: Name,
    banner: Option<ModText>,
    marks: Vec<Mark>,
    /// The best first.
    scores: Vec<TeamScore>,
    goal: Option<u32>,
    /// Those that are still fresh.
    notices: Vec<ModText>,
    /// Why it is switched off, if it is.
    failure: Option<ModText>,
}

#[derive(Debug, Serialize)]
struct Mark {
    planet: Named<PlanetId>,
    label: String,
}

#[derive(Debug, Serialize)]
struct TeamScore {
    team: Named<TeamId>,
    score: u32,
}

impl ModStanding {
    pub fn all(war: &WarView) -> Vec<Self> {
        let of = |board: &ModBoard| Self {
            title: board.title.clone(),
            banner: board.banner.clone(),
            marks: (board.marks.iter())
                .map(|(id, label)| Mark { planet: war.named_planet(*id), label: label.to_string() })
                .collect(),
            scores: (ranked(war, board).into_iter())
                .map(|(team, score)| TeamScore { team: war.named_team(team), score })
                .collect(),
            goal: board.goal,
            notices: (board.notices.iter().filter(|it| is_fresh(war, it.0)))
                .map(|(_, text)| text.clone())
                .collect(),
            failure: board.failure.clone().map(|(_, why)| why),
        };
        war.mods.iter().map(of).collect()
    }
}

impl fmt::Display for ModStanding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(why) = &self.failure {
            return f.write_str(&switched_off(&self.title, why));
        }
        write!(f, "{}.", self.title)?;
        (self.notices.iter().chain(&self.banner))
            .try_for_each(|text| write!(f, " {}.", text.trim_end_matches('.')))?;
        self.marks
            .iter()
            .try_for_each(|Mark { planet, label }| write!(f, " {label}: {planet}."))?;
        let scores = self.scores.iter().take(LISTED_SCORES);
        let scores: Vec<_> = scores.map(|it| format!("{} {}", it.team, it.score)).collect();
        match self.goal {
            _ if scores.is_empty() => Ok(()),
            Some(goal) => write!(f, " Points, of {goal}: {}.", scores.join(", ")),
            None => write!(f, " Points: {}.", scores.join(", ")),
        }
    }
}

/// The first mod that keeps scores decides who is ahead.
pub(super) fn scoring(war: &WarView) -> Option<&ModBoard> {
    war.mods.iter().find(|board| !board.scores.is_empty())
}

/// "40/300 points · Blue 95": the player's score and the best rival's, or else the leader's.
pub(super) fn progress(war: &WarView) -> Option<String> {
    let board = scoring(war)?;
    let points = |score| match board.goal {
        Some(goal) => format!("{}/{} points", grouped(score), grouped(goal)),
        None => format!("{} points", grouped(score)),
    };
    let rival = ranked(war, board).into_iter().find(|&(team, _)| !war.is_ally(team));
    let rival = rival.filter(|&(_, score)| score > 0);
    Some(match (war.team.map(|own| points(board.scores[own.index()])), rival) {
        (Some(own), Some((team, score))) => {
            format!("{own} · {} {}", war.team_title(team), grouped(score))
        }
        (Some(own), None) => own,
        (None, Some((team, score))) => format!("{}: {}", war.team_title(team), points(score)),
        (None, None) => points(0),
    })
}

/// " Points: Red 300, Blue 95.", to follow a sentence, or nothing.
pub(super) fn final_points(war: &WarView) -> String {
    let Some(board) = scoring(war) else { return String::new() };
    let best = ranked(war, board).into_iter().take(LISTED_SCORES);
    let best = best.map(|(team, score)| format!("{} {}", war.team_title(team), grouped(score)));
    format!(" Points: {}.", Vec::from_iter(best).join(", "))
}

/// The latest notices of every mod, each with its tick. Being switched off is one too.
pub(crate) fn mod_notices(war: &WarView) -> impl Iterator<Item = (Tick, &Name, String)> {
    war.mods.iter().flat_map(|ModBoard { title, notices, failure, .. }| {
        let notices = notices.iter().map(move |(at, text)| (*at, title, text.to_string()));
        notices.chain(failure.iter().map(move |(at, why)| (*at, title, switched_off(title, why))))
    })
}

/// Whether a notice from then is still on show.
pub(crate) fn is_fresh(war: &WarView, at: Tick) -> bool {
    war.tick.since(at) < NOTICE_LASTS
}

fn switched_off(title: &Name, why: &ModText) -> String {
    format!("The mod {title} is switched off: {why}.")
}

fn ranked(war: &WarView, board: &ModBoard) -> Vec<(TeamId, u32)> {
    let mut scores: Vec<_> = war.chart.seat_ids().zip(board.scores.iter().copied()).collect();
    scores.sort_by_key(|&(_, score)| std::cmp::Reverse(score));
    scores
}

#[cfg(test)]
mod tests {
    use myriad_protocol::ModBoards;

    use super::*;
    use crate::fixture::*;
    use crate::news::NewsTracker;
    use crate::standings::ranking;

    #[test]
    fn a_mods_scores_rank_the_teams_and_its_notices_are_told_once() {
        let (mut war, mut tracker) = (war(), NewsTracker::default());
        let mut board = ModBoard::new(Name::lossy("Hill"));
        (board.scores, board.goal) = (vec![40, 95], Some(300));
        board.notices = vec![(Tick(30), ModText::lossy("Vega is the hill."))];
        let mut news_after = |war: &mut WarView, board: &ModBoard| {
            advance(war, |state| state.tables.set(&ModBoards(vec![board.clone()])));
            String::from_iter(tracker.review(war).iter().map(ToString::to_string))
        };

        assert_eq!(news_after(&mut war, &board), "[0:01] Vega is the hill.");
        assert_eq!(news_after(&mut war, &board), "");
        assert_eq!(progress(&war).unwrap(), "40/300 points · Team 1 95");
        assert_eq!(final_points(&war), " Points: Team 1 95, Team 0 40.");
        assert_eq!(ranking(&war), [THEM, US]);

        board.failure = Some((Tick(90), ModText::lossy("it trapped")));
        assert_eq!(
            news_after(&mut war, &board),
            "[0:03] The mod Hill is switched off: it trapped."
        );
    }
}

//! How strong each entrant is, and who beats whom.

use std::cmp::Ordering;

use serde::Serialize;
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::played::PlayedMatch;

#[derive(Serialize)]
pub(super) struct Rating {
    pub name: String,
    /// On the scale of Weng and Lin, where everybody starts at 25.
    pub rating: f64,
    /// One standard deviation, which starts at 8.3.
    pub uncertainty: f64,
    pub matches: usize,
    pub wins: usize,
    pub forfeits: usize,
    /// Against each entrant, itself included, in the order of the ratings.
    pub against: Vec<Record>,
}

/// The matches in which one entrant was placed above another, below it, and level with it.
#[derive(Serialize)]
pub(super) struct Record {
    pub name: String,
    pub won: usize,
    pub lost: usize,
    pub drawn: usize,
}

/// The best first. An entrant that has several teams in a match counts by its best.
pub(super) fn rate(names: &[String], matches: &[PlayedMatch]) -> Vec<Rating> {
    let mut skills: Vec<_> = names.iter().map(|name| (name, [WengLinRating::new()])).collect();
    for played in matches {
        let mut present: Vec<_> = (skills.iter_mut())
            .filter_map(|(name, skill)| Some((skill, played.place_of(name)?)))
            .collect();
        let before: Vec<_> = present
            .iter()
            .map(|(skill, place)| (&skill[..], MultiTeamOutcome::new(*place)))
            .collect();
        let after = weng_lin_multi_team(&before, &WengLinConfig::new());
        present.iter_mut().zip(after).for_each(|((skill, _), after)| skill[0] = after[0]);
    }
    skills.sort_by(|(_, [a]), (_, [b])| b.rating.total_cmp(&a.rating));

    let hundredths = |number: f64| (number * 100.0).round() / 100.0;
    let rating = |&(name, [skill]): &(&String, [WengLinRating; 1])| {
        let own = matches.iter().filter(|played| played.seats.contains(name));
        let has_seat = |played: &PlayedMatch, team: usize| played.seats.get(team) == Some(name);
        Rating {
            name: name.clone(),
            rating: hundredths(skill.rating),
            uncertainty: hundredths(skill.uncertainty),
            matches: own.clone().count(),
            wins: (own.clone())
                .filter(|it| it.winner.is_some_and(|team| has_seat(it, team.index())))
                .count(),
            forfeits: own
                .filter(|it| it.mishaps.forfeits.iter().any(|lost| has_seat(it, lost.team.index())))
                .count(),
            against: skills.iter().map(|(other, _)| record(name, other, matches)).collect(),
        }
    };
    skills.iter().map(rating).collect()
}

fn record(name: &str, other: &str, matches: &[PlayedMatch]) -> Record {
    let meetings = matches.iter().filter(|_| name != other);
    let results = meetings.filter_map(|it| Some(it.place_of(name)?.cmp(&it.place_of(other)?)));
    let count = |wanted| results.clone().filter(|&result| result == wanted).count();
    let [won, drawn, lost] = [Ordering::Less, Ordering::Equal, Ordering::Greater].map(count);
    Record { name: other.into(), won, lost, drawn }
}

impl Record {
    /// "12–3", or "12–3–1" with draws. Empty if the two have not met.
    pub(super) fn tally(&self) -> String {
        match *self {
            Self { won: 0, lost: 0, drawn: 0, .. } => String::new(),
            Self { won, lost, drawn: 0, .. } => format!("{won}–{lost}"),
            Self { won, lost, drawn, .. } => format!("{won}–{lost}–{drawn}"),
        }
    }
}

//! What a league has found, as JSON and in words.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use myriad_protocol::Tick;
use myriad_sim::MatchSetup;
use serde::Serialize;

use super::played::PlayedMatch;
use super::ratings::{Rating, rate};
use crate::cli::measure;

#[derive(Serialize)]
pub(super) struct LeagueReport {
    /// "skirmish, 2 teams, with King of the Hill"
    #[serde(skip)]
    pub setting: String,
    /// Each entrant once, in the order of the flags.
    #[serde(skip)]
    pub names: Vec<String>,
    pub matches: Vec<PlayedMatch>,
    /// Empty where all play on one side.
    pub ratings: Vec<Rating>,
}

impl LeagueReport {
    pub(super) fn new(setup: &MatchSetup, entrants: &[String], matches: Vec<PlayedMatch>) -> Self {
        let mut names = Vec::new();
        for name in entrants {
            names.extend((!names.contains(name)).then(|| name.clone()));
        }
        let mods = setup.rules.mod_labels().into_iter().map(|it| format!(", with {}", it.title));
        let (preset, teams, mods) =
            (setup.rules.name(), setup.seats.len(), String::from_iter(mods));
        let ratings =
            if setup.rules.is_cooperative() { Vec::new() } else { rate(&names, &matches) };
        Self { setting: format!("{preset}, {teams} teams{mods}"), names, matches, ratings }
    }

    pub(super) fn lengths(&self) -> String {
        let ends = self.matches.iter().map(|played| played.end).collect();
        let [shortest, median, longest] = spread(ends).map(Tick::clock);
        format!("{} matches, from {shortest} to {longest}, median {median}", self.matches.len())
    }

    /// Each kind, with the number of matches that had it.
    pub(super) fn mishaps(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for played in &self.matches {
            let kinds = BTreeSet::from_iter(played.mishaps.lines(&played.seats));
            kinds.into_iter().for_each(|kind| *counts.entry(kind).or_default() += 1);
        }
        counts
    }

    /// The names come last, where their length cannot upset the columns.
    fn write_ratings(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rivals = (1..=self.ratings.len()).map(|rank| format!("{:>10}", format!("v #{rank}")));
        writeln!(
            f,
            "\n{:>4}{:>14}{:>6}{:>9}{}",
            "",
            "rating",
            "wins",
            "matches",
            String::from_iter(rivals)
        )?;
        for (rank, it) in (1..).zip(&self.ratings) {
            let (rank, rating) =
                (format!("#{rank}"), format!("{:.1} ± {:.1}", it.rating, it.uncertainty));
            let records =
                String::from_iter(it.against.iter().map(|it| format!("{:>10}", it.tally())));
            writeln!(
                f,
                "{rank:>4}{rating:>14}{:>6}{:>9}{records}  {}",
                it.wins, it.matches, it.name
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for LeagueReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.lengths())?;
        for (mishap, count) in self.mishaps() {
            writeln!(f, "in {count} of them, {mishap}")?;
        }
        let scores: Vec<_> =
            self.matches.iter().filter_map(|it| Some(it.onslaught?.score)).collect();
        if scores.len() == self.matches.len() {
            let [lowest, median, highest] = spread(scores);
            writeln!(f, "scores from {lowest} to {highest}, median {median}")?;
            let wins = self.matches.iter().filter(|it| it.winner.is_some()).count();
            return writeln!(f, "the queen was slain in {wins}");
        }
        let mut tally = |title: &str, key: &dyn Fn(&PlayedMatch) -> Option<String>| {
            let mut counts = BTreeMap::<String, usize>::new();
            for played in &self.matches {
                *counts.entry(key(played).unwrap_or_else(|| "undecided".into())).or_default() += 1;
            }
            let parts: Vec<_> = counts.iter().map(|(key, n)| format!("{key} {n}")).collect();
            writeln!(f, "{title}: {}", parts.join(", "))
        };
        tally("ended by", &|played| {
            played.ended_by.map(|ending| measure::in_words(ending).into())
        })?;
        tally("wins by AI", &|played| {
            played.winner.map(|team| played.seats[team.index()].clone())
        })?;
        tally("wins by start", &|played| played.winner.map(|team| format!("team {}:", team.0)))?;
        if self.ratings.len() > 1 { self.write_ratings(f) } else { Ok(()) }
    }
}

/// The least, the median and the most.
fn spread<T: Ord + Copy>(mut values: Vec<T>) -> [T; 3] {
    values.sort_unstable();
    [0, values.len() / 2, values.len() - 1].map(|rank| values[rank])
}

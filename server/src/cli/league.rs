//! `myriad-server league`: many matches between AIs, with the seats rotated.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZero;
use std::ops::Range;

use myriad_host::MatchFlags;
use myriad_protocol::{Ending, TICKS_PER_SECOND, TeamId, Tick};
use myriad_server::ServerError;
use myriad_sim::{MatchSetup, Personality, SetupError, Simulation};
use rayon::prelude::*;
use serde::Serialize;

use super::measure::{self, Holdout};

/// Rules without a deadline could go on for ever, so such a match is left undecided here.
const LONGEST: Tick = Tick(2 * 3600 * TICKS_PER_SECOND);
const MOST_SEEDS: u64 = 1_000_000;

#[derive(Debug, clap::Args)]
pub(crate) struct League {
    /// One match for each seed from A up to, but not including, B; A..=B includes it.
    /// It takes the place of --seed
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with = "ships")]
    seeds: Range<u64>,
    /// A personality (easy, normal, hard, raider, warden, autopilot, idle) or a TOML file. Repeat
    /// it for more; they fill the seats in turn, moving on by one seat with each seed
    #[arg(long = "ai", value_name = "NAME_OR_FILE")]
    ais: Vec<String>,
    /// Matches to play at once [default: one per core]
    #[arg(long, env = "MYRIAD_THREADS", value_name = "N")]
    threads: Option<NonZero<u8>>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: MatchFlags,
}

#[derive(Serialize)]
struct LeagueReport {
    matches: Vec<PlayedMatch>,
}

#[derive(Serialize)]
struct PlayedMatch {
    seed: u64,
    #[serde(skip)]
    end: Tick,
    seconds: f32,
    seats: Vec<String>,
    winner: Option<TeamId>,
    ended_by: Option<Ending>,
    /// By team: when it was defeated, if it was.
    out_at_seconds: Vec<Option<f32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    onslaught: Option<Holdout>,
}

fn parse_seeds(text: &str) -> Result<Range<u64>, String> {
    let number = |text: &str| text.trim().parse::<u64>().ok();
    let range = text.split_once("..").and_then(|(first, rest)| match rest.strip_prefix('=') {
        Some(last) => Some(number(first)?..number(last)?.checked_add(1)?),
        None => Some(number(first)?..number(rest)?),
    });
    match range {
        None => Err("write the seeds as a range, such as 0..100".into()),
        Some(range) if range.is_empty() => {
            Err("that range holds no seeds; B must be above A".into())
        }
        Some(range) if range.end - range.start > MOST_SEEDS => {
            Err(format!("a league has at most {MOST_SEEDS} matches"))
        }
        Some(range) => Ok(range),
    }
}

impl League {
    pub(crate) fn run(mut self) -> Result<(), ServerError> {
        let mut ais =
            self.ais.iter().map(|ai| Personality::load(ai)).collect::<Result<Vec<_>, _>>()?;
        if self.flags.teams.is_none() && ais.len() > self.flags.setup()?.seats.len() {
            self.flags.teams = Some(ais.len().try_into().unwrap_or(u8::MAX));
        }
        let setup = self.flags.setup()?;
        if ais.is_empty() {
            ais.push(setup.rules.default_ai());
        }
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(measure::threads_or_all(self.threads));
        let pool = pool.build().map_err(std::io::Error::other)?;
        // Bridging hands out one seed at a time, so no thread is left with a run of long matches.
        let seeds = self.seeds.clone().par_bridge();
        let mut matches: Vec<_> =
            pool.install(|| seeds.map(|seed| play(&setup, &ais, seed)).collect::<Result<_, _>>())?;
        matches.sort_by_key(|played| played.seed);
        Ok(measure::print(&LeagueReport { matches }, self.json)?)
    }
}

fn play(setup: &MatchSetup, ais: &[Personality], seed: u64) -> Result<PlayedMatch, SetupError> {
    let mut setup = setup.clone();
    setup.seed = seed;
    let rotated = ais.iter().cycle().skip((seed % ais.len() as u64) as usize);
    let mut seats = Vec::new();
    for (seat, ai) in setup.seats.iter_mut().zip(rotated) {
        seat.ai = Some(ai.clone());
        seats.push(ai.name().to_owned());
    }
    let mut simulation = Simulation::new(&setup, 1)?;
    let mut out_at_seconds = vec![None; seats.len()];
    while simulation.outcome().is_none() && simulation.tick() < LONGEST {
        simulation.step();
        for (out_at, team) in out_at_seconds.iter_mut().zip(&simulation.strategic().teams) {
            *out_at = out_at.or(team.defeated.then(|| simulation.tick().seconds()));
        }
    }
    let outcome = simulation.outcome();
    let played = PlayedMatch {
        seed,
        end: simulation.tick(),
        seconds: simulation.tick().seconds(),
        seats,
        winner: outcome.as_ref().and_then(|outcome| outcome.winners.first().copied()),
        ended_by: outcome.map(|outcome| outcome.ended_by),
        out_at_seconds,
        onslaught: Holdout::of(&simulation),
    };
    tracing::info!("{played}");
    Ok(played)
}

impl fmt::Display for PlayedMatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {}: {}, ", self.seed, self.end.clock())?;
        match self.winner.zip(self.ended_by) {
            Some((team, ending)) => {
                let (ai, ending) = (&self.seats[team.index()], measure::in_words(ending));
                write!(f, "team {} ({ai}) won by {ending}", team.0)
            }
            None => match self.onslaught {
                Some(holdout) => holdout.fmt(f),
                None => write!(f, "nobody won"),
            },
        }
    }
}

impl fmt::Display for LeagueReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = self.matches.len();
        let ends = self.matches.iter().map(|played| played.end).collect();
        let [shortest, median, longest] = spread(ends).map(Tick::clock);
        writeln!(f, "{count} matches, from {shortest} to {longest}, median {median}")?;
        let scores: Vec<_> =
            self.matches.iter().filter_map(|it| Some(it.onslaught?.score)).collect();
        if scores.len() == count {
            let [lowest, median, highest] = spread(scores);
            return writeln!(f, "scores from {lowest} to {highest}, median {median}");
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
        tally("wins by start", &|played| played.winner.map(|team| format!("team {}:", team.0)))
    }
}

/// The least, the median and the most.
fn spread<T: Ord + Copy>(mut values: Vec<T>) -> [T; 3] {
    values.sort_unstable();
    [0, values.len() / 2, values.len() - 1].map(|rank| values[rank])
}

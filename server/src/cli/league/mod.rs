//! `myriad-server league`: many matches between AIs and bots, with the seats rotated.

mod chart;
mod forecasts;
mod page;
mod played;
mod ratings;
mod report;
mod seating;

use std::fs::{self, File};
use std::num::NonZero;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use myriad_host::MatchFlags;
use myriad_lockstep::{LockstepError, Referee};
use myriad_protocol::Tick;
use myriad_server::ServerError;
use myriad_sim::MatchSetup;
use rayon::prelude::*;

use self::played::PlayedMatch;
use self::report::LeagueReport;
use super::entrants::{EntrantFlags, Entrants};
use super::measure;

const MOST_SEEDS: u64 = 1_000_000;

#[derive(Debug, clap::Args)]
pub(crate) struct League {
    /// One match for each seed from A up to, but not including, B; A..=B includes it. The seats
    /// move on by one with each seed. It takes the place of --seed
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with = "ships")]
    seeds: Range<u64>,
    #[command(flatten)]
    entrants: EntrantFlags,
    /// Leave a match undecided after N ticks, at 30 a second
    #[arg(long, value_name = "N", default_value_t = played::LONGEST.0)]
    ticks: u32,
    /// Matches to play at once [default: one per core]
    #[arg(long, env = "MYRIAD_THREADS", value_name = "N")]
    threads: Option<NonZero<u8>>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report as a web page, with planets and ships over time
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Keep a replay of every match in this folder
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    #[command(flatten)]
    flags: MatchFlags,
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
    pub(crate) fn run(self) -> Result<(), ServerError> {
        let (setup, entrants) = self.entrants.load(&self.flags)?;
        // An hour's play must not be lost to a mistyped path.
        if let Some(path) = &self.replays {
            fs::create_dir_all(path).map_err(cannot_create(path))?;
        }
        if let Some(path) = &self.report {
            File::options().create(true).append(true).open(path).map_err(cannot_create(path))?;
        }
        let report = LeagueReport::new(&setup, &entrants.names, self.play_all(&setup, &entrants)?);
        measure::print(&report, self.json)?;
        let write =
            |path: &PathBuf| fs::write(path, page::html(&report)).map_err(cannot_create(path));
        self.report.as_ref().map_or(Ok(()), write)
    }

    fn play_all(
        &self,
        setup: &MatchSetup,
        entrants: &Entrants,
    ) -> Result<Vec<PlayedMatch>, ServerError> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(measure::threads_or_all(self.threads));
        let pool = pool.build().map_err(std::io::Error::other)?;
        let (began, finished) = (Instant::now(), AtomicU32::new(0));
        let all = (self.seeds.end - self.seeds.start) as u32;
        let play = |seed| {
            let played = self.play(MatchSetup { seed, ..setup.clone() }, entrants)?;
            let finished = finished.fetch_add(1, Ordering::Relaxed) + 1;
            let left =
                Duration::from_secs((began.elapsed() / finished * (all - finished)).as_secs());
            let left = humantime::format_duration(left);
            tracing::info!("{played} [{finished} of {all}, {left} left]");
            Ok::<_, LockstepError>(played)
        };
        // Bridging hands out one seed at a time, so no thread is left with a run of long matches.
        let seeds = self.seeds.clone().par_bridge();
        let mut matches: Vec<_> = pool.install(|| seeds.map(play).collect::<Result<_, _>>())?;
        matches.sort_by_key(|played| played.seed);
        Ok(matches)
    }

    fn play(&self, setup: MatchSetup, entrants: &Entrants) -> Result<PlayedMatch, LockstepError> {
        let places = seating::places(entrants.all.len(), setup.seats.len(), setup.seed);
        let (entrants, names) = entrants.seated(&places);
        let mut referee = Referee::new(setup, &entrants, 1)?;
        self.replays.iter().try_for_each(|folder| referee.record_into(folder))?;
        PlayedMatch::play(referee, names, Tick(self.ticks))
    }
}

fn cannot_create(path: &Path) -> impl Fn(std::io::Error) -> ServerError + use<> {
    let path = path.to_owned();
    move |cause| ServerError::NewFile { path: path.clone(), cause }
}

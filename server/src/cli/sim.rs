//! `myriad-server sim`: one headless match at full speed.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZero;
use std::time::Instant;

use myriad_host::MatchFlags;
use myriad_lockstep::Referee;
use myriad_platform::machine;
use myriad_protocol::{Ending, Species, TICKS_PER_SECOND, TeamId, Tick};
use myriad_server::ServerError;
use myriad_sim::Simulation;
use serde::Serialize;

use super::entrants::EntrantFlags;
use super::measure::{self, Durations, Holdout, Mishaps, Percentiles};

#[derive(Debug, clap::Args)]
pub(crate) struct Sim {
    /// Stop after N ticks, at 30 a second, or at the end of the match if that is sooner
    /// [default: to the end, or two minutes of a war started with --ships, which has none]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Threads to simulate on; the result is the same on any number [default: one per core]
    #[arg(long, env = "MYRIAD_THREADS", value_name = "N")]
    threads: Option<NonZero<u8>>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    entrants: EntrantFlags,
    #[command(flatten)]
    flags: MatchFlags,
}

/// A war without an end stops after this long unless `--ticks` says otherwise.
const ENDLESS_TICKS: u32 = 120 * TICKS_PER_SECOND;
const PROGRESS_TICKS: u32 = 60 * TICKS_PER_SECOND;

#[derive(Serialize)]
struct SimReport {
    preset: String,
    seed: u64,
    teams: usize,
    /// Who played each team.
    seats: Vec<String>,
    threads: usize,
    ticks: u32,
    /// In hexadecimal, because many JSON readers cannot hold 64 bits in a number.
    state_hash: String,
    winner: Option<TeamId>,
    #[serde(skip)]
    winner_name: Option<String>,
    ended_by: Option<Ending>,
    #[serde(flatten)]
    mishaps: Mishaps,
    ships_min: u32,
    ships_max: u32,
    in_transit_share: f64,
    shots: u64,
    deaths: u64,
    captures: u64,
    buildings_built: u64,
    buildings_built_by_type: BTreeMap<String, u64>,
    trades: u64,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    wildlife: BTreeMap<Species, Population>,
    #[serde(skip_serializing_if = "Option::is_none")]
    onslaught: Option<Holdout>,
    tick_ms: Percentiles,
    systems: BTreeMap<String, Percentiles>,
    peak_rss_mb: Option<f64>,
}

#[derive(Clone, Copy, Serialize)]
struct Population {
    min: u32,
    max: u32,
}

impl Sim {
    pub(crate) fn run(self) -> Result<(), ServerError> {
        let threads = measure::threads_or_all(self.threads);
        let (setup, entrants) = self.entrants.load(&self.flags)?;
        let places: Vec<_> = (0..entrants.all.len()).cycle().take(setup.seats.len()).collect();
        let (entrants, seats) = entrants.seated(&places);
        let mut referee = Referee::new(setup, &entrants, threads)?;
        let last = Tick(self.ticks.or(self.flags.ships.map(|_| ENDLESS_TICKS)).unwrap_or(u32::MAX));
        let mut tally = SimMeter::new(referee.simulation());
        while referee.simulation().tick() < last && !referee.is_over() {
            referee.hear_bots()?;
            let started = Instant::now();
            referee.step();
            tally.ticks.record(started.elapsed());
            tally.observe(referee.simulation());
        }
        Ok(measure::print(&tally.report(&referee, seats, threads), self.json)?)
    }
}

struct SimMeter {
    ticks: Durations,
    systems: Vec<Durations>,
    ships_min: u32,
    ships_max: u32,
    /// Summed over a sample each second.
    in_transit: u64,
    sampled_ships: u64,
    wildlife: BTreeMap<Species, Population>,
}

impl SimMeter {
    fn new(simulation: &Simulation) -> Self {
        let population = |species| {
            let count = simulation.strategic().wildlife.count(species);
            (species, Population { min: count, max: count })
        };
        let species = Species::ALL.into_iter().filter(|_| simulation.setup().rules.has_wildlife());
        Self {
            wildlife: species.map(population).collect(),
            ticks: Durations::new(),
            systems: simulation.timings().map(|_| Durations::new()).collect(),
            ships_min: simulation.ships(),
            ships_max: simulation.ships(),
            in_transit: 0,
            sampled_ships: 0,
        }
    }

    fn observe(&mut self, simulation: &Simulation) {
        for (durations, (_, timing)) in self.systems.iter_mut().zip(simulation.timings()) {
            durations.record(timing.last);
        }
        let (tick, ships) = (simulation.tick(), simulation.ships());
        self.ships_min = self.ships_min.min(ships);
        self.ships_max = self.ships_max.max(ships);
        for (&species, Population { min, max }) in &mut self.wildlife {
            let count = simulation.strategic().wildlife.count(species);
            (*min, *max) = (count.min(*min), count.max(*max));
        }
        if tick.0.is_multiple_of(TICKS_PER_SECOND) {
            self.in_transit += u64::from(simulation.ships_in_transit());
            self.sampled_ships += u64::from(ships);
        }
        if tick.0.is_multiple_of(PROGRESS_TICKS) {
            let scores = &simulation.strategic().scores;
            let shown: Vec<_> =
                scores.iter().take(8).map(|it| format!("{}/{}", it.planets, it.ships())).collect();
            let (time, deaths) = (tick.clock(), simulation.totals().deaths);
            tracing::info!(
                "{time}: {ships} ships, {deaths} lost; planets/ships by team {}",
                shown.join(" ")
            );
        }
    }

    fn report(self, referee: &Referee, seats: Vec<String>, threads: usize) -> SimReport {
        let simulation = referee.simulation();
        let (chart, totals, outcome) =
            (simulation.chart(), simulation.totals(), simulation.outcome());
        let winner = outcome.as_ref().and_then(|outcome| outcome.winners.first().copied());
        let is_mixed = seats.iter().any(|name| *name != seats[0]);
        let winner_name = winner.map(|team| match seats.get(team.index()).filter(|_| is_mixed) {
            Some(player) => format!("{} ({player})", chart.team(team).name),
            None => chart.team(team).name.clone(),
        });
        let building_names = chart.building_types.iter().map(|kind| kind.name.clone());
        let system_names = simulation.timings().map(|(name, _)| name.to_owned());
        SimReport {
            preset: chart.preset.clone(),
            seed: chart.seed,
            teams: chart.seat_ids().len(),
            seats,
            threads,
            ticks: simulation.tick().0,
            // Read before hashing, which is no part of running a match.
            peak_rss_mb: machine::megabytes("/proc/self/status", "VmHWM"),
            state_hash: format!("{:016x}", simulation.state_hash()),
            winner,
            winner_name,
            ended_by: outcome.map(|outcome| outcome.ended_by),
            mishaps: Mishaps::of(referee),
            ships_min: self.ships_min,
            ships_max: self.ships_max,
            in_transit_share: self.in_transit as f64 / self.sampled_ships.max(1) as f64,
            shots: totals.shots,
            deaths: totals.deaths,
            captures: totals.captures,
            buildings_built: totals.buildings_built.iter().sum(),
            buildings_built_by_type: building_names.zip(totals.buildings_built).collect(),
            trades: totals.trades,
            wildlife: self.wildlife,
            onslaught: Holdout::of(simulation),
            tick_ms: self.ticks.distribution(),
            systems: system_names.zip(self.systems.iter().map(Durations::distribution)).collect(),
        }
    }
}

impl fmt::Display for SimReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { preset, teams, seed, ticks, state_hash, .. } = self;
        let time = Tick(*ticks).clock();
        writeln!(
            f,
            "{preset}, {teams} teams, seed {seed}: {ticks} ticks ({time}), state {state_hash}"
        )?;
        match (&self.winner_name, self.ended_by) {
            (Some(winner), Some(ending)) => {
                writeln!(f, "{winner} won by {}", measure::in_words(ending))?
            }
            (None, Some(Ending::Overrun)) => writeln!(f, "overrun")?,
            (None, Some(_)) => writeln!(f, "a draw")?,
            (_, None) => writeln!(f, "undecided")?,
        }
        self.mishaps.lines(&self.seats).iter().try_for_each(|line| writeln!(f, "{line}"))?;
        self.onslaught.iter().try_for_each(|holdout| writeln!(f, "{holdout}"))?;
        for (species, Population { min, max }) in &self.wildlife {
            writeln!(f, "{min} to {max} {}", species.plural())?;
        }
        let in_transit = self.in_transit_share * 100.0;
        writeln!(f, "{} to {} ships, {in_transit:.0}% in transit", self.ships_min, self.ships_max)?;
        let Self { shots, deaths, captures, buildings_built, trades, .. } = self;
        writeln!(
            f,
            "{shots} shots, {deaths} deaths, {captures} captures, {buildings_built} buildings, {trades} trades"
        )?;
        if let Some(peak) = self.peak_rss_mb {
            writeln!(f, "{peak} MB at most")?;
        }
        writeln!(f, "\n{:<20}{:>9}{:>9}{:>9}{:>9}", "milliseconds", "mean", "p50", "p99", "max")?;
        let mut rows: Vec<_> =
            self.systems.iter().map(|(name, times)| (name.as_str(), times)).collect();
        rows.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
        [("whole tick", &self.tick_ms)].into_iter().chain(rows).try_for_each(|(name, times)| {
            let Percentiles { mean, p50, p99, max } = times;
            writeln!(f, "{name:<20}{mean:>9.3}{p50:>9.3}{p99:>9.3}{max:>9.3}")
        })
    }
}

//! `myriad-server replay-info`: what a replay holds, and whether it agrees with the simulation.

use std::fmt;
use std::path::PathBuf;

use myriad_protocol::{Ending, TeamId, Tick};
use myriad_replay::{FORMAT_VERSION, Flaw, Replay, Summary};
use myriad_server::ServerError;
use myriad_store::replay::Verified;
use serde::Serialize;

use super::measure;

#[derive(Debug, clap::Args)]
pub(crate) struct ReplayInfo {
    /// A file from the replays folder in a server's data folder
    file: PathBuf,
    /// Also play it all, simulate the match again from its orders, and fail if the two differ
    #[arg(long)]
    verify: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ReplayReport {
    format: u32,
    release: String,
    started: String,
    preset: String,
    seed: u64,
    teams: Vec<TeamReport>,
    ticks: u32,
    seconds: f32,
    winner: Option<TeamId>,
    ended_by: Option<Ending>,
    commands: u32,
    sampling: u32,
    gaps: Vec<[Tick; 2]>,
    reached_quota: bool,
    closed: bool,
    state_hash: Option<String>,
    bytes: u64,
    ignored_bytes: u64,
    verified: Option<Agreement>,
    #[serde(skip)]
    flaws: Vec<Flaw>,
}

#[derive(Serialize)]
struct TeamReport {
    name: String,
    ai: Option<String>,
    players: Vec<String>,
    won: bool,
}

#[derive(Serialize)]
struct Agreement {
    ticks: u32,
    ships: usize,
    state_hash: bool,
}

impl ReplayInfo {
    pub(crate) fn run(self) -> Result<(), ServerError> {
        let mut replay = Replay::open(&self.file)?;
        let threads = myriad_platform::machine::cores();
        let verified =
            self.verify.then(|| myriad_store::replay::verify(&mut replay, threads)).transpose()?;
        Ok(measure::print(&ReplayReport::new(replay.summary(), verified), self.json)?)
    }
}

impl ReplayReport {
    fn new(summary: &Summary, verified: Option<Verified>) -> Self {
        let (chart, outcome) = (&summary.chart, summary.outcome.as_ref());
        let team = |id: TeamId| {
            let players = summary.players.iter().filter(|player| player.team == id);
            TeamReport {
                name: chart.team(id).name.clone(),
                ai: summary.ais[id.index()].as_ref().map(ToString::to_string),
                players: players.map(|player| player.name.to_string()).collect(),
                won: outcome.is_some_and(|outcome| outcome.winners.contains(&id)),
            }
        };
        Self {
            format: FORMAT_VERSION,
            release: summary.release.to_string(),
            started: humantime::format_rfc3339_seconds(summary.started).to_string(),
            preset: chart.preset.clone(),
            seed: chart.seed,
            teams: chart.seat_ids().map(team).collect(),
            ticks: summary.end.0,
            seconds: summary.end.seconds(),
            winner: outcome.and_then(|outcome| outcome.winners.first().copied()),
            ended_by: outcome.map(|outcome| outcome.ended_by),
            commands: summary.commands,
            sampling: summary.sampling,
            gaps: summary.gaps.clone(),
            reached_quota: summary.reached_quota,
            closed: summary.state_hash.is_some(),
            state_hash: summary.state_hash.map(|(_, hash)| format!("{hash:016x}")),
            flaws: summary.flaws(),
            bytes: summary.bytes,
            ignored_bytes: summary.ignored_bytes,
            verified: verified.map(|Verified { tick, ships, state_hash, .. }| Agreement {
                ticks: tick.0,
                ships,
                state_hash: state_hash.is_some(),
            }),
        }
    }
}

impl fmt::Display for ReplayReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { format, release, started, preset, seed, ticks, commands, .. } = self;
        let (teams, time) = (self.teams.len(), Tick(*ticks).clock());
        writeln!(f, "{preset}, {teams} teams, seed {seed}: {ticks} ticks ({time})")?;
        let winners: Vec<_> = self.teams.iter().filter(|it| it.won).map(|it| &*it.name).collect();
        match self.ended_by.map(measure::in_words) {
            Some(ending) if self.ended_by == Some(Ending::Overrun) => writeln!(f, "{ending}")?,
            Some(_) if winners.is_empty() => writeln!(f, "a draw")?,
            Some(ending) => writeln!(f, "{} won by {ending}", winners.join(" and "))?,
            None => writeln!(f, "undecided")?,
        }
        for TeamReport { name, ai, players, .. } in &self.teams {
            let crew = ai.iter().map(|ai| format!("{ai} AI")).chain(players.iter().cloned());
            let line = format!("  {name:<10}{}", crew.collect::<Vec<_>>().join(", "));
            writeln!(f, "{}", line.trim_end())?;
        }
        writeln!(f, "recorded {started} by Myriad {release}, in format {format}")?;
        let state = self.state_hash.as_ref().map(|hash| format!(", state {hash}"));
        let megabytes = self.bytes as f64 / 1e6;
        let plural = if *commands == 1 { "" } else { "s" };
        writeln!(f, "{megabytes:.2} MB, {commands} command{plural}{}", state.unwrap_or_default())?;
        self.flaws.iter().try_for_each(|flaw| writeln!(f, "{flaw}"))?;
        if self.ignored_bytes > 0 {
            writeln!(f, "ignored: the last {} bytes are no whole block", self.ignored_bytes)?;
        }
        if let Some(Agreement { ticks, ships, state_hash }) = self.verified {
            let hash = if state_hash { "and state hash" } else { "(there is no hash to compare)" };
            writeln!(f, "verified: simulating {ticks} ticks gives the same {ships} ships {hash}")?;
        }
        Ok(())
    }
}

//! How a server stands, for its admin, its metrics and Agones.

use std::fmt;
use std::time::Duration;

use myriad_protocol::Tick;
use myriad_protocol::control::{Distribution, Name};
use myriad_store::save::SaveError;
use serde::{Deserialize, Serialize};

/// A main loop that has not answered for this long is unhealthy.
pub const HEALTH_TIMEOUT: Duration = Duration::from_secs(5);
const NEARLY_FULL_BYTES: u64 = 100_000_000;

/// How a server stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vitals {
    pub name: Name,
    pub release: Name,
    pub uptime_seconds: u64,
    /// Matches begun since the server started.
    pub matches: u64,
    /// A [`Phase::name`](myriad_protocol::control::Phase::name).
    pub phase: String,
    /// Until a lobby stops waiting, if it has a deadline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts_in_seconds: Option<u32>,
    /// Whether the match stands still because everybody has left.
    pub resting: bool,
    pub preset: Name,
    pub teams: usize,
    pub seed: u64,
    pub tick: u32,
    pub ships: u32,
    /// Connected people with a seat.
    pub players: usize,
    pub spectators: usize,
    /// Game time per real time, as measured.
    pub speed: f32,
    /// What the last second's ticks took, if there were any.
    pub tick_ms: Option<Distribution>,
    pub disk: DiskHealth,
    #[serde(default)]
    pub short_of: Option<Shortage>,
    /// The most that each spectator is sent, while a shortage holds them below what they ask for.
    #[serde(default)]
    pub spectator_kbit: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shortage {
    Cpu,
    Upload,
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cpu => "CPU",
            Self::Upload => "upload",
        })
    }
}

/// How saving goes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DiskHealth {
    /// Why a crash would lose something now.
    pub failure: Option<String>,
    /// `None` if the server does not save, or the system does not say.
    pub free_bytes: Option<u64>,
    pub is_nearly_full: bool,
}

impl DiskHealth {
    /// `reserve` is what the next few saves need.
    pub(crate) fn new(failure: Option<&SaveError>, free_bytes: Option<u64>, reserve: u64) -> Self {
        let is_nearly_full =
            free_bytes.is_some_and(|free| free < NEARLY_FULL_BYTES.max(2 * reserve));
        Self { failure: failure.map(SaveError::to_string), free_bytes, is_nearly_full }
    }

    /// What is not a failure yet.
    pub(crate) fn warning(&self) -> Option<String> {
        let megabytes = self.free_bytes.filter(|_| self.is_nearly_full)? as f64 / 1e6;
        Some(format!("the disk is nearly full, with {megabytes:.1} MB left"))
    }

    /// What a health check says if it passes, or if it fails.
    pub fn verdict(&self) -> Result<String, String> {
        match &self.failure {
            Some(why) => Err(format!("Saving fails. {why}")),
            None => Ok(self.warning().map_or("ok".into(), |warning| format!("ok, but {warning}"))),
        }
    }
}

impl fmt::Display for Vitals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, release, phase, preset, teams, seed, tick, ships, speed, .. } = self;
        let uptime = humantime::format_duration(Duration::from_secs(self.uptime_seconds));
        let resting = if self.resting { ", standing still until somebody is back" } else { "" };
        writeln!(f, "server      {name} (Myriad {release}), up {uptime}")?;
        writeln!(f, "match       {preset}, {teams} teams, seed {seed}")?;
        writeln!(f, "phase       {phase}{resting}")?;
        writeln!(f, "tick        {tick} ({})", Tick(*tick).clock())?;
        writeln!(f, "ships       {ships}")?;
        writeln!(f, "players     {}", self.players)?;
        writeln!(f, "spectators  {}", self.spectators)?;
        writeln!(f, "speed       {speed:.2}")?;
        if let Some(lack) = self.short_of {
            let cut = self.spectator_kbit.map(|it| format!(", so each spectator gets {it} kbit/s"));
            writeln!(f, "short of    {lack}{}", cut.unwrap_or_default())?;
        }
        if let Some(problem) = self.disk.failure.clone().or_else(|| self.disk.warning()) {
            writeln!(f, "saving      {problem}")?;
        }
        self.tick_ms.iter().try_for_each(|Distribution { mean, p99, max, .. }| {
            writeln!(f, "tick time   mean {mean:.1} ms, p99 {p99:.1} ms, max {max:.1} ms")
        })
    }
}

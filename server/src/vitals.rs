//! How a server stands, for its admin, its metrics and Agones.

use std::fmt;
use std::time::Duration;

use myriad_protocol::Tick;
use myriad_protocol::control::{Distribution, Name};
use serde::{Deserialize, Serialize};

use crate::game_time::clock;

/// A main loop that has not answered for this long is unhealthy.
pub const HEALTH_TIMEOUT: Duration = Duration::from_secs(5);

/// How a server stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vitals {
    pub name: Name,
    pub release: Name,
    pub uptime_seconds: u64,
    /// Matches begun since the server started.
    pub matches: u64,
    /// A [`Phase::name`](myriad_protocol::control::Phase::name).
    pub phase: String,
    /// Whether the match stands still because nobody is connected.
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
}

impl fmt::Display for Vitals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, release, phase, preset, teams, seed, tick, ships, speed, .. } = self;
        let uptime = humantime::format_duration(Duration::from_secs(self.uptime_seconds));
        let resting = if self.resting { ", standing still until somebody joins" } else { "" };
        writeln!(f, "server      {name} (Myriad {release}), up {uptime}")?;
        writeln!(f, "match       {preset}, {teams} teams, seed {seed}")?;
        writeln!(f, "phase       {phase}{resting}")?;
        writeln!(f, "tick        {tick} ({})", clock(Tick(*tick)))?;
        writeln!(f, "ships       {ships}")?;
        writeln!(f, "players     {}", self.players)?;
        writeln!(f, "spectators  {}", self.spectators)?;
        writeln!(f, "speed       {speed:.2}")?;
        self.tick_ms.iter().try_for_each(|Distribution { mean, p99, max, .. }| {
            writeln!(f, "tick time   mean {mean:.1} ms, p99 {p99:.1} ms, max {max:.1} ms")
        })
    }
}

//! The server's clock, and its reports on how well it keeps up.

use std::ops::Add;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Line;
use crate::PlayerId;

/// Microseconds since the server started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ServerTime(pub u64);

impl ServerTime {
    /// How long after `earlier` this is, or zero.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_micros(self.0.saturating_sub(earlier.0))
    }
}

impl From<Duration> for ServerTime {
    fn from(since_start: Duration) -> Self {
        Self(0) + since_start
    }
}

impl From<ServerTime> for Duration {
    fn from(time: ServerTime) -> Self {
        Duration::from_micros(time.0)
    }
}

impl Add<Duration> for ServerTime {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0.saturating_add(span.as_micros().try_into().unwrap_or(u64::MAX)))
    }
}

/// A span of up to 71 minutes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Micros(pub u32);

impl Micros {
    pub fn millis(self) -> f32 {
        self.0 as f32 / 1000.0
    }
}

impl From<Duration> for Micros {
    fn from(span: Duration) -> Self {
        Self(span.as_micros().try_into().unwrap_or(u32::MAX))
    }
}

impl From<Micros> for Duration {
    fn from(span: Micros) -> Self {
        Duration::from_micros(span.0.into())
    }
}

/// Asks for the server's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ping {
    /// Echoed in the [`Pong`].
    pub stamp: u64,
    /// The round trip as the client last measured it, to be shown beside its name.
    pub round_trip: Micros,
}

impl Ping {
    pub fn pong(self, received: ServerTime, now: ServerTime) -> Pong {
        Pong { stamp: self.stamp, received, held: now.since(received).into() }
    }
}

/// Answers a [`Ping`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pong {
    pub stamp: u64,
    pub received: ServerTime,
    /// How long the ping waited for the server to finish a tick.
    pub held: Micros,
}

/// How the server has fared since its last report. It sends one a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// Game time per real time: 1.0 is real time, and 0.0 is a pause or the lobby.
    pub speed: f32,
    /// Whether the game runs slower than it should because the server cannot keep up.
    pub overloaded: bool,
    pub ships: u32,
    /// Connected people with a seat.
    pub players: u16,
    pub spectators: u16,
    /// What each tick took, simulation and snapshots together. These are samples so that reports
    /// can be merged into exact percentiles.
    pub ticks: Vec<Micros>,
    /// The round trip of each connected player.
    pub round_trips: Vec<(PlayerId, Micros)>,
}

impl Status {
    /// The distribution of [`Status::ticks`] in milliseconds, unless there were none.
    pub fn tick_ms(&self) -> Option<Distribution> {
        Distribution::of_millis(&self.ticks)
    }
}

/// A summary of samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    pub mean: f32,
    pub p50: f32,
    pub p99: f32,
    pub max: f32,
}

impl Distribution {
    /// The distribution of `spans` in milliseconds, unless there are none.
    pub fn of_millis(spans: &[Micros]) -> Option<Self> {
        let mut ticks: Vec<f32> = spans.iter().map(|tick| tick.millis()).collect();
        ticks.sort_by(f32::total_cmp);
        let max = *ticks.last()?;
        let percentile = |percent: usize| ticks[(ticks.len() * percent).div_ceil(100) - 1];
        let mean = ticks.iter().sum::<f32>() / ticks.len() as f32;
        Some(Self { mean, p50: percentile(50), p99: percentile(99), max })
    }
}

/// What one of the simulation's systems costs per tick, over the match so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SystemTiming {
    pub name: Line<64>,
    pub last: Micros,
    pub min: Micros,
    pub mean: Micros,
    pub max: Micros,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let status = |ticks| Status {
            speed: 1.0,
            overloaded: false,
            ships: 0,
            players: 0,
            spectators: 0,
            ticks,
            round_trips: Vec::new(),
        };
        assert_eq!(status(Vec::new()).tick_ms(), None);
        assert_eq!(
            status((1..=200).rev().map(|ms| Micros(ms * 1000)).collect()).tick_ms(),
            Some(Distribution { mean: 100.5, p50: 100.0, p99: 198.0, max: 200.0 })
        );
    }
}

//! Where the bots put what they measure.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use myriad_protocol::control::Status;

use crate::figures::{BotFigures, MatchFound, Second};
use crate::plan::Part;
use crate::samples::{Samples, rounded};
use crate::war_clock::{Reading, WarClock};

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) healthy: BotFigures<Samples>,
    pub(crate) light: BotFigures<Samples>,
    pub(crate) slow: BotFigures<Samples>,
    pub(crate) stalled: BotFigures<Samples>,
    pub(crate) server: ServerTally,
    pub(crate) clock: WarClock,
    /// The fewest ships that a player counted before it asked for a seat, and so before any fog.
    pub(crate) ships_before_sitting: Option<u32>,
    pub(crate) generator_lag_ms: Samples,
    /// The share of a core that each of the generator's threads took during the measurement.
    pub(crate) generator_loads: Vec<f64>,
    /// The number of bots to which each thing happened.
    pub(crate) mishaps: BTreeMap<Mishap, u32>,
    pub(crate) lapses: BTreeSet<Lapse>,
    /// A player has found a match that it must not play in, so there is nothing to wait for.
    pub(crate) called_off: bool,
    pub(crate) game: Option<MatchFound>,
    /// Bots that have a connection now.
    pub(crate) online: u32,
    /// Bots that are ready to be measured, or never will be.
    pub(crate) settled: u32,
    /// Healthy bots that have ended.
    pub(crate) gone: u32,
    pub(crate) recent: Recent,
}

/// Something that fails a test whatever its figures. The strings are whole sentences.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mishap {
    NotAdmitted(String),
    /// The server's limits on connections kept the bot out, or from coming back.
    TurnedAway,
    NoSeat(String),
    CutOff(String),
    /// The bot was still waiting for the server when the test ended.
    Silence,
}

/// A way in which the bots were not loading a running war, which makes a test's figures worthless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lapse {
    /// The match is that of other people, who are all away.
    Left,
    Lobby,
    Paused,
    Ended,
    Replaced,
    Delayed,
    Unseated,
    Defeated,
}

/// What the bots learnt of the server during the measurement.
#[derive(Default)]
pub(crate) struct ServerTally {
    pub(crate) tick_ms: Samples,
    pub(crate) ships_min: Option<u32>,
    /// Every bot hears every status. Its tick times, in microseconds, tell one from another.
    heard: HashSet<u64>,
    hasher: RandomState,
}

/// What the healthy bots have measured since the timeline's last point.
#[derive(Default)]
pub(crate) struct Recent {
    pub(crate) order_ack_ms: Samples,
    pub(crate) snapshot_age_ms: Samples,
    pub(crate) kbit_per_client: Samples,
    pub(crate) ships_followed: Samples,
    pub(crate) generator_lag_ms: Samples,
    server_tick_ms: Samples,
    ships_min: Option<u32>,
    since: Option<Reading>,
}

impl Tally {
    pub(crate) fn group(&mut self, part: Part) -> &mut BotFigures<Samples> {
        match part {
            Part::Player | Part::Spectator => &mut self.healthy,
            Part::Light | Part::LightPlayer => &mut self.light,
            Part::Slow => &mut self.slow,
            Part::Stalled => &mut self.stalled,
        }
    }

    pub(crate) fn note(&mut self, mishap: Mishap) {
        *self.mishaps.entry(mishap).or_default() += 1;
    }

    /// Takes a status of a running war, unless another bot has brought it already.
    pub(crate) fn hear(&mut self, status: &Status, measuring: bool) {
        let Self { server, recent, .. } = self;
        let micros: Vec<u32> = status.ticks.iter().map(|tick| tick.0).collect();
        if micros.is_empty() || !server.heard.insert(server.hasher.hash_one(micros)) {
            return;
        }
        for &tick in &status.ticks {
            recent.server_tick_ms.add_ms(tick.into());
            if measuring {
                server.tick_ms.add_ms(tick.into());
            }
        }
    }

    /// Takes a count of all the ships in the war.
    pub(crate) fn count(&mut self, ships: u32, measuring: bool) {
        lower(&mut self.recent.ships_min, ships);
        if measuring {
            lower(&mut self.server.ships_min, ships);
        }
    }

    pub(crate) fn count_before_sitting(&mut self, ships: u32) {
        lower(&mut self.ships_before_sitting, ships);
    }

    /// Sums up the time since the last call.
    pub(crate) fn take_second(&mut self, at: Duration, measuring: bool, now: Instant) -> Second {
        let next = Recent { since: Some(self.clock.reading(now)), ..Recent::default() };
        let recent = std::mem::replace(&mut self.recent, next);
        let speed = recent.since.and_then(|since| self.clock.speed_since(since, now));
        Second {
            at_s: rounded(at.as_secs_f64()),
            measuring,
            online: self.online,
            ships: recent.ships_min.map(f64::from),
            server_speed: speed.map(rounded),
            server_tick_ms: recent.server_tick_ms.summary(),
            order_ack_ms: recent.order_ack_ms.summary(),
            snapshot_age_ms: recent.snapshot_age_ms.summary(),
            kbit_per_client: recent.kbit_per_client.summary(),
            ships_followed: recent.ships_followed.summary(),
            generator_lag_ms: recent.generator_lag_ms.summary(),
            process_rss_mb: crate::machine::resident_mb(),
        }
    }
}

impl BotFigures<Samples> {
    pub(crate) fn summary(&self) -> BotFigures {
        BotFigures {
            counts: self.counts.clone(),
            join_ms: self.join_ms.summary(),
            join_sampled_ms: self.join_sampled_ms.summary(),
            rejoin_ms: self.rejoin_ms.summary(),
            order_ack_ms: self.order_ack_ms.summary(),
            snapshot_age_ms: self.snapshot_age_ms.summary(),
            snapshot_gap_ms: self.snapshot_gap_ms.summary(),
            kbit_per_client: self.kbit_per_client.summary(),
            wire_kbit_per_client: self.wire_kbit_per_client.summary(),
            budget_share: self.budget_share.summary(),
            ships_followed: self.ships_followed.summary(),
        }
    }
}

fn lower(least: &mut Option<u32>, count: u32) {
    *least = Some(least.map_or(count, |least| least.min(count)));
}

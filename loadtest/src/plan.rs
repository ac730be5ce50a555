//! What a load test is to do, and to which server.

use std::time::Duration;

use myriad_protocol::control::Invite;
use serde::Serialize;

use crate::seconds::seconds;
use crate::{Faults, Requirement};

/// The ramp's default length for each bot. It keeps the handshakes from queueing in the generator.
const RAMP_PER_BOT: Duration = Duration::from_millis(20);
/// What an endless war promises to keep alive of the ships that were asked for.
const LEAST_SHIPS_PERCENT: u64 = 90;

/// The server under test.
#[derive(Clone, Debug)]
pub struct TestedServer {
    pub invite: Invite,
    /// The server runs in this process, so whatever CPU time the bots do not use is the server's.
    pub in_process: bool,
}

/// One load test. Start with [`Plan::default`] and set the rest as needed.
#[derive(Clone, Debug, Serialize)]
pub struct Plan {
    pub players: u16,
    pub spectators: u16,
    /// Further spectators, who take a whole feed and report on it, but decode no ship.
    pub light: u16,
    /// Further players of that kind.
    pub light_players: u16,
    /// Further spectators, each behind a bottleneck of [`Self::slow_kbit`].
    pub slow: u16,
    pub slow_kbit: u32,
    /// Further spectators, who stop reading after their first snapshot.
    pub stalled: u16,
    /// The size of the war that is to be loaded, if it matters.
    pub ships: Option<u32>,
    /// The time over which the bots join, if not 20 ms for each.
    #[serde(rename = "ramp_s", serialize_with = "seconds")]
    pub ramp: Option<Duration>,
    /// The time between the last join and the measurement, in which replicas fill up.
    #[serde(rename = "warmup_s", serialize_with = "seconds")]
    pub warmup: Duration,
    /// The length of the measurement.
    #[serde(rename = "duration_s", serialize_with = "seconds")]
    pub duration: Duration,
    /// The time between one player's orders. Not zero.
    #[serde(rename = "order_interval_s", serialize_with = "seconds")]
    pub order_interval: Duration,
    /// The time between one bot's leaving, to join afresh, and the next one's. Not zero.
    #[serde(rename = "churn_interval_s", serialize_with = "seconds")]
    pub churn_interval: Option<Duration>,
    /// How far into the measurement every healthy bot breaks its connection.
    #[serde(rename = "reconnect_at_s", serialize_with = "seconds")]
    pub reconnect_at: Option<Duration>,
    /// Every camera stays on the biggest battle.
    pub one_battle: bool,
    #[serde(flatten)]
    pub faults: Faults,
    /// The bots go through a link's WebSocket, as browsers do.
    pub websocket: bool,
    #[serde(skip)]
    pub requirements: Vec<Requirement>,
    /// Seeds the bots' choices and the link's faults.
    pub bot_seed: u64,
    /// The most threads that the bots share. Each has at least a socket's worth of them.
    pub threads: u16,
    /// The generator counts as saturated if its timers are later than this at the 99th percentile,
    /// or than a tenth of it at the median.
    #[serde(rename = "max_lag_s", serialize_with = "seconds")]
    pub max_lag: Duration,
}

/// What a bot does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Player,
    Spectator,
    Light,
    LightPlayer,
    Slow,
    Stalled,
}

impl Default for Plan {
    /// Half a minute on a perfect link, with no bots yet.
    fn default() -> Self {
        Self {
            players: 0,
            spectators: 0,
            light: 0,
            light_players: 0,
            slow: 0,
            slow_kbit: 64,
            stalled: 0,
            ships: None,
            ramp: None,
            warmup: Duration::from_secs(2),
            duration: Duration::from_secs(30),
            order_interval: Duration::from_secs(1),
            churn_interval: None,
            reconnect_at: None,
            one_battle: false,
            faults: Faults::default(),
            websocket: false,
            requirements: Vec::new(),
            bot_seed: 1,
            threads: myriad_platform::machine::cores().min(256) as u16,
            max_lag: Duration::from_millis(100),
        }
    }
}

impl Plan {
    /// The bots of every kind.
    pub fn bots(&self) -> u32 {
        self.healthy() + u32::from(self.slow) + u32::from(self.stalled)
    }

    pub(crate) fn healthy(&self) -> u32 {
        [self.players, self.light_players, self.spectators, self.light].map(u32::from).iter().sum()
    }

    pub(crate) fn ramp(&self) -> Duration {
        self.ramp.unwrap_or(RAMP_PER_BOT * self.bots())
    }

    pub(crate) fn is_too_small(&self, ships: u32) -> bool {
        self.ships
            .is_some_and(|asked| u64::from(ships) < u64::from(asked) * LEAST_SHIPS_PERCENT / 100)
    }

    /// The longest time without news of the war that is not yet a standstill. A retransmission or a
    /// reconnection takes a few round trips.
    pub(crate) fn longest_hiccup(&self) -> Duration {
        Duration::from_secs(1) + 4 * (self.faults.latency + self.faults.jitter)
    }

    /// In the order of joining. Players come first, because until they have a seat they take up
    /// a spectator's place.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let counts = [
            self.players,
            self.light_players,
            self.spectators,
            self.light,
            self.slow,
            self.stalled,
        ];
        let parts = [
            Part::Player,
            Part::LightPlayer,
            Part::Spectator,
            Part::Light,
            Part::Slow,
            Part::Stalled,
        ];
        parts.into_iter().zip(counts).flat_map(|(part, n)| std::iter::repeat_n(part, n.into()))
    }
}

impl Part {
    /// Whether the server owes it a whole feed.
    pub(crate) fn is_healthy(self) -> bool {
        !matches!(self, Self::Slow | Self::Stalled)
    }

    pub(crate) fn plays(self) -> bool {
        matches!(self, Self::Player | Self::LightPlayer)
    }

    pub(crate) fn decodes_ships(self) -> bool {
        !matches!(self, Self::Light | Self::LightPlayer)
    }
}

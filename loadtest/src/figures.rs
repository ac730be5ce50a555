//! The figures of a report, under their JSON keys.

use std::collections::BTreeMap;

use myriad_session::Session;
use myriad_session::Way;
use serde::Serialize;
use serde_json::Value;

use crate::Spread;

/// What a requirement can name.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct AllFigures {
    #[serde(flatten)]
    pub(crate) healthy: BotFigures,
    pub(crate) ships_min: Option<u32>,
    pub(crate) server_speed: Option<f64>,
    pub(crate) stood_still_s: f64,
    pub(crate) server_tick_ms: Spread,
    /// The CPU time per real time of a server in this process.
    pub(crate) server_cores: Option<f64>,
    pub(crate) generator_cores: Option<f64>,
    /// The share of a core that the generator's busiest thread took.
    pub(crate) generator_busy: Option<f64>,
    pub(crate) generator_lag_ms: Spread,
    pub(crate) measured_s: f64,
    pub(crate) light: BotFigures,
    pub(crate) slow: BotFigures,
    pub(crate) stalled: BotFigures,
}

/// What the bots of one kind saw. While the test runs, each `D` is still its samples.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct BotFigures<D = Spread> {
    #[serde(flatten)]
    pub(crate) counts: Counts,
    pub(crate) join_ms: D,
    pub(crate) join_sampled_ms: D,
    pub(crate) rejoin_ms: D,
    pub(crate) order_ack_ms: D,
    pub(crate) snapshot_age_ms: D,
    pub(crate) snapshot_gap_ms: D,
    pub(crate) kbit_per_client: D,
    pub(crate) wire_kbit_per_client: D,
    pub(crate) budget_share: D,
    pub(crate) ships_followed: D,
}

/// Totals over the whole test, the ramp included.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Counts {
    pub(crate) connected: u32,
    /// Joins and reconnections, by what carried them.
    pub(crate) joins_by_way: BTreeMap<Way, u64>,
    pub(crate) unexpected_drops: u64,
    pub(crate) drops_by_code: BTreeMap<String, u64>,
    pub(crate) churned: u64,
    pub(crate) reconnects: u64,
    pub(crate) seats_not_returned: u64,
    pub(crate) joins_never_sampled: u64,
    pub(crate) resyncs: u64,
    pub(crate) decode_errors: u64,
    pub(crate) checksums_verified: u64,
    pub(crate) checksum_mismatches: u64,
    pub(crate) orders_sent: u64,
    pub(crate) orders_applied: u64,
    pub(crate) orders_refused: u64,
    pub(crate) orders_unanswered: u64,
    /// Those that were due while the bot had no war or no team to give them to.
    pub(crate) orders_skipped: u64,
    pub(crate) refusals_by_code: BTreeMap<String, u64>,
}

/// One point of the timeline: what the healthy bots saw in the second before it.
#[derive(Clone, Debug, Serialize)]
pub struct Second {
    /// Since the first bot was due to join.
    pub at_s: f64,
    pub measuring: bool,
    /// The bots of every kind that have a connection.
    pub online: u32,
    pub ships: Option<f64>,
    pub server_speed: Option<f64>,
    pub server_tick_ms: Spread,
    pub order_ack_ms: Spread,
    pub snapshot_age_ms: Spread,
    pub kbit_per_client: Spread,
    pub ships_followed: Spread,
    pub generator_lag_ms: Spread,
    pub process_rss_mb: Option<f64>,
}

/// The match that the first bot found.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct MatchFound {
    pub(crate) seed: Option<u64>,
    pub(crate) preset: Option<String>,
    pub(crate) teams: Option<usize>,
    pub(crate) budget_kbit: Option<u64>,
    #[serde(skip)]
    pub(crate) release: Option<String>,
}

impl AllFigures {
    pub(crate) fn to_value(&self) -> Value {
        serde_json::to_value(self).expect("figures are numbers under string keys")
    }
}

impl MatchFound {
    pub(crate) fn of(session: &Session) -> Option<Self> {
        let (lobby, welcome) = session.lobby().zip(session.welcome())?;
        Some(Self {
            seed: Some(lobby.seed),
            preset: Some(lobby.preset.to_string()),
            teams: Some(lobby.seats.len()),
            budget_kbit: Some(u64::from(welcome.budget) * 8 / 1000),
            release: Some(welcome.release.to_string()),
        })
    }
}

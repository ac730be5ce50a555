//! What a server counts and measures, for Prometheus.
//!
//! Every label's value is a word from this program, never one that a client chose.

pub(crate) mod exporter;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use myriad_host::admin::{Shortage, Vitals};
use myriad_host::{Measurement, Refused, Telemetry};
use myriad_protocol::control::Reason;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

/// In seconds, and densest below the 33 ms that a tick may take.
const TICK_BUCKETS: [f64; 14] = [
    0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.012, 0.016, 0.02, 0.025, 0.033, 0.05, 0.1, 0.25,
];
const PHASES: [&str; 5] = ["lobby", "countdown", "playing", "paused", "ended"];
// These refusals are not a `Reason`, since they are made before there is a common protocol.
pub(crate) const WRONG_VERSION: &str = "wrong_version";
pub(crate) const TOO_MANY: &str = "too_many_connections";
pub(crate) const TOO_MANY_FROM_ADDRESS: &str = "too_many_from_address";
pub(crate) const JOINING_TOO_FAST: &str = "joining_too_fast";

type Labels<const N: usize> = [(&'static str, String); N];
type Fraction = Gauge<f64, AtomicU64>;

/// A server's figures. Clones share them, and a scrape never waits for a tick.
#[derive(Clone, Debug, Default)]
pub struct Metrics(Arc<Instruments>);

#[derive(Debug)]
struct Instruments {
    registry: Registry,
    ticks: Histogram,
    systems: Family<Labels<1>, Fraction>,
    ships: Gauge,
    clients: Family<Labels<1>, Gauge>,
    speed: Fraction,
    shortage: Family<Labels<1>, Gauge>,
    spectator_kbit: Gauge,
    saves_failing: Gauge,
    disk_nearly_full: Gauge,
    disk_free_bytes: Gauge,
    phase: Family<Labels<1>, Gauge>,
    refusals: Family<Labels<2>, Counter>,
    sent_bytes: Counter,
    received_bytes: Counter,
    joins: Counter,
    matches: Counter,
    orders: Counter,
}

impl Metrics {
    pub(crate) fn count_traffic(&self, sent_bytes: u64, received_bytes: u64) {
        self.0.sent_bytes.inc_by(sent_bytes);
        self.0.received_bytes.inc_by(received_bytes);
    }

    /// For the host to record into.
    pub(crate) fn telemetry(&self) -> Telemetry {
        let metrics = self.clone();
        Telemetry::new(move |measurement| metrics.record(measurement))
    }

    fn record(&self, measurement: Measurement) {
        match measurement {
            Measurement::Tick(cost) => self.0.ticks.observe(cost.as_secs_f64()),
            Measurement::Systems([]) => self.0.systems.clear(),
            Measurement::Systems(means) => means.iter().for_each(|&(name, mean)| {
                self.0.systems.get_or_create(&[("system", name.into())]).set(mean.as_secs_f64());
            }),
            Measurement::Vitals(vitals) => self.set_vitals(vitals),
            Measurement::Joined => _ = self.0.joins.inc(),
            Measurement::MatchBegan => _ = self.0.matches.inc(),
            Measurement::OrderApplied => _ = self.0.orders.inc(),
            Measurement::Refused(what, reason) => self.refused(what, reason),
        }
    }

    pub(crate) fn refused(&self, what: Refused, reason: &str) {
        self.0.refusals.get_or_create(&refusal(what, reason)).inc();
    }

    fn set_vitals(&self, vitals: &Vitals) {
        self.0.ships.set(vitals.ships.into());
        self.0.speed.set(vitals.speed.into());
        self.0.saves_failing.set(vitals.disk.failure.is_some().into());
        self.0.disk_nearly_full.set(vitals.disk.is_nearly_full.into());
        if let Some(free) = vitals.disk.free_bytes {
            self.0.disk_free_bytes.set(free.try_into().unwrap_or(i64::MAX));
        }
        for (role, count) in [("player", vitals.players), ("spectator", vitals.spectators)] {
            self.0.clients.get_or_create(&[("role", role.into())]).set(count as i64);
        }
        for (name, lack) in [("cpu", Shortage::Cpu), ("upload", Shortage::Upload)] {
            let is_short = vitals.short_of == Some(lack);
            self.0.shortage.get_or_create(&[("of", name.into())]).set(is_short.into());
        }
        self.0.spectator_kbit.set(vitals.spectator_kbit.unwrap_or(0).into());
        for phase in PHASES {
            let is_present = phase == vitals.phase;
            self.0.phase.get_or_create(&[("phase", phase.into())]).set(is_present.into());
        }
    }

    /// Everything, in the OpenMetrics text format.
    pub(crate) fn render(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.0.registry).expect("a string takes all that is written to it");
        text
    }
}

impl Default for Instruments {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("myriad");
        let r = &mut registry;
        let build: Family<Labels<1>, Gauge> = new(r, "build_info", "The server's release");
        build.get_or_create(&[("version", myriad_protocol::release().to_string())]).set(1);
        let ticks = Histogram::new(TICK_BUCKETS);
        r.register("tick_seconds", "What a tick takes, snapshots included", ticks.clone());
        let figures = Self {
            ticks,
            systems: new(r, "system_seconds", "A system's mean time per tick in the last second"),
            ships: new(r, "ships", "Ships alive"),
            clients: new(r, "clients", "Clients connected"),
            speed: new(r, "speed", "Game time per real time"),
            shortage: new(r, "shortage", "1 for what the server is short of"),
            spectator_kbit: new(
                r,
                "spectator_kbit",
                "What a shortage holds each spectator to, or 0",
            ),
            saves_failing: new(r, "saves_failing", "1 while a crash would lose something"),
            disk_nearly_full: new(
                r,
                "disk_nearly_full",
                "1 while the data folder's disk is nearly full",
            ),
            disk_free_bytes: new(
                r,
                "disk_free_bytes",
                "Room left on the data folder's disk, if the server saves",
            ),
            phase: new(r, "phase", "1 for the phase that the match is in"),
            refusals: new(r, "refusals", "Joins, orders and requests refused"),
            sent_bytes: new(r, "sent_bytes", "UDP payload sent to clients"),
            received_bytes: new(r, "received_bytes", "UDP payload received from clients"),
            joins: new(r, "joins", "Joins admitted, reconnections included"),
            matches: new(r, "matches", "Matches begun"),
            orders: new(r, "orders", "Orders applied"),
            registry,
        };
        // A counter that first appears at 1 shows no increase, so an alert would miss it.
        use Reason::{BadProof, Banned, Full, Malformed, SecretNeeded, WrongSecret};
        let usual = [SecretNeeded, WrongSecret, BadProof, Full, Banned, Malformed];
        let early = [WRONG_VERSION, TOO_MANY, TOO_MANY_FROM_ADDRESS, JOINING_TOO_FAST];
        for reason in usual.map(Reason::code).into_iter().chain(early) {
            figures.refusals.get_or_create_owned(&refusal(Refused::Join, reason));
        }
        figures
    }
}

fn new<M>(registry: &mut Registry, name: &str, help: &str) -> M
where
    M: prometheus_client::registry::Metric + Clone + Default,
{
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

fn refusal(what: Refused, reason: &str) -> Labels<2> {
    let what = match what {
        Refused::Join => "join",
        Refused::Order => "order",
        Refused::Request => "request",
    };
    [("of", what.into()), ("reason", reason.into())]
}

//! The report in words, which the terminal's summary and the HTML page share.

use std::fmt;

use myriad_session::Way;

use super::{Check, Limit, MaxSearch, Report};
use crate::Spread;
use crate::figures::BotFigures;

/// The bots of one kind: a title, their counts in words, and the distributions that have samples.
pub(super) struct Section {
    pub(super) title: String,
    pub(super) counts: Vec<String>,
    pub(super) rows: Vec<(&'static str, [String; 5])>,
}

pub(super) const COLUMNS: [&str; 5] = ["mean", "p50", "p99", "max", "samples"];

impl Report {
    /// What was tested, and on what.
    pub(super) fn setting(&self) -> Vec<String> {
        let Self { game, plan, hardware, versions, figures, .. } = self;
        let mut lines = Vec::new();
        let server = if self.local { "a server in this process" } else { &self.target };
        lines.push(match (&game.preset, game.teams, game.seed) {
            (Some(preset), Some(teams), Some(seed)) => {
                format!("{preset}, {teams} teams, seed {seed}, on {server}")
            }
            _ => format!("no match found on {server}"),
        });
        if plan.faults != Default::default() {
            let crate::Faults { latency, jitter, loss } = plan.faults;
            let loss = number(Some(loss * 100.0));
            lines.push(format!("link: {latency:?} round trip, {jitter:?} jitter, {loss}% loss"));
        }
        lines.push(format!(
            "measured for {:.1} s by a {} build of {} on {} cores of {}",
            figures.measured_s,
            versions.build,
            versions.loadtest,
            hardware.cores.unwrap_or(1),
            hardware.cpu.as_deref().unwrap_or(hardware.arch),
        ));
        lines
    }

    pub(super) fn sections(&self) -> Vec<Section> {
        let Self { plan, figures, .. } = self;
        let bots = |count: u16, noun| counted(count.into(), noun);
        let healthy = [bots(plan.players, "player"), bots(plan.spectators, "spectator")];
        let slow = format!("{} at {} kbit/s", bots(plan.slow, "spectator"), plan.slow_kbit);
        let stalled = format!("{} that stopped reading", bots(plan.stalled, "spectator"));
        let mut sections = vec![figures.healthy.section(healthy.join(" and "))];
        let light = [bots(plan.light_players, "light player"), bots(plan.light, "light spectator")];
        let has_light = plan.light + plan.light_players > 0;
        sections.extend(has_light.then(|| figures.light.section(light.join(" and "))));
        sections.extend((plan.slow > 0).then(|| figures.slow.section(slow)));
        sections.extend((plan.stalled > 0).then(|| figures.stalled.section(stalled)));

        let facts = [
            ("server_speed", figures.server_speed),
            ("stood_still_s", Some(figures.stood_still_s).filter(|&seconds| seconds > 0.0)),
            ("ships_min", figures.ships_min.map(f64::from)),
            ("server_cores", figures.server_cores),
            ("generator_cores", figures.generator_cores),
        ];
        let known = facts.into_iter().filter(|(_, value)| value.is_some());
        let facts: Vec<_> =
            known.map(|(name, value)| format!("{name} {}", number(value))).collect();
        sections.extend((!facts.is_empty()).then(|| Section {
            title: "Server and generator".into(),
            counts: vec![facts.join(", ")],
            rows: rows([
                ("server_tick_ms", figures.server_tick_ms),
                ("generator_lag_ms", figures.generator_lag_ms),
            ]),
        }));
        sections
    }
}

impl BotFigures {
    fn section(&self, title: String) -> Section {
        let c = &self.counts;
        let mut counts = vec![
            format!(
                "{} connected, {} dropped, {} churned, {} reconnected, {} resynchronised",
                c.connected, c.unexpected_drops, c.churned, c.reconnects, c.resyncs
            ),
            format!(
                "{} verified, {} mismatched, {}",
                counted(c.checksums_verified, "checksum"),
                c.checksum_mismatches,
                counted(c.decode_errors, "decode error")
            ),
        ];
        let joins = |way| c.joins_by_way.get(&way).copied().unwrap_or_default();
        let [direct, relayed, tunnelled] = [Way::Direct, Way::Relayed, Way::WebSocket].map(joins);
        if relayed + tunnelled > 0 {
            counts.push(format!(
                "joins: {direct} direct, {relayed} relayed, {tunnelled} by WebSocket"
            ));
        }
        if c.orders_sent > 0 {
            let sent = counted(c.orders_sent, "order");
            let (applied, refused, lost) =
                (c.orders_applied, c.orders_refused, c.orders_unanswered);
            counts.push(format!("{sent}: {applied} applied, {refused} refused, {lost} unanswered"));
        }
        if c.orders_skipped > 0 {
            counts.push(format!("{} skipped", counted(c.orders_skipped, "order")));
        }
        if c.seats_not_returned > 0 {
            let seats = counted(c.seats_not_returned, "seat");
            counts.push(format!("{seats} could not be handed back; `admin next` frees the server"));
        }
        if c.joins_never_sampled > 0 {
            let joins = counted(c.joins_never_sampled, "join");
            counts.push(format!("{joins} never got a sample of every occupied zone"));
        }
        let rows = rows([
            ("join_ms", self.join_ms),
            ("join_sampled_ms", self.join_sampled_ms),
            ("rejoin_ms", self.rejoin_ms),
            ("order_ack_ms", self.order_ack_ms),
            ("snapshot_age_ms", self.snapshot_age_ms),
            ("snapshot_gap_ms", self.snapshot_gap_ms),
            ("kbit_per_client", self.kbit_per_client),
            ("wire_kbit_per_client", self.wire_kbit_per_client),
            ("budget_share", self.budget_share),
            ("ships_followed", self.ships_followed),
        ]);
        Section { title, counts, rows }
    }
}

fn rows<const N: usize>(all: [(&'static str, Spread); N]) -> Vec<(&'static str, [String; 5])> {
    let cells = |d: Spread| [d.mean, d.p50, d.p99, d.max, Some(d.count as f64)].map(number);
    all.into_iter().filter(|(_, d)| d.count > 0).map(|(name, d)| (name, cells(d))).collect()
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setting().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        for Section { title, counts, rows } in self.sections() {
            writeln!(f, "\n{title}")?;
            counts.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
            let heading = (!rows.is_empty()).then(|| ("", COLUMNS.map(String::from)));
            for (name, cells) in heading.into_iter().chain(rows) {
                writeln!(f, "  {name:20}{}", cells.map(|cell| format!("{cell:>10}")).concat())?;
            }
        }
        writeln!(f)?;
        self.requirements.iter().try_for_each(|check| writeln!(f, "{check}"))?;
        self.find_max.iter().try_for_each(|search| writeln!(f, "{search}"))?;
        write!(f, "verdict: {}", self.verdict)?;
        self.reasons.iter().try_for_each(|reason| write!(f, "\n  {reason}"))
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.value, self.met) {
            (None, _) => write!(f, "no samples for {}", self.require),
            (Some(value), true) => write!(f, "met {} with {value}", self.require),
            (Some(value), false) => write!(f, "missed {} with {value}", self.require),
        }
    }
}

impl fmt::Display for MaxSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = counted(self.spectators.into(), "spectator");
        match self.limited_by {
            _ if self.spectators == 0 => write!(f, "maximum: no trial passed"),
            Limit::Server => write!(f, "maximum: {most}"),
            Limit::Ceiling => write!(f, "maximum: at least {most}, the most that were to be tried"),
            _ => write!(f, "maximum: at least {most}; the search could go no further"),
        }
    }
}

pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// To three significant digits or a whole number, whichever is finer.
pub(super) fn number(value: Option<f64>) -> String {
    let Some(value) = value else { return "-".into() };
    let decimals = [100.0, 10.0, 1.0].into_iter().filter(|&limit| value < limit).count();
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

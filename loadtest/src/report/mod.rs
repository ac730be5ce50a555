//! The outcome of a load test. Serialised, it is the JSON report.

mod html;
mod load;
mod plot;
mod text;
mod verdict;

use std::time::{Duration, SystemTime};

use serde::Serialize;
pub(crate) use verdict::Limit;
pub use verdict::Verdict;

use crate::figures::{AllFigures, MatchFound, Second};
use crate::machine::{Builds, Hardware};
use crate::samples::rounded;
use crate::tally::Tally;
use crate::war_clock::WarPace;
use crate::{Plan, TestedServer};

/// Everything that a test found. `Display` gives a summary for a terminal.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub verdict: Verdict,
    /// Why the verdict is not a pass, a sentence for each cause.
    pub reasons: Vec<String>,
    requirements: Vec<Check>,
    #[serde(flatten)]
    figures: AllFigures,
    find_max: Option<MaxSearch>,
    interrupted: bool,
    /// The server's address, without the invite's secret.
    target: String,
    local: bool,
    #[serde(flatten)]
    game: MatchFound,
    pub plan: Plan,
    finished: String,
    versions: Builds,
    hardware: Hardware,
    timeline: Vec<Second>,
    #[serde(skip)]
    pub(crate) limit: Limit,
}

#[derive(Clone, Debug, Serialize)]
struct Check {
    require: String,
    value: Option<f64>,
    met: bool,
}

/// How a test went, as its conductor saw it.
#[derive(Default)]
pub(crate) struct RunLog {
    /// The measurement ran its whole length.
    pub(crate) completed: bool,
    pub(crate) interrupted: bool,
    pub(crate) never_settled: u32,
    pub(crate) measured: Duration,
    pub(crate) pace: WarPace,
    pub(crate) process_cpu: Duration,
    pub(crate) timeline: Vec<Second>,
}

/// What `find_max` found.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct MaxSearch {
    pub(crate) spectators: u16,
    pub(crate) limited_by: Limit,
    pub(crate) trials: Vec<Trial>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Trial {
    spectators: u16,
    verdict: Verdict,
    reasons: Vec<String>,
    requirements: Vec<Check>,
}

impl Report {
    pub(crate) fn new(plan: &Plan, target: &TestedServer, tally: &Tally, course: RunLog) -> Self {
        let figures = AllFigures::new(tally, &course, target.in_process);
        let verdict::Judgement { limit, reasons, checks } =
            verdict::judge(plan, &figures, tally, &course);
        let game = tally.game.clone().unwrap_or_default();
        Self {
            verdict: limit.verdict(),
            reasons,
            requirements: checks,
            figures,
            find_max: None,
            interrupted: course.interrupted,
            target: target.invite.address(),
            local: target.in_process,
            versions: Builds::with_server(game.release.clone()),
            game,
            plan: plan.clone(),
            finished: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            hardware: Hardware::detect(),
            timeline: course.timeline,
            limit,
        }
    }

    /// This trial's report as that of a whole search, which ended for these `reasons`.
    pub(crate) fn concluding(self, search: MaxSearch, reasons: Vec<String>) -> Self {
        let (verdict, reasons) = match search.limited_by {
            Limit::Ceiling | Limit::Server if search.spectators > 0 => (Verdict::Pass, Vec::new()),
            limit => (limit.verdict(), reasons),
        };
        let interrupted = search.limited_by == Limit::Interrupt;
        Self { verdict, reasons, interrupted, find_max: Some(search), ..self }
    }
}

impl AllFigures {
    fn new(tally: &Tally, course: &RunLog, in_process: bool) -> Self {
        let loads = || tally.generator_loads.iter().copied();
        let generator_cores = loads().reduce(|a, b| a + b);
        let process_cores = course.process_cpu.div_duration_f64(course.measured);
        let server_cores = generator_cores.map(|bots| (process_cores - bots).max(0.0));
        Self {
            healthy: tally.healthy.summary(),
            ships_min: tally.server.ships_min,
            server_speed: course.pace.speed.map(rounded),
            stood_still_s: rounded(course.pace.stood_still.as_secs_f64()),
            server_tick_ms: tally.server.tick_ms.summary(),
            server_cores: server_cores.filter(|_| in_process).map(rounded),
            generator_cores: generator_cores.map(rounded),
            generator_busy: loads().reduce(f64::max).map(rounded),
            generator_lag_ms: tally.generator_lag_ms.summary(),
            measured_s: rounded(course.measured.as_secs_f64()),
            light: tally.light.summary(),
            slow: tally.slow.summary(),
            stalled: tally.stalled.summary(),
        }
    }
}

impl Trial {
    pub(crate) fn of(report: &Report) -> Self {
        Self {
            spectators: report.plan.spectators,
            verdict: report.verdict,
            reasons: report.reasons.clone(),
            requirements: report.requirements.clone(),
        }
    }
}

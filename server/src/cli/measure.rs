//! What the headless commands share for measuring and printing.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::num::NonZero;
use std::time::Duration;

use hdrhistogram::Histogram;
use myriad_lockstep::Referee;
use myriad_platform::machine;
use myriad_protocol::control::{Name, Text};
use myriad_protocol::{Ending, Horde, ModText, Queen, Survival, TeamId};
use myriad_sim::Simulation;
use serde::Serialize;

/// Durations, kept to three significant figures.
pub(super) struct Durations(Histogram<u64>);

/// In milliseconds.
#[derive(Serialize)]
pub(super) struct Percentiles {
    pub mean: f64,
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

impl Durations {
    pub(super) fn new() -> Self {
        Self(Histogram::new(3).expect("three figures are within the supported five"))
    }

    pub(super) fn record(&mut self, duration: Duration) {
        self.0.record(duration.as_nanos() as u64).expect("the histogram resizes itself");
    }

    pub(super) fn distribution(&self) -> Percentiles {
        let millis = |nanos: f64| (nanos / 100.0).round() / 1e4;
        let at = |quantile| millis(self.0.value_at_quantile(quantile) as f64);
        Percentiles { mean: millis(self.0.mean()), p50: at(0.5), p99: at(0.99), max: at(1.0) }
    }
}

pub(super) fn threads_or_all(asked: Option<NonZero<u8>>) -> usize {
    asked.map_or_else(machine::cores, |threads| threads.get().into())
}

/// How the defenders of an onslaught did.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Holdout {
    pub score: u32,
    waves: u32,
    kills: u32,
    nests_taken: u32,
    pub queen_slain_at_seconds: Option<f32>,
}

impl Holdout {
    pub(super) fn of(simulation: &Simulation) -> Option<Self> {
        let survival @ Survival { waves, kills, .. } = simulation.strategic().survival?;
        let horde = simulation.tables().get::<Horde>(simulation.chart());
        let queen_slain_at_seconds = match horde.as_ref().and_then(|horde| horde.queen) {
            Some(Queen::Slain { at }) => Some(at.seconds()),
            _ => None,
        };
        let nests_taken = horde.map_or(0, |horde| horde.fallen_nests);
        Some(Self { score: survival.score(), waves, kills, nests_taken, queen_slain_at_seconds })
    }
}

impl Display for Holdout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "score {}, waves outlasted {}, kills {}", self.score, self.waves, self.kills)?;
        self.queen_slain_at_seconds.map_or(Ok(()), |_| write!(f, ", queen slain"))
    }
}

/// What has gone wrong in a match that went on all the same.
#[derive(Serialize)]
pub(super) struct Mishaps {
    pub forfeits: Vec<Forfeit>,
    pub failed_mods: Vec<FailedMod>,
}

#[derive(Serialize)]
pub(super) struct Forfeit {
    pub team: TeamId,
    pub at_seconds: f32,
    pub reason: Text,
}

#[derive(Serialize)]
pub(super) struct FailedMod {
    title: Name,
    at_seconds: f32,
    reason: ModText,
}

impl Mishaps {
    pub(super) fn of(referee: &Referee) -> Self {
        let forfeits = referee.forfeits().iter().map(|it| Forfeit {
            team: it.team,
            at_seconds: it.at.seconds(),
            reason: it.reason.clone(),
        });
        let failed_mods = referee.simulation().mod_boards().into_iter().filter_map(|board| {
            let (at, reason) = board.failure?;
            Some(FailedMod { title: board.title, at_seconds: at.seconds(), reason })
        });
        Self { forfeits: forfeits.collect(), failed_mods: failed_mods.collect() }
    }

    /// A sentence for each. `seats` names who plays each team.
    pub(super) fn lines(&self, seats: &[String]) -> Vec<String> {
        let forfeits = self.forfeits.iter().map(|Forfeit { team, reason, .. }| {
            format!("{} forfeited: {reason}", seats[team.index()])
        });
        let mods = self.failed_mods.iter().map(|FailedMod { title, reason, .. }| {
            format!("the mod {title} was switched off: {reason}")
        });
        forfeits.chain(mods).collect()
    }
}

pub(super) fn in_words(ending: Ending) -> &'static str {
    match ending {
        Ending::Conquest => "conquest",
        Ending::Surrender => "surrender",
        Ending::Domination => "domination",
        Ending::Clock => "the clock",
        Ending::Overrun => "overrun",
        Ending::Mod => "a mod's rule",
    }
}

/// Prints a result, as JSON or as text.
pub(super) fn print(report: &(impl Serialize + Display), as_json: bool) -> io::Result<()> {
    if as_json {
        print_line(serde_json::to_string_pretty(report)?)
    } else {
        print_text(report.to_string())
    }
}

pub(super) fn print_line(line: String) -> io::Result<()> {
    print_text(line + "\n")
}

/// A reader that has stopped listening is no error.
fn print_text(text: String) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

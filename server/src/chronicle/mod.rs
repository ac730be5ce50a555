//! Keeps a match's [`History`]: it samples the graphs, and notes the events.
//!
//! It only reads the simulation, so it is no part of the state that is hashed.

mod bookmark;
mod gauges;
mod news;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use myriad_protocol::history::{Event, History, Sample};
use myriad_protocol::{Chart, DecodeError, Tick, Ticks};
use myriad_sim::Simulation;

pub(crate) use self::bookmark::{Bookmark, Scope};
use self::news::Reporter;

/// The time between samples. Older ones are thinned to twice that, then four times, and so on.
const INTERVAL: Ticks = Ticks(2 * Ticks::SECOND.0);
/// About a sample for every three points of a graph's width.
const MOST_SAMPLES: usize = 256;
/// With many teams there are fewer samples, so that the whole history stays under 100 kB.
const MOST_VALUES: usize = 32_768;

pub(crate) struct Chronicle {
    chart: Arc<Chart>,
    history: History,
    reporter: Reporter,
    /// How many events there have been, the forgotten ones included.
    events_noted: usize,
    /// When the match ended. Nothing is added after that, and nothing is secret.
    ended: Option<Tick>,
}

impl Chronicle {
    pub(crate) fn new(simulation: &Simulation) -> Self {
        Self::continuing(History::new(gauges::read(simulation).graphs), simulation)
    }

    /// Carries on from [`Self::to_bytes`]. Graphs that another release drew differently start again.
    pub(crate) fn restore(bytes: &[u8], simulation: &Simulation) -> Result<Self, DecodeError> {
        let saved = History::from_frames(simulation.chart(), bytes)?;
        let mut fresh = History::new(gauges::read(simulation).graphs);
        if saved.graphs() == fresh.graphs() {
            return Ok(Self::continuing(saved, simulation));
        }
        saved.events().iter().for_each(|&event| fresh.add_event(event));
        Ok(Self::continuing(fresh, simulation))
    }

    /// The frames that a spectator who joined now would be sent.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_all(&mut Bookmark::default(), Tick::NEVER, &mut bytes);
        bytes
    }

    /// Call it at each snapshot.
    pub(crate) fn observe(&mut self, simulation: &Simulation) {
        if self.ended.is_some() {
            return;
        }
        let (now, state) = (simulation.tick(), simulation.strategic());
        let events = self.reporter.review(now, &self.chart, &state);
        events.into_iter().for_each(|event| self.note(event));
        self.ended = state.standing.outcome.as_ref().map(|outcome| outcome.at);
        let due = self.ended.unwrap_or(Tick(now.0 - now.0 % INTERVAL.0));
        if self.history.samples().last().is_none_or(|last| last.tick < due) {
            self.add_sample(Sample { tick: due, values: gauges::read(simulation).values });
        }
    }

    fn continuing(history: History, simulation: &Simulation) -> Self {
        let (chart, events_noted) = (simulation.chart().clone(), history.events().len());
        let reporter = Reporter::new(&chart, &simulation.strategic(), &history);
        let mut chronicle = Self { chart, history, reporter, events_noted, ended: None };
        chronicle.observe(simulation);
        chronicle
    }

    fn note(&mut self, event: Event) {
        self.history.add_event(event);
        self.events_noted += 1;
    }

    fn add_sample(&mut self, sample: Sample) {
        let room = (MOST_VALUES / sample.values.len().max(1)).clamp(2, MOST_SAMPLES);
        let period = self.history.period().max(INTERVAL);
        let is_full = self.history.samples().len() >= room;
        self.history.add_sample(Ticks(period.0 << u32::from(is_full)), sample);
    }
}

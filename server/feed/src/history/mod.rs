//! Keeps a match's [`History`]: it samples the graphs, and notes the events.
//!
//! It is no part of the state that is hashed.

mod bookmark;
mod gauges;
mod news;
#[cfg(test)]
mod tests;

use myriad_protocol::history::{Event, History, Sample};
use myriad_protocol::{DecodeError, Strategic, Tick, Ticks};

pub(crate) use self::bookmark::{Bookmark, Scope};
use self::news::Reporter;
use crate::MatchInfo;

/// The time between samples. Older ones are thinned to twice that, then four times, and so on.
const INTERVAL: Ticks = Ticks(2 * Ticks::SECOND.0);
/// About a sample for every three points of a graph's width.
const MOST_SAMPLES: usize = 256;
/// With many teams there are fewer samples, so that the whole history stays under 100 kB.
const MOST_VALUES: usize = 32_768;

pub struct HistoryLog {
    info: MatchInfo,
    history: History,
    reporter: Reporter,
    /// How many events there have been, the forgotten ones included.
    events_noted: usize,
    /// When the match ended. Nothing is added after that, and nothing is secret.
    ended: Option<Tick>,
    /// For a copy of another's history, how often that has begun anew. Readers then do too.
    restarts: Option<u32>,
}

impl HistoryLog {
    pub fn new(info: MatchInfo, now: Tick, state: &Strategic) -> Self {
        Self::continuing(History::new(gauges::read(&info, state).graphs), info, now, state)
    }

    /// Carries on from [`Self::to_bytes`]. Graphs that another release drew differently start again.
    pub fn restore(
        bytes: &[u8],
        info: MatchInfo,
        now: Tick,
        state: &Strategic,
    ) -> Result<Self, DecodeError> {
        Ok(Self::resume(History::from_frames(&info.chart, bytes)?, info, now, state))
    }

    /// The same from a replica's history.
    pub fn resume(saved: History, info: MatchInfo, now: Tick, state: &Strategic) -> Self {
        let mut fresh = History::new(gauges::read(&info, state).graphs);
        if saved.graphs() == fresh.graphs() {
            return Self::continuing(saved, info, now, state);
        }
        saved.events().iter().for_each(|&event| fresh.add_event(event));
        Self::continuing(fresh, info, now, state)
    }

    /// The frames that a spectator who joined now would be sent.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_all(&mut Bookmark::default(), Tick::NEVER, &mut bytes);
        bytes
    }

    /// From now on it observes nothing, and tells what `source` does.
    pub fn mirror(&mut self, source: &History) {
        let latest =
            |it: &History| (it.samples().last().map(|it| it.tick), it.events().back().copied());
        let (sampled, noted) = latest(&self.history);
        let new = source.events().iter().rev().take_while(|&&it| Some(it) != noted).count();
        let goes_on = self.restarts.is_some()
            && source.graphs() == self.history.graphs()
            && latest(source).0 >= sampled
            && (noted.is_none() || new < source.events().len());
        if !goes_on {
            (self.restarts, self.events_noted) =
                (Some(self.restarts.map_or(0, |it| it.wrapping_add(1))), 0);
        } else if latest(source) == (sampled, noted) {
            return;
        }
        self.events_noted += if goes_on { new } else { source.events().len() };
        self.history = source.clone();
    }

    /// Call it at each snapshot.
    pub fn observe(&mut self, now: Tick, state: &Strategic) {
        if self.ended.is_some() || self.restarts.is_some() {
            return;
        }
        let events = self.reporter.review(now, &self.info.chart, state);
        events.into_iter().for_each(|event| self.note(event));
        self.ended = state.standing.outcome.as_ref().map(|outcome| outcome.at);
        let due = self.ended.unwrap_or(Tick(now.0 - now.0 % INTERVAL.0));
        if self.history.samples().last().is_none_or(|last| last.tick < due) {
            self.add_sample(Sample { tick: due, values: gauges::read(&self.info, state).values });
        }
    }

    fn continuing(history: History, info: MatchInfo, now: Tick, state: &Strategic) -> Self {
        let (reporter, events_noted) =
            (Reporter::new(&info.chart, state, &history), history.events().len());
        let mut history_log =
            Self { info, history, reporter, events_noted, ended: None, restarts: None };
        history_log.observe(now, state);
        history_log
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

//! Keeps track of how promptly the server's snapshots and reports arrive.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use myriad_session::Event;

/// Three seconds' worth.
const AGES_KEPT: usize = 30;

pub(crate) struct Latency {
    pub(crate) last_snapshot: Instant,
    pub(crate) last_status: Instant,
    ages: VecDeque<Duration>,
}

impl Default for Latency {
    fn default() -> Self {
        Self { last_snapshot: Instant::now(), last_status: Instant::now(), ages: VecDeque::new() }
    }
}

impl Latency {
    pub(super) fn note(&mut self, event: &Event) {
        match *event {
            Event::Status => self.last_status = Instant::now(),
            Event::Snapshot { age, .. } => {
                self.last_snapshot = Instant::now();
                self.ages.truncate(AGES_KEPT - 1);
                age.into_iter().for_each(|age| self.ages.push_front(age));
            }
            _ => {}
        }
    }

    /// What the latest quarter of recent snapshots exceed. One lost packet does not reach that far.
    pub(crate) fn snapshot_age(&self) -> Duration {
        let mut ages = Vec::from(self.ages.clone());
        ages.sort_unstable();
        ages.get(ages.len() * 3 / 4).copied().unwrap_or_default()
    }
}

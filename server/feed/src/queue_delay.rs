//! The delay that lasts on a viewer's link whatever the feed does, such as that of a download beside it.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

/// A longer delay is a stall. The limit also bounds what a client that feigns one makes the server hold.
pub(crate) const LONGEST_DELAY: Duration = Duration::from_secs(1);
/// A shorter wait is one snapshot on its way, which a thin link always has.
const QUEUED: RangeInclusive<Duration> = Duration::from_millis(150)..=LONGEST_DELAY;
/// The feed drains a queue of its own sooner than this. Giving way to one that outlasts it would only
/// starve the viewer.
const MEMORY: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct QueueDelay {
    /// When each unreported snapshot was made, and where it begins in the stream.
    unreported: VecDeque<(Duration, u64)>,
    /// At each recent snapshot, how long the oldest unreported one had waited.
    waits: VecDeque<(Duration, Duration)>,
}

impl QueueDelay {
    /// Call it before each snapshot, with the stream's bytes so far.
    pub(crate) fn lasting(&mut self, now: Duration, sent: u64, applied: u64) -> Duration {
        self.unreported.pop_back_if(|(_, start)| *start == sent);
        self.unreported.push_back((now, sent));
        while self.unreported.get(1).is_some_and(|&(_, start)| start <= applied) {
            self.unreported.pop_front();
        }
        let wait = now.saturating_sub(self.unreported[0].0);
        self.waits.push_back((now, if QUEUED.contains(&wait) { wait } else { Duration::ZERO }));
        while self.waits.pop_front_if(|(then, _)| now.saturating_sub(*then) > MEMORY).is_some() {}
        self.waits.iter().map(|&(_, wait)| wait).min().unwrap_or_default()
    }
}

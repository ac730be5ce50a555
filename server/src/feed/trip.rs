//! The round trip that a viewer's link takes at best, with the queues that other programs keep on it.

use std::collections::VecDeque;
use std::time::Duration;

/// A client could inflate its round trip, and with it what the server holds for it.
const LONGEST: Duration = Duration::from_secs(1);
/// The feed drains a queue of its own sooner than this. One that outlasts it is somebody else's, and
/// giving way to it would starve the viewer.
const MEMORY: Duration = Duration::from_secs(3);

pub(super) struct Trip {
    /// The least that the connection has ever seen.
    empty: Duration,
    /// When each unreported snapshot was made, and where it begins in the stream.
    unreported: VecDeque<(Duration, u64)>,
    /// At each recent snapshot, how long the oldest unreported one had waited.
    waits: VecDeque<(Duration, Duration)>,
}

impl Trip {
    pub(super) fn new() -> Self {
        // Until the first report, assume a long way.
        let empty = Duration::from_millis(200);
        Self { empty, unreported: VecDeque::new(), waits: VecDeque::new() }
    }

    pub(super) fn hear(&mut self, min_rtt: Duration) {
        self.empty = min_rtt.min(LONGEST);
    }

    /// Call it before each snapshot, with the stream's bytes so far.
    pub(super) fn measure(&mut self, now: Duration, sent: u64, applied: u64) -> Duration {
        self.unreported.pop_back_if(|(_, start)| *start == sent);
        self.unreported.push_back((now, sent));
        while self.unreported.get(1).is_some_and(|&(_, start)| start <= applied) {
            self.unreported.pop_front();
        }
        let wait = now.saturating_sub(self.unreported[0].0);
        // A longer wait is a stall or a collapse, which nobody should get used to.
        self.waits.push_back((now, if wait > LONGEST { Duration::ZERO } else { wait }));
        while self.waits.pop_front_if(|(then, _)| now.saturating_sub(*then) > MEMORY).is_some() {}
        self.waits.iter().map(|&(_, wait)| wait).min().unwrap_or_default().max(self.empty)
    }
}

//! When each tick is due.

use std::time::Duration;

use myriad_protocol::TICKS_PER_SECOND;
use myriad_protocol::control::ServerTime;

/// A delay up to this long is made up. Anything longer is written off: the game slows down for
/// everybody, in place of racing to catch up and falling further behind.
const MAX_LAG: Duration = Duration::from_millis(100);

pub(crate) struct TickPace {
    period: Duration,
    /// Ticks are counted from here, so that rounding never adds up.
    origin: ServerTime,
    ticks: u32,
}

impl TickPace {
    pub(crate) fn new(speed: f32, now: ServerTime) -> Self {
        let period = (Duration::from_secs(1) / TICKS_PER_SECOND).div_f32(speed);
        Self { period, origin: now, ticks: 0 }
    }

    pub(crate) fn due(&self) -> ServerTime {
        self.origin + self.period * self.ticks
    }

    /// The tick that was due has been done, and it is now `now`.
    pub(crate) fn ticked(&mut self, now: ServerTime) {
        self.ticks = self.ticks.wrapping_add(1);
        if now.since(self.due()) > MAX_LAG {
            (self.origin, self.ticks) = (now, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times, in milliseconds, at which ticks start when each takes `cost(index)`.
    fn starts(ticks: usize, cost: impl Fn(usize) -> u64) -> Vec<u64> {
        let (mut pace, mut now) = (TickPace::new(1.0, ServerTime(0)), ServerTime(0));
        let run = |index| {
            let start = now.max(pace.due());
            now = start + Duration::from_millis(cost(index));
            pace.ticked(now);
            (start.0 + 500) / 1000
        };
        (0..ticks).map(run).collect()
    }

    #[test]
    fn an_hour_has_exactly_its_ticks() {
        assert_eq!(starts(30 * 3600 + 1, |_| 5).last(), Some(&3_600_000));
    }

    #[test]
    fn a_hiccup_is_made_up() {
        assert_eq!(starts(5, |index| if index == 0 { 90 } else { 1 }), [0, 90, 91, 100, 133]);
    }

    #[test]
    fn a_long_stall_is_written_off() {
        assert_eq!(starts(4, |index| if index == 0 { 5000 } else { 1 }), [0, 5000, 5033, 5067]);
    }
}

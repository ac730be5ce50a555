//! Rate limits.

use std::time::Duration;

use myriad_protocol::control::ServerTime;

/// Allows a burst, and then one action per interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    interval: Duration,
    burst: u32,
    /// When everything spent so far will have been earned back.
    repaid_at: ServerTime,
}

impl Allowance {
    pub(crate) const fn new(interval: Duration, burst: u32) -> Self {
        Self { interval, burst, repaid_at: ServerTime(0) }
    }

    /// Spends one action, if there is one to spend.
    pub(crate) fn spend(&mut self, now: ServerTime) -> bool {
        let repaid_at = self.repaid_at.max(now) + self.interval;
        let allowed = repaid_at.since(now) <= self.interval * self.burst;
        if allowed {
            self.repaid_at = repaid_at;
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_the_steady_rate_and_is_never_saved_up_twice() {
        let mut allowance = Allowance::new(Duration::from_secs(1), 3);
        let mut allowed_at = |second: u64| {
            (0..9).filter(|_| allowance.spend(ServerTime(second * 1_000_000))).count()
        };
        assert_eq!([0, 1, 1, 3, 100].map(&mut allowed_at), [3, 1, 0, 2, 3]);
    }
}

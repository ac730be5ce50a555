//! Rate limits.

use std::time::Duration;

use myriad_protocol::control::ServerTime;

/// Allows a burst, and then one action per interval.
#[derive(Clone, Copy, Debug)]
pub struct RateLimit {
    interval: Duration,
    burst: u32,
    /// When everything spent so far will have been earned back.
    repaid_at: ServerTime,
}

impl RateLimit {
    /// A player's. Good play is a dozen orders a minute, but a reconnection may bring a backlog.
    pub const ORDERS: Self = Self::new(Duration::from_millis(100), 40);
    /// A person's chat, map pings and changes of name.
    pub const TALK: Self = Self::new(Duration::from_secs(1), 5);

    /// Spectators come and go at no cost, so they share this one as well.
    pub const SPECTATORS_TALK: Self = Self::new(Duration::from_millis(500), 10);
    /// A person's requests of any kind.
    pub const REQUESTS: Self = Self::new(Duration::from_millis(100), 40);

    pub const fn new(interval: Duration, burst: u32) -> Self {
        Self { interval, burst, repaid_at: ServerTime(0) }
    }

    /// Spends one action, if there is one to spend.
    pub fn spend(&mut self, now: ServerTime) -> bool {
        let mut after = *self;
        let allowed = after.borrow(1, now).is_zero();
        if allowed {
            *self = after;
        }
        allowed
    }

    /// Spends `actions` whether or not they are there, and gives the time until they have been.
    pub fn borrow(&mut self, actions: u32, now: ServerTime) -> Duration {
        self.repaid_at = self.repaid_at.max(now) + self.interval * actions;
        self.repaid_at.since(now).saturating_sub(self.interval * self.burst)
    }

    /// Takes on what `other` has spent, if that is more.
    pub(crate) fn inherit(&mut self, other: Self) {
        self.repaid_at = self.repaid_at.max(other.repaid_at);
    }

    /// Whether it is as good as new.
    pub fn is_repaid(&self, now: ServerTime) -> bool {
        self.repaid_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_the_steady_rate_and_is_never_saved_up_twice() {
        let mut rate_limit = RateLimit::new(Duration::from_secs(1), 3);
        let mut allowed_at = |second: u64| {
            (0..9).filter(|_| rate_limit.spend(ServerTime(second * 1_000_000))).count()
        };
        assert_eq!([0, 1, 1, 3, 100].map(&mut allowed_at), [3, 1, 0, 2, 3]);
    }

    #[test]
    fn what_is_borrowed_beyond_the_burst_is_waited_for() {
        let mut rate_limit = RateLimit::new(Duration::from_secs(1), 3);
        let waits = [2, 5].map(|actions| rate_limit.borrow(actions, ServerTime(0)).as_secs());
        assert_eq!(waits, [0, 4]);
    }
}

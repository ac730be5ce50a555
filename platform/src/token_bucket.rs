//! Limits a flow of bytes or of requests, and allows a burst.

use std::time::{Duration, Instant};

/// `burst` at once, which is earned back over `period`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub period: Duration,
}

impl Rate {
    /// Of bytes, with a second's worth at once.
    pub const fn kbit(kbit_per_second: u32) -> Self {
        Self { burst: kbit_per_second.saturating_mul(1000 / 8), period: Duration::from_secs(1) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TokenBucket {
    rate: Rate,
    /// When everything spent so far will have been earned back.
    full_at: Instant,
}

impl TokenBucket {
    pub fn new(rate: Rate, now: Instant) -> Self {
        Self { rate, full_at: now }
    }

    /// Spends all of `amount`, or nothing.
    pub fn spend(&mut self, amount: usize, now: Instant) -> bool {
        let Rate { burst, period } = self.rate;
        let Some(cost) = (period * amount as u32).checked_div(burst) else { return false };
        let full_at = self.full_at.max(now) + cost;
        let has_enough = full_at <= now + period;
        if has_enough {
            self.full_at = full_at;
        }
        has_enough
    }

    /// Whether it is as good as new.
    pub fn is_full(&self, now: Instant) -> bool {
        self.full_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_gets_the_burst_and_then_the_rate() {
        let start = Instant::now();
        let mut bucket = TokenBucket::new(Rate::kbit(80), start);
        let mut passes = |&ms: &u64| bucket.spend(1000, start + Duration::from_millis(ms));
        assert_eq!([0; 100].into_iter().filter(&mut passes).count(), 10);
        assert_eq!((1..=3000).filter(&mut passes).count(), 30);
        assert!(!bucket.is_full(start + Duration::from_millis(3999)));
        assert!(bucket.is_full(start + Duration::from_secs(4)));
    }
}

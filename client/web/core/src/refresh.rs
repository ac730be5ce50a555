//! When the panels' figures and countdowns are looked at again.

use std::time::Duration;

use web_time::Instant;

pub(crate) const REFRESH: Duration = Duration::from_millis(200);
const HIDDEN_REFRESH: Duration = Duration::from_secs(2);
/// A refresh is followed by this many times its own length. Packets wait while it runs, so on a
/// slow device refreshes back to back would stall the connection.
const REST: u32 = 3;

pub(crate) struct LastRefresh {
    pub(crate) began: Instant,
    pub(crate) ended: Instant,
}

impl LastRefresh {
    pub(crate) fn is_stale(&self, is_visible: bool, now: Instant) -> bool {
        let period = if is_visible { REFRESH } else { HIDDEN_REFRESH };
        now >= (self.began + period).max(self.ended + (self.ended - self.began) * REST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_refresh_leaves_most_of_the_time_to_packets() {
        let began = Instant::now();
        let at = |millis| began + Duration::from_millis(millis);
        let next_after = |cost, is_visible| {
            let last = LastRefresh { began, ended: at(cost) };
            (cost..).find(|&millis| last.is_stale(is_visible, at(millis))).unwrap()
        };
        assert_eq!([5, 300].map(|cost| next_after(cost, true)), [200, 1200]);
        assert_eq!(next_after(5, false), 2000);
    }
}

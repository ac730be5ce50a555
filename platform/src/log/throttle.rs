//! Thins out a line that is logged over and over, so that no client can fill the disk.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tracing::callsite::Identifier;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

use super::LogFormat;
use crate::{Rate, TokenBucket};

/// Enough for a full server to join at once, and then a line every ten seconds.
const RATE: Rate = Rate { burst: 512, period: Duration::from_secs(512 * 10) };

/// Each place in the code that logs has a throttle of its own. Debug lines have none.
pub(super) struct Throttled<F> {
    inner: F,
    format: LogFormat,
    throttles: Option<Mutex<HashMap<Identifier, Throttle>>>,
}

struct Throttle {
    bucket: TokenBucket,
    left_out: u64,
}

impl<F> Throttled<F> {
    pub(super) fn new(inner: F, format: LogFormat, is_on: bool) -> Self {
        Self { inner, format, throttles: is_on.then(Mutex::default) }
    }

    /// `None` if this line is to be left out, or else how many like it have been.
    fn admit(&self, event: &Event) -> Option<u64> {
        let throttles =
            self.throttles.as_ref().filter(|_| *event.metadata().level() <= Level::INFO);
        let Some(throttles) = throttles else { return Some(0) };
        let mut throttles = throttles.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        throttles.entry(event.metadata().callsite()).or_insert(Throttle::new(now)).take(now)
    }
}

impl Throttle {
    fn new(now: Instant) -> Self {
        Self { bucket: TokenBucket::new(RATE, now), left_out: 0 }
    }

    fn take(&mut self, now: Instant) -> Option<u64> {
        let allowed = self.bucket.spend(1, now);
        self.left_out += u64::from(!allowed);
        allowed.then(|| std::mem::take(&mut self.left_out))
    }
}

impl<S, N, F> FormatEvent<S, N> for Throttled<F>
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
    F: FormatEvent<S, N>,
{
    fn format_event(&self, cx: &FmtContext<S, N>, mut out: Writer, event: &Event) -> fmt::Result {
        let Some(left_out) = self.admit(event) else { return Ok(()) };
        if left_out > 0 {
            let note = format_args!("left out {left_out} lines like the next");
            writeln!(out, "{}", self.format.line(Level::WARN, &note))?;
        }
        self.inner.format_event(cx, out, event)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_thinned_to_a_line_every_ten_seconds_which_counts_the_rest() {
        let start = Instant::now();
        let mut throttle = Throttle::new(start);
        let burst = (0..1000).filter_map(|_| throttle.take(start));
        assert_eq!(Vec::from_iter(burst), [0; 512]);
        let later =
            (1..=20).filter_map(|second| throttle.take(start + Duration::from_secs(second)));
        assert_eq!(Vec::from_iter(later), [488 + 9, 9]);
    }
}

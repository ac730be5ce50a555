//! Thins out a line that is logged over and over, so that no client can fill the disk.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use myriad_host::RateLimit;
use tracing::callsite::Identifier;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

use super::LogFormat;

/// Enough for a full server to join at once.
const BURST: u32 = 512;
const INTERVAL: Duration = Duration::from_secs(10);

/// Each place in the code that logs has a throttle of its own. Debug lines have none.
pub(super) struct Throttled<F> {
    inner: F,
    format: LogFormat,
    throttles: Option<Mutex<HashMap<Identifier, Throttle>>>,
    start: Instant,
}

struct Throttle {
    rate_limit: RateLimit,
    left_out: u64,
}

impl<F> Throttled<F> {
    pub(super) fn new(inner: F, format: LogFormat, is_on: bool) -> Self {
        Self { inner, format, throttles: is_on.then(Mutex::default), start: Instant::now() }
    }

    /// `None` if this line is to be left out, or else how many like it have been.
    fn admit(&self, event: &Event) -> Option<u64> {
        let throttles =
            self.throttles.as_ref().filter(|_| *event.metadata().level() <= Level::INFO);
        let Some(throttles) = throttles else { return Some(0) };
        let mut throttles = throttles.lock().unwrap_or_else(PoisonError::into_inner);
        let throttle = throttles.entry(event.metadata().callsite()).or_insert(Throttle::NEW);
        throttle.take(self.start.elapsed())
    }
}

impl Throttle {
    const NEW: Self = Self { rate_limit: RateLimit::new(INTERVAL, BURST), left_out: 0 };

    fn take(&mut self, now: Duration) -> Option<u64> {
        let allowed = self.rate_limit.spend(now.into());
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
        let mut throttle = Throttle::NEW;
        let burst = (0..1000).filter_map(|_| throttle.take(Duration::ZERO));
        assert_eq!(Vec::from_iter(burst), [0; 512]);
        let later = (1..=20).filter_map(|second| throttle.take(Duration::from_secs(second)));
        assert_eq!(Vec::from_iter(later), [488 + 9, 9]);
    }
}

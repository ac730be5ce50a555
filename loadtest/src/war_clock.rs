//! Times the war by the snapshots that reach the bots, whatever the server says of its speed.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use myriad_protocol::{Epoch, TICKS_PER_SECOND, Tick, Ticks};

/// Snapshots come this far apart, so a war is not late until the next one is.
const SNAPSHOT_INTERVAL: Duration = Duration::from_millis(100);

/// The furthest that any bot has seen the war get.
#[derive(Default)]
pub(crate) struct WarClock {
    latest: Option<LatestTick>,
    /// A bot that lags may still bring snapshots of these.
    former: HashSet<Epoch>,
    gained: Duration,
    window: Option<TimedSpan>,
}

#[derive(Clone, Copy)]
struct LatestTick {
    epoch: Epoch,
    tick: Tick,
    at: Instant,
}

/// The game time gained so far, and the real time by which it was.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    gained: Duration,
    at: Instant,
}

struct TimedSpan {
    since: Instant,
    first: Reading,
    longest_hiccup: Duration,
    stood_still: Duration,
}

/// How the war went on during the measurement.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WarPace {
    pub(crate) speed: Option<f64>,
    pub(crate) stood_still: Duration,
}

/// A snapshot does not follow on from the one before it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct OtherMatch;

impl WarClock {
    /// Takes a snapshot of the present, as opposed to a delayed one.
    pub(crate) fn see(&mut self, epoch: Epoch, tick: Tick, now: Instant) -> Result<(), OtherMatch> {
        let last = *self.latest.get_or_insert(LatestTick { epoch, tick, at: now });
        if self.former.contains(&epoch) || (epoch == last.epoch && tick <= last.tick) {
            return Ok(());
        }
        self.latest = Some(LatestTick { epoch, tick, at: now });
        let gain = Duration::from_secs(tick.since(last.tick).0.into()) / TICKS_PER_SECOND;
        if epoch == last.epoch {
            self.window.iter_mut().for_each(|window| window.add_gap(last.at, now));
        } else {
            // After a clean restart the match goes on where it was. That gap is no stall.
            self.former.insert(last.epoch);
            let furthest = last.tick + Ticks::from_seconds((now - last.at).as_secs_f32() + 1.0);
            if !(last.tick..=furthest).contains(&tick) {
                return Err(OtherMatch);
            }
        }
        self.gained += gain;
        Ok(())
    }

    /// Timed at the last snapshot unless the next is overdue, so that a reading which falls
    /// between two does not make the speed flutter.
    pub(crate) fn reading(&self, now: Instant) -> Reading {
        let overdue = now.checked_sub(SNAPSHOT_INTERVAL).unwrap_or(now);
        Reading { gained: self.gained, at: self.latest.map_or(now, |last| last.at.max(overdue)) }
    }

    /// Game time gained over real time passed, unless no bot has seen a war.
    pub(crate) fn speed_since(&self, first: Reading, now: Instant) -> Option<f64> {
        let last = self.reading(now);
        (self.latest.is_some() && last.at > first.at)
            .then(|| (last.gained - first.gained).div_duration_f64(last.at - first.at))
    }

    /// Begins the measurement, in which any longer gap than `longest_hiccup` is a standstill.
    pub(crate) fn start(&mut self, longest_hiccup: Duration, now: Instant) {
        let (first, stood_still) = (self.reading(now), Duration::ZERO);
        self.window = Some(TimedSpan { since: now, first, longest_hiccup, stood_still });
    }

    pub(crate) fn stop(&mut self, now: Instant) -> WarPace {
        let Some(mut window) = self.window.take() else { return WarPace::default() };
        self.latest.iter().for_each(|last| window.add_gap(last.at, now));
        WarPace { speed: self.speed_since(window.first, now), stood_still: window.stood_still }
    }
}

impl TimedSpan {
    fn add_gap(&mut self, from: Instant, until: Instant) {
        if until - from > self.longest_hiccup {
            self.stood_still += until - from.max(self.since);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Measures from 1.05 s to 11.02 s, while `shown` says what arrives in each tenth of a second.
    fn measure(shown: impl Fn(u32) -> Option<(u64, u32)>) -> (f64, f64, bool) {
        let (origin, mut clock, mut replaced) = (Instant::now(), WarClock::default(), false);
        let at = |ms: u32| origin + Duration::from_millis(ms.into());
        for tenth in 0..=110 {
            if let Some((epoch, tick)) = shown(tenth) {
                replaced |= clock.see(Epoch(epoch), Tick(tick), at(tenth * 100)).is_err();
            }
            if tenth == 10 {
                clock.start(Duration::from_secs(1), at(1050));
            }
        }
        let pace = clock.stop(at(11_020));
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        (rounded(pace.speed.unwrap()), rounded(pace.stood_still.as_secs_f64()), replaced)
    }

    #[test]
    fn a_steady_war_has_its_speed_wherever_the_measurement_falls() {
        assert_eq!(measure(|t| Some((1, 3 * t))), (1.0, 0.0, false));
        assert_eq!(measure(|t| Some((1, 12 * t))), (4.0, 0.0, false));
        assert_eq!(measure(|t| (t % 2 == 0).then_some((1, 3 * t / 2))), (0.5, 0.0, false));
    }

    #[test]
    fn a_freeze_counts_at_the_start_in_the_middle_and_at_the_end() {
        let frozen = |from: u32, until: u32| {
            measure(|t| match t {
                _ if t <= from => Some((1, 3 * t)),
                _ if t <= until => None,
                _ => Some((1, 3 * (t - (until - from)))),
            })
        };
        assert_eq!(frozen(2, 50), (0.6, 4.05, false));
        assert_eq!(frozen(30, 70), (0.6, 4.1, false));
        assert_eq!(frozen(70, 999), (0.6, 4.02, false));
    }

    #[test]
    fn snapshots_of_a_paused_war_gain_nothing() {
        assert_eq!(measure(|t| Some((1, 3 * t.min(5)))), (0.0, 9.97, false));
    }

    #[test]
    fn a_restart_costs_speed_but_is_no_stall() {
        let restart = |t| match t {
            ..=40 => Some((1, 3 * t)),
            41..=70 => None,
            // A bot that lags.
            80 => Some((1, 117)),
            _ => Some((2, 3 * (t - 30))),
        };
        assert_eq!(measure(restart), (0.7, 0.0, false));
    }

    #[test]
    fn another_match_is_noticed_and_its_age_is_no_gain() {
        for age in [0, 90_000] {
            let shown = |t| Some(if t <= 50 { (1, 3 * t) } else { (2, age + 3 * (t - 50)) });
            assert_eq!(measure(shown), (0.99, 0.0, true));
        }
    }
}

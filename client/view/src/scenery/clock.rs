//! Chooses the moment to draw: as close behind the server as the link allows without running dry.

use glam::FloatExt;
use myriad_protocol::{Moment, Stamp, TICKS_PER_SECOND, Tick};

const REAL_TIME: f64 = TICKS_PER_SECOND as f64;
/// Ticks that should still be in hand just before the latest snapshot arrives.
const MARGIN: f64 = 0.75;
/// How quickly a late snapshot is forgotten, in ticks a second.
const FORGETTING: f64 = 1.0;
/// The most by which the picture runs fast or slow to change its delay. More would be seen.
const STRETCH: f64 = 0.15;
/// Further behind than this, in ticks, the picture jumps ahead.
const LONGEST_DELAY: f64 = 45.0;
/// In a stall, ships fly on along their courses for this many ticks, and then wait.
const LONGEST_GUESS: f64 = 90.0;

#[derive(Default)]
pub struct Clock {
    /// In ticks.
    now: f64,
    latest: Option<Stamp>,
    /// Ticks a second, from the stamps, so that a slowed or paused server is followed.
    pace: f64,
    /// The least that `latest` has lately been ahead of `now`.
    least_in_hand: f64,
}

impl Clock {
    pub fn observe(&mut self, stamp: Stamp) {
        match self.latest.replace(stamp) {
            Some(previous) if previous.tick <= stamp.tick => {
                let seconds = stamp.due().saturating_sub(previous.due()).as_secs_f64();
                let pace = f64::from(stamp.tick.since(previous.tick).0) / seconds.max(1e-3);
                // A pause or a change of speed is followed at once.
                let steady = pace > self.pace / 1.6 && pace < self.pace * 1.6;
                self.pace = if steady { self.pace.lerp(pace, 0.25) } else { pace };
            }
            _ => {
                let now = (f64::from(stamp.tick.0) - 4.0).max(0.0);
                *self = Self { now, latest: Some(stamp), pace: REAL_TIME, least_in_hand: MARGIN };
            }
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        let Some(latest) = self.latest.map(|stamp| f64::from(stamp.tick.0)) else { return };
        if self.pace == 0.0 {
            self.now = self.now.max((self.now + seconds * REAL_TIME).min(latest));
            return;
        }
        let step = seconds * self.pace;
        let in_hand = latest - (self.now + step);
        let haste = self.haste();
        self.least_in_hand =
            (self.least_in_hand + FORGETTING * haste * seconds).min(in_hand).max(-4.0 * haste);
        let wanted = (self.least_in_hand - MARGIN * haste) * (seconds * 3.0).min(1.0);
        let correction = wanted.clamp(-STRETCH * step, STRETCH * step);
        self.least_in_hand -= correction;
        self.now = (self.now + step + correction).min(self.limit()).max(self.now);
        if latest - self.now > LONGEST_DELAY * haste {
            self.now = latest - 4.0 * haste;
        }
    }

    /// The constants above are ticks of normal speed. A fast game needs as much real time in hand.
    fn haste(&self) -> f64 {
        (self.pace / REAL_TIME).max(1.0)
    }

    /// For a replay, which keeps its own time.
    pub fn set(&mut self, ticks: f64) {
        self.now = ticks;
    }

    pub fn moment(&self) -> Moment {
        Moment { tick: Tick(self.now as u32), fraction: self.now.fract() as f32 }
    }

    pub fn ticks(&self) -> f64 {
        self.now
    }

    /// Ticks a second; 0 in a pause.
    pub fn pace(&self) -> f64 {
        self.pace
    }

    /// The tick at which the picture will wait if no more snapshots come.
    pub fn limit(&self) -> f64 {
        let guess = if self.pace == 0.0 { 0.0 } else { LONGEST_GUESS * self.haste() };
        self.latest.map_or(0.0, |stamp| f64::from(stamp.tick.0) + guess).max(self.now)
    }

    /// How far the picture is behind the latest snapshot, in milliseconds; negative in a stall.
    pub fn delay_ms(&self) -> f64 {
        let ticks = self.latest.map_or(0.0, |stamp| f64::from(stamp.tick.0) - self.now);
        ticks / (REAL_TIME * self.haste()) * 1000.0
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// Runs 60 frames a second. Snapshot `n` is due at `n / 10` s; `link` gives its tick and how
    /// late it is. Returns the delay at each frame of the last five seconds.
    fn delays(seconds: u32, link: impl Fn(u32) -> (u32, f64)) -> Vec<f64> {
        let (mut clock, mut next, mut delays) = (Clock::default(), 0, Vec::new());
        for frame in 0..seconds * 60 {
            while f64::from(next) / 10.0 + link(next).1 <= f64::from(frame) / 60.0 {
                clock.observe(Stamp::new(Tick(link(next).0), Duration::from_millis(100) * next));
                next += 1;
            }
            let before = clock.now;
            clock.advance(1.0 / 60.0);
            assert!(clock.now >= before, "time ran backwards at frame {frame}");
            delays.push(clock.delay_ms());
        }
        delays.split_off(delays.len() - 300)
    }

    fn all_within(delays: &[f64], range: std::ops::RangeInclusive<f64>) {
        assert!(delays.iter().all(|delay| range.contains(delay)), "{delays:.0?}");
    }

    #[test]
    fn a_steady_link_is_drawn_just_over_one_snapshot_behind() {
        all_within(&delays(15, |n| (100 + n * 3, 0.0)), 0.0..=150.0);
    }

    #[test]
    fn a_jittery_link_is_given_more_room_and_does_not_run_dry() {
        let delays = delays(25, |n| (100 + n * 3, if n % 7 == 0 { 0.2 } else { 0.0 }));
        all_within(&delays, -15.0..=400.0);
        assert!(delays.iter().any(|&delay| delay > 250.0));
    }

    #[test]
    fn the_delay_shrinks_again_after_a_stall() {
        all_within(&delays(35, |n| (100 + n * 3, if n == 30 { 2.0 } else { 0.0 })), 0.0..=150.0);
    }

    #[test]
    fn a_change_to_eight_times_the_speed_and_back_is_followed() {
        let tick = |n: u32| 100 + n * 3 + n.clamp(50, 200).saturating_sub(50) * 21;
        all_within(&delays(15, |n| (tick(n), 0.0)), 0.0..=150.0);
        all_within(&delays(30, |n| (tick(n), 0.0)), 0.0..=150.0);
    }

    #[test]
    fn a_slowed_server_is_followed_and_a_paused_one_is_waited_for() {
        all_within(&delays(20, |n| (100 + n, 0.0)), 0.0..=100.0);
        all_within(&delays(10, |n| (100 + n.min(30) * 3, 0.0)), -100.0..=0.0);
    }
}

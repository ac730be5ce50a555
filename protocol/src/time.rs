//! Game time, which is counted in ticks.

use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: u32 = 30;

/// An instant: the number of ticks since the match began.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Tick(pub u32);

/// A length of game time.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Ticks(pub u32);

/// An instant between two ticks, for drawing. An `f32` alone would stutter within the hour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    pub tick: Tick,
    /// How far into the next tick, from 0 to 1.
    pub fraction: f32,
}

impl Tick {
    pub const NEVER: Self = Self(u32::MAX);

    /// Zero if `earlier` is in fact later.
    pub const fn since(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }

    pub fn seconds(self) -> f32 {
        Ticks(self.0).seconds()
    }

    /// Minutes and seconds, such as `12:05`.
    pub fn clock(self) -> String {
        let seconds = self.0 / TICKS_PER_SECOND;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    /// Reads `90`, `12:30` or `1:02:30`.
    pub fn from_clock(text: &str) -> Result<Self, &'static str> {
        let mut parts = text.split(':').map(|part| part.parse::<u32>().ok());
        let seconds = parts.next().flatten().and_then(|first| {
            parts.try_fold(first, |sum, part| {
                sum.checked_mul(60)?.checked_add(part.filter(|&n| n < 60)?)
            })
        });
        let ticks = seconds.and_then(|seconds| seconds.checked_mul(TICKS_PER_SECOND));
        ticks.map(Self).ok_or("give minutes and seconds, such as 12:30")
    }
}

impl Ticks {
    pub const SECOND: Self = Self(TICKS_PER_SECOND);

    /// Rounds up, so that nothing is promised early. Negative times give zero.
    pub fn from_seconds(seconds: f32) -> Self {
        // The slack keeps 0.3 s at 9 ticks although the float is a hair above it.
        Self((f64::from(seconds) * f64::from(TICKS_PER_SECOND) + 0.999) as u32)
    }

    pub fn seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;

    fn add(self, later: Ticks) -> Self {
        Self(self.0.saturating_add(later.0))
    }
}

impl AddAssign<Ticks> for Tick {
    fn add_assign(&mut self, later: Ticks) {
        *self = *self + later;
    }
}

impl From<Tick> for Moment {
    fn from(tick: Tick) -> Self {
        Self { tick, fraction: 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_round_up_but_exact_multiples_stay() {
        let ticks = [0.0, 0.1, 0.25, 0.3, 1.0, -2.0, 1800.0].map(|s| Ticks::from_seconds(s).0);
        assert_eq!(ticks, [0, 3, 8, 9, 30, 0, 54_000]);
    }
}

//! When a replay gets a checkpoint: often enough to play on quickly, and not so as to crowd it.

use myriad_protocol::TICKS_PER_SECOND;

/// Ships times ticks. Simulating this many takes about two seconds.
const MOST_WORK: u64 = 150_000_000;
/// A tick with no ships costs as much as this many.
const IDLE_WORK: u64 = 5000;
/// About what a ship takes in a stored checkpoint.
const SHIP_BYTES: u64 = 90;
/// They may add one part in this many to the recording's rate.
const SHARE: u64 = 4;
/// A larger war would not fit in a block.
const MOST_SHIPS: u64 = 500_000;

pub(super) struct CheckpointTimer {
    bytes_per_tick: u64,
    /// Both since the last one.
    work: u64,
    allowance: u64,
}

impl CheckpointTimer {
    pub(super) fn new(bytes_per_second: u32, is_due: bool) -> Self {
        let head_start = if is_due { u32::MAX.into() } else { 0 };
        let bytes_per_tick = u64::from(bytes_per_second / TICKS_PER_SECOND) / SHARE;
        Self { bytes_per_tick, work: head_start, allowance: head_start }
    }

    /// Call it after each tick. Returns whether to take one now.
    pub(super) fn tick(&mut self, ships: u32) -> bool {
        let ships = u64::from(ships);
        self.work += ships + IDLE_WORK;
        self.allowance += self.bytes_per_tick;
        let is_due =
            self.work >= MOST_WORK && self.allowance >= ships * SHIP_BYTES && ships <= MOST_SHIPS;
        if is_due {
            (self.work, self.allowance) = (0, 0);
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_war_is_timed_by_its_work_and_a_large_one_by_its_bytes() {
        let seconds = |ships| {
            let mut timer = CheckpointTimer::new(500_000, false);
            (0..100_000).position(|_| timer.tick(ships)).map(|ticks| ticks / 30)
        };
        assert_eq!([20_000, 200_000, 1_000_000].map(seconds), [Some(199), Some(144), None]);
    }
}

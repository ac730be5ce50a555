//! Randomness that is a function of who asks, when and why, and so needs no state or ordering.

use glam::Vec3;
use myriad_protocol::Tick;
use myriad_protocol::trig::Angle;

/// Keeps the rolls for different things independent. The numbers are part of every match's hash.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Galaxy = 1,
    Birth = 2,
    Search = 3,
    Trade = 4,
    Production = 5,
    Construction = 6,
    CaptureTie = 7,
    Turret = 8,
    Reinforcement = 9,
    Command = 10,
    Option = 11,
    VictoryTie = 12,
    Terrain = 13,
    Navigation = 14,
    Wormhole = 15,
    Mod = 16,
    ModLaunch = 17,
    Haul = 18,
    Gate = 19,
    Muster = 20,
    Doctrine = 21,
    Habitat = 30,
    Wildlife = 31,
    Wave = 32,
}

/// A short run of random numbers (SplitMix64).
pub(crate) struct Random(u64);

impl Random {
    #[inline]
    pub(crate) fn new(seed: u64, who: u32, when: Tick, why: Purpose) -> Self {
        let asker = u64::from(who) << 32 | u64::from(when.0);
        Self(scramble(scramble(seed ^ (why as u64) << 56).wrapping_add(asker)))
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (scramble(self.0) >> 32) as u32
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub(crate) fn unit(&mut self) -> f32 {
        (self.word() >> 8) as f32 / (1 << 24) as f32
    }

    pub(crate) fn between(&mut self, [low, high]: [f32; 2]) -> f32 {
        low + (high - low) * self.unit()
    }

    /// From 0 up to, but not including, `count`.
    #[inline]
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.word()) * count as u64) >> 32) as usize
    }

    pub(crate) fn direction(&mut self) -> Vec3 {
        let y = self.between([-1.0, 1.0]);
        let (sin, cos) = Angle(self.word()).sin_cos();
        let across = (1.0 - y * y).sqrt();
        Vec3::new(across * cos, y, across * sin)
    }

    /// An index, with odds in proportion to its weight. `None` if every weight is zero.
    pub(crate) fn draw(&mut self, weights: impl Iterator<Item = f32> + Clone) -> Option<usize> {
        let mut left = self.unit() * weights.clone().sum::<f32>();
        let mut last = None;
        for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            last = Some(index);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        last
    }
}

#[inline]
pub(crate) fn scramble(mut x: u64) -> u64 {
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_follows_the_weights_and_never_picks_a_zero() {
        let mut counts = [0; 4];
        for who in 0..40_000 {
            let mut random = Random::new(1, who, Tick(0), Purpose::Trade);
            counts[random.draw([1.0, 0.0, 3.0, 0.0].into_iter()).unwrap()] += 1;
        }
        assert!(matches!(counts, [9_700..10_300, 0, _, 0]), "{counts:?}");
        assert_eq!(Random(0).draw([0.0, 0.0].into_iter()), None);
    }
}

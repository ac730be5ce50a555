//! Cheap random numbers, for decoration alone.

use glam::{Vec3, vec3};

#[derive(Default)]
pub struct Random(u32);

impl Random {
    pub fn with_seed(seed: u32) -> Self {
        Self(seed)
    }

    /// From 0 to 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let mixed = ((self.0 >> ((self.0 >> 28) + 4)) ^ self.0).wrapping_mul(277_803_737);
        (mixed >> 8) as f32 / (1 << 24) as f32
    }

    /// Never 0.
    pub fn seed(&mut self) -> u32 {
        self.roll().to_bits() | 1
    }

    /// From -1 to 1 on each axis.
    pub fn scatter(&mut self) -> Vec3 {
        vec3(self.roll(), self.roll(), self.roll()) * 2.0 - 1.0
    }
}

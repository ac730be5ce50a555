//! A course unpacked into floats, and the closed form of its motion.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::trig::Angle;
use crate::{Moment, Tick};

/// A [`Course`](super::Course), ready to evaluate many times or to upload to a GPU.
///
/// With `age` the ticks since `start`, a straight ship is at `origin + forward * step * age`.
/// A turning one has turned through θ = `(age * turn) mod 65536` 65536ths of a turn, and is at
/// `origin + radius * (sin θ * forward + (1 - cos θ) * inward)`. Taking the modulus on integers
/// keeps an orbit exact at any age.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CourseArc {
    pub start: Tick,
    pub origin: Vec3,
    pub forward: Vec3,
    /// The unit vector from the origin to the centre of the turn; zero on a straight course.
    pub inward: Vec3,
    /// Units per tick.
    pub step: f32,
    /// 65536ths of a turn per tick.
    pub turn: u32,
}

impl CourseArc {
    pub(super) const RADIANS_PER_TURN_STEP: f32 = TAU / 65536.0;

    /// Infinite or NaN on a straight course.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.step / (self.turn as f32 * Self::RADIANS_PER_TURN_STEP)
    }

    /// The position and the unit direction. Moments before the start extrapolate backwards.
    #[inline]
    pub fn at(&self, moment: Moment) -> (Vec3, Vec3) {
        let (travel, direction) = self.travel(moment);
        (self.origin + travel, direction)
    }

    #[inline]
    pub(super) fn travel(&self, moment: Moment) -> (Vec3, Vec3) {
        if self.turn == 0 { self.along_line(moment) } else { self.along_circle(moment) }
    }

    #[inline(always)]
    pub(super) fn along_line(&self, moment: Moment) -> (Vec3, Vec3) {
        let age = moment.tick.0.wrapping_sub(self.start.0);
        (self.forward * (self.step * (age as i32 as f32 + moment.fraction)), self.forward)
    }

    #[inline(always)]
    pub(super) fn along_circle(&self, moment: Moment) -> (Vec3, Vec3) {
        let age = moment.tick.0.wrapping_sub(self.start.0);
        // The half angle keeps 1 - cos θ accurate on wide, slow turns.
        let within_tick = match moment.fraction {
            0.0 => 0,
            fraction => (fraction * (self.turn << 15) as f32) as i32 as u32,
        };
        let half = (age.wrapping_mul(self.turn) << 15).wrapping_add(within_tick);
        let (half_sin, half_cos) = Angle(half).sin_cos();
        let (sin, versine) = (2.0 * half_sin * half_cos, 2.0 * half_sin * half_sin);
        (
            (self.forward * sin + self.inward * versine) * self.radius(),
            self.forward * (1.0 - versine) + self.inward * sin,
        )
    }
}

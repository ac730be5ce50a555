//! Trigonometry that gives the same bits on every machine.
//!
//! Only IEEE addition, multiplication and division are used. The platform's `sin` differs between
//! systems, and that would split replicas from the server.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// An angle in 2⁻³² turns, so that wrapping arithmetic is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Angle(pub u32);

const RADIANS_PER_STEP: f32 = TAU / 4_294_967_296.0;

impl Angle {
    #[inline]
    pub fn from_radians(radians: f32) -> Self {
        Self((radians / RADIANS_PER_STEP) as i64 as u32)
    }

    /// Both to within 5e-7.
    #[inline(always)]
    pub fn sin_cos(self) -> (f32, f32) {
        // Fold onto ±45°, where a short Taylor series is enough.
        let quadrant = self.0.wrapping_add(1 << 29) >> 30;
        let x = self.0.wrapping_sub(quadrant << 30) as i32 as f32 * RADIANS_PER_STEP;
        let xx = x * x;
        let sin = x + x * xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0)));
        let cos =
            1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40320.0))));
        // Selecting by bits, because the quadrant is as good as random to a branch predictor.
        let swap = (sin.to_bits() ^ cos.to_bits()) & (quadrant & 1).wrapping_neg();
        (
            f32::from_bits(sin.to_bits() ^ swap ^ ((quadrant & 2) << 30)),
            f32::from_bits(cos.to_bits() ^ swap ^ (((quadrant + 1) & 2) << 30)),
        )
    }
}

/// The angle of the point (x, y) in radians, from -π to π, to within 1e-4.
#[inline]
pub fn atan2(y: f32, x: f32) -> f32 {
    let steep = y.abs() > x.abs();
    let (small, large) = if steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let t = small / (large + f32::MIN_POSITIVE);
    let tt = t * t;
    let octant = t * (0.999_213_8 + tt * (-0.321_175 + tt * (0.146_264_4 - tt * 0.038_986_5)));
    let quadrant = if steep { FRAC_PI_2 - octant } else { octant };
    (if x < 0.0 { PI - quadrant } else { quadrant }).copysign(y)
}

/// The nearest integer. `f32::round` is a library call on baseline x86-64.
#[inline]
pub(crate) fn nearest(x: f32) -> i32 {
    (x + 0.5_f32.copysign(x)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around_the_circle() -> impl Iterator<Item = (Angle, f64)> {
        (0..u32::MAX)
            .step_by(99_991)
            .map(|a| (Angle(a), f64::from(a as i32) / 2f64.powi(32) * std::f64::consts::TAU))
    }

    #[test]
    fn sine_and_cosine_are_as_close_as_promised() {
        for (angle, radians) in around_the_circle() {
            let (sin, cos) = angle.sin_cos();
            assert!((f64::from(sin) - radians.sin()).abs() < 5e-7, "sin {radians}");
            assert!((f64::from(cos) - radians.cos()).abs() < 5e-7, "cos {radians}");
        }
    }

    #[test]
    fn atan2_is_as_close_as_promised() {
        for (_, radians) in around_the_circle() {
            let found = atan2(3.0 * radians.sin() as f32, 3.0 * radians.cos() as f32);
            assert!((f64::from(found) - radians).abs() < 1e-4, "{radians}");
        }
        assert_eq!(atan2(0.0, 0.0), 0.0);
    }
}

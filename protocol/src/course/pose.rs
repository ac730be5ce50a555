//! Quantised places and directions.

use glam::{IVec3, Vec3};

use crate::trig::nearest;

/// A place in the galaxy, in 64ths of a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point(pub(crate) IVec3);

/// A direction, as 12 + 12 bits on an unfolded octahedron: good to about a thousandth of a radian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heading(pub(crate) u32);

/// Where a ship is and which way it points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub point: Point,
    pub heading: Heading,
}

impl Point {
    const STEPS_PER_UNIT: f32 = 64.0;

    #[inline]
    pub fn nearest(position: Vec3) -> Self {
        let steps = position * Self::STEPS_PER_UNIT;
        Self(IVec3::new(nearest(steps.x), nearest(steps.y), nearest(steps.z)))
    }

    #[inline]
    pub fn position(self) -> Vec3 {
        self.0.as_vec3() * (1.0 / Self::STEPS_PER_UNIT)
    }

    #[inline]
    pub(crate) fn moved(self, by: Vec3) -> Self {
        Self(self.0.wrapping_add(Self::nearest(by).0))
    }
}

impl Heading {
    pub(crate) const BITS: u32 = 24;
    /// The code of the coordinate 0, so that the six axes are exact.
    const MIDDLE: i32 = 2047;

    /// `direction` need not be of unit length. Zero gives +z.
    #[inline]
    pub fn nearest(direction: Vec3) -> Self {
        let on_face = direction * (1.0 / (direction.abs().element_sum() + f32::MIN_POSITIVE));
        let Vec3 { x, y, z } = on_face;
        let folded = ((1.0 - y.abs()).copysign(x), (1.0 - x.abs()).copysign(y));
        let (u, v) = if z < 0.0 { folded } else { (x, y) };
        let code = |c: f32| (nearest(c * Self::MIDDLE as f32) + Self::MIDDLE) as u32 & 0xfff;
        Self(code(u) | code(v) << 12)
    }

    /// The unit vector.
    #[inline(always)]
    pub fn direction(self) -> Vec3 {
        let coordinate = |c: u32| ((c & 0xfff) as i32 - Self::MIDDLE) as f32;
        let (u, v) = (coordinate(self.0), coordinate(self.0 >> 12));
        let z = Self::MIDDLE as f32 - u.abs() - v.abs();
        let fold = if z < 0.0 { -z } else { 0.0 };
        let on_face = Vec3::new(u - fold.copysign(u), v - fold.copysign(v), z);
        on_face * (1.0 / on_face.length())
    }
}

impl Pose {
    #[inline]
    pub fn nearest(position: Vec3, direction: Vec3) -> Self {
        Self { point: Point::nearest(position), heading: Heading::nearest(direction) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_is_within_a_thousandth_of_a_radian_or_so() {
        let steps = || (-9..=9).map(|i| i as f32 * 0.37);
        for x in steps() {
            for y in steps() {
                for wanted in steps().filter_map(|z| Vec3::new(x, y, z).try_normalize()) {
                    let found = Heading::nearest(wanted).direction();
                    assert!(found.distance(wanted) < 1.2e-3, "{wanted} became {found}");
                }
            }
        }
    }

    #[test]
    fn the_axes_are_exact_and_zero_is_forward() {
        for axis in [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z] {
            assert_eq!(Heading::nearest(axis).direction(), axis);
        }
        assert_eq!(Heading::nearest(Vec3::ZERO).direction(), Vec3::Z);
    }
}

//! Sets of arcs of one circle: start with all of it, take away what is spoken for, use the rest.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};
use myriad_protocol::terrain::{Belt, Terrain, Tile};
use myriad_protocol::trig::Angle;
use rangemap::RangeSet;

use crate::random::Random;

/// In radians. It covers the error of the `atan2` by which a tile is found to be in an arc.
const SLACK: f32 = 2e-4;

/// Part of a level circle. All distances are as seen from above.
#[derive(Clone)]
pub(crate) struct Arcs {
    centre: Vec3,
    radius: f32,
    left: RangeSet<u32>,
}

/// The part of a circle on which something can be put with `room` between it and any rock.
pub(crate) fn free_arcs(terrain: &Terrain, centre: Vec3, radius: f32, room: f32) -> Arcs {
    let mut arcs = Arcs::whole(centre, radius);
    let near = terrain.around(centre.xz(), radius + room + Tile::REACH);
    for tile in near.belts.iter().flat_map(Belt::tiles) {
        arcs.clear_around(tile.at_height(0.0), room + Tile::REACH);
    }
    arcs
}

impl Arcs {
    pub(crate) fn whole(centre: Vec3, radius: f32) -> Self {
        Self { centre, radius, left: std::iter::once(0..u32::MAX).collect() }
    }

    /// Takes away all that is within `room` of `point`.
    pub(crate) fn clear_around(&mut self, point: Vec3, room: f32) {
        let offset = (point - self.centre).xz();
        let distance = offset.length();
        if (distance - self.radius).abs() >= room {
            return;
        }
        // The law of cosines, in double precision because the sides may be far longer than `room`.
        let [a, b, c] = [distance, self.radius, room].map(f64::from);
        let cosine = (a * a + b * b - c * c) / (2.0 * a * b);
        let half = libm::acos(cosine.max(-1.0)) as f32 + SLACK;
        if half >= PI {
            return self.left.clear();
        }
        let middle = libm::atan2f(offset.y, offset.x);
        let [start, end] = [middle - half, middle + half].map(|it| Angle::from_radians(it).0);
        let parts = if start < end { [start..end, 0..0] } else { [start..u32::MAX, 0..end] };
        parts.into_iter().filter(|part| !part.is_empty()).for_each(|part| self.left.remove(part));
    }

    /// Takes away all that is within `room` of the line from `a` to `b`.
    pub(crate) fn clear_along(&mut self, a: Vec3, b: Vec3, room: f32) {
        // Discs a quarter of `room` apart cover the line's margin if they are 1% wider.
        let gaps = (4.0 * a.xz().distance(b.xz()) / room).ceil().max(1.0);
        for disc in 0..=gaps as u32 {
            self.clear_around(a.lerp(b, disc as f32 / gaps), room * 1.01);
        }
    }

    /// A point on what is left, every one as likely. `None` if nothing is.
    pub(crate) fn draw(&self, random: &mut Random) -> Option<Vec3> {
        let mut offset = random.below(self.left.iter().map(|arc| arc.len()).sum()) as u32;
        let arc = self.left.iter().find(|arc| {
            offset.checked_sub(arc.end - arc.start).map(|further| offset = further).is_none()
        })?;
        let (sin, cos) = Angle(arc.start + offset).sin_cos();
        Some(self.centre + Vec3::new(cos, 0.0, sin) * self.radius)
    }

    pub(crate) fn ranges(&self) -> Vec<Range<u32>> {
        self.left.iter().cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::Tick;

    use super::*;
    use crate::random::Purpose;

    #[test]
    fn draws_cover_what_is_left_and_nothing_else() {
        let mut arcs = Arcs::whole(Vec3::ZERO, 100.0);
        // One across the seam at angle zero, and one through the circle twice.
        arcs.clear_around(Vec3::X * 100.0, 50.0);
        arcs.clear_along(Vec3::Z * -200.0, Vec3::Z * 200.0, 20.0);
        let mut random = Random::new(1, 0, Tick(0), Purpose::Galaxy);
        let points: Vec<_> = (0..2000).map(|_| arcs.draw(&mut random).unwrap()).collect();
        let least = |of: fn(&Vec3) -> f32| points.iter().map(of).fold(f32::INFINITY, f32::min);
        assert!((50.0..52.0).contains(&least(|point| point.distance(Vec3::X * 100.0))));
        assert!((20.0..22.0).contains(&least(|point| point.x.abs())));

        arcs.clear_around(Vec3::ZERO, 101.0);
        assert_eq!(arcs.draw(&mut random), None);
    }
}

//! Whether a straight line misses the rock.

use glam::{Vec2, Vec3, Vec3Swizzles};
use myriad_protocol::terrain::Tile;

use super::{Cursor, STEPS};

impl Cursor<'_> {
    /// Whether the line, seen from above, keeps `margin` from all rock. `margin` is at most half a
    /// tile.
    #[inline]
    pub(crate) fn is_clear(mut self, from: Vec3, to: Vec3, margin: f32) -> bool {
        self.chart.terrain.belts.is_empty() || {
            // Most lines are short and far from rock, and need neither a square root nor a walk.
            let (from, to) = (from.xz(), to.xz());
            (to - from).abs().max_element() + margin < self.room(from)
                || self.trace(from, to, margin)
        }
    }

    /// No rock is nearer than this to `place`, along either axis. It is negative in rock.
    #[inline]
    pub(crate) fn room(&mut self, place: Vec2) -> f32 {
        (f32::from(self.clearance(Tile::at_xz(place))) - 1.0) * Tile::SIZE
    }

    /// Whether a ship at `position` can fly `length` in any direction without coming near rock. One
    /// that is in the rock may fly out of it.
    #[inline]
    pub(crate) fn is_roomy(&mut self, position: Vec3, length: f32) -> bool {
        self.chart.terrain.belts.is_empty() || {
            let room = self.room(position.xz());
            room < 0.0 || room > length + 1.0
        }
    }

    /// Strides as far as each tile's clearance allows, and tests the rock itself only beside it.
    fn trace(mut self, from: Vec2, to: Vec2, margin: f32) -> bool {
        let (way, length) = (to - from).normalize_and_length();
        let mut done = 0.0;
        loop {
            let here = from + way * done;
            let tile = Tile::at_xz(here);
            let clearance = self.clearance(tile);
            let stride = f32::from(clearance.max(2) - 1) * Tile::SIZE - margin;
            if clearance < 2 && self.grazes(tile, here, way * stride.min(length - done), margin) {
                return false;
            }
            done += stride;
            if done >= length {
                return true;
            }
        }
    }

    /// Whether a line from `start` in `tile` comes within `margin` of rock in it or beside it.
    fn grazes(&mut self, tile: Tile, start: Vec2, stretch: Vec2, margin: f32) -> bool {
        let site = self.site(tile);
        let touches = |bit: usize| {
            touches_square(start - (tile + STEPS[bit]).centre(), stretch, Tile::SIZE / 2.0 + margin)
        };
        site.clearance == 0 || (0..8).filter(|bit| site.blocked >> bit & 1 == 1).any(touches)
    }
}

/// Whether a line meets the square around the origin: no axis of either separates them.
fn touches_square(start: Vec2, stretch: Vec2, half_side: f32) -> bool {
    let half = stretch / 2.0;
    let middle = start + half;
    (middle.abs() - half.abs()).max_element() <= half_side
        && middle.perp_dot(half).abs() <= half_side * half.abs().element_sum()
}

//! Asteroid belts and nebulae, and the tiles by which they block and hide.
//!
//! Terrain is a map of the galaxy's plane, x and z. It applies at every height.

use std::ops::{Add, Range};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::trig::{Angle, atan2};

/// No belt or nebula reaches further from the origin.
const MAX_REACH: f32 = 200_000.0;
const MAX_HALF_WIDTH: f32 = 50.0;
/// Of belts, and of nebulae.
const MAX_FEATURES: usize = 8192;
/// Bounds the work of listing the tiles of all belts together, and of drawing them.
const MAX_ROCK_TILES: f32 = 500_000.0;

/// A square of the plane. Tile (0, 0) has a corner at the origin.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tile {
    pub x: i16,
    pub z: i16,
}

/// What fills a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Open,
    /// Hides and slows.
    Nebula,
    /// Blocks ships, shots and sight.
    Rock,
}

/// Empty in a match without terrain.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terrain {
    pub belts: Vec<Belt>,
    pub nebulae: Vec<Nebula>,
}

/// A ring of rock with gaps in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belt {
    pub centre: Vec3,
    pub radius: f32,
    pub half_width: f32,
    /// Ascending and apart, in the steps of [`Angle`] from +x towards +z.
    pub rock: Vec<Range<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nebula {
    pub centre: Vec3,
    pub radius: f32,
}

impl Tile {
    /// The length of a side.
    pub const SIZE: f32 = 10.0;
    /// No point of a tile is further from its centre.
    pub const REACH: f32 = 7.1;

    #[inline]
    pub fn at(point: Vec3) -> Self {
        Self::at_xz(point.xz())
    }

    #[inline]
    pub fn at_xz(point: Vec2) -> Self {
        // `f32::floor` is a library call on baseline x86-64.
        let floor = |x: f32| (x as i16).saturating_sub(i16::from(x < f32::from(x as i16)));
        Self { x: floor(point.x * (1.0 / Self::SIZE)), z: floor(point.y * (1.0 / Self::SIZE)) }
    }

    /// As (x, z).
    #[inline]
    pub fn centre(self) -> Vec2 {
        (self.xz().as_vec2() + 0.5) * Self::SIZE
    }

    /// Its centre at the height `y`.
    #[inline]
    pub fn at_height(self, y: f32) -> Vec3 {
        self.centre().extend(y).xzy()
    }

    #[inline]
    pub fn xz(self) -> IVec2 {
        IVec2::new(self.x.into(), self.z.into())
    }
}

impl Add<[i16; 2]> for Tile {
    type Output = Self;

    #[inline]
    fn add(self, [x, z]: [i16; 2]) -> Self {
        Self { x: self.x.saturating_add(x), z: self.z.saturating_add(z) }
    }
}

impl Terrain {
    pub fn is_empty(&self) -> bool {
        self.belts.is_empty() && self.nebulae.is_empty()
    }

    /// Of a straight line, judged by a few dozen points on it.
    pub fn length_in_nebulae(&self, from: Vec3, to: Vec3) -> f32 {
        const POINTS: u8 = 32;
        let points = (0..POINTS).map(|it| from.lerp(to, (f32::from(it) + 0.5) / f32::from(POINTS)));
        let is_inside = |point: &Vec3| {
            self.nebulae.iter().any(|it| it.centre.xz().distance(point.xz()) < it.radius)
        };
        from.distance(to) * points.filter(is_inside).count() as f32 / f32::from(POINTS)
    }

    /// A tile is all of what lies at its centre. This looks at every belt and nebula.
    pub fn ground(&self, tile: Tile) -> Ground {
        let point = tile.centre();
        if self.belts.iter().any(|belt| belt.covers(point)) {
            Ground::Rock
        } else if self.nebulae.iter().any(|it| it.centre.xz().distance(point) < it.radius) {
            Ground::Nebula
        } else {
            Ground::Open
        }
    }

    /// The part that comes within `reach` of `point`, in which [`Self::ground`] is quicker.
    pub fn around(&self, point: Vec2, reach: f32) -> Self {
        let distance = |centre: Vec3| centre.xz().distance(point);
        let belts = (self.belts.iter())
            .filter(|belt| (distance(belt.centre) - belt.radius).abs() <= reach + belt.half_width);
        let nebulae = self.nebulae.iter().filter(|it| distance(it.centre) <= reach + it.radius);
        Self { belts: belts.cloned().collect(), nebulae: nebulae.copied().collect() }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let fits = |centre: Vec3, radius: f32| radius > 0.0 && centre.length() + radius < MAX_REACH;
        let is_sound = |belt: &Belt| {
            fits(belt.centre, belt.radius)
                && (0.0..=MAX_HALF_WIDTH).contains(&belt.half_width)
                && belt.rock.iter().flat_map(|arc| [arc.start, arc.end]).is_sorted()
        };
        self.belts.iter().all(is_sound)
            && self.belts.len().max(self.nebulae.len()) <= MAX_FEATURES
            && self.belts.iter().map(Belt::most_tiles).sum::<f32>() <= MAX_ROCK_TILES
            && self.nebulae.iter().all(|nebula| fits(nebula.centre, nebula.radius))
    }
}

impl Belt {
    /// Its rock, each tile once.
    pub fn tiles(&self) -> Vec<Tile> {
        // Looking at every half tile along and across the ring misses none.
        let step = Tile::SIZE / 2.0;
        let along = Angle::from_radians((step / (self.radius + self.half_width)).min(1.0)).0.max(1);
        let across = (self.half_width / step).ceil() as i32;
        let mut tiles = Vec::new();
        for arc in &self.rock {
            for angle in arc.clone().step_by(along as usize).chain([arc.end]) {
                let (sin, cos) = Angle(angle).sin_cos();
                let radii = (-across..=across).map(|row| self.radius + row as f32 * step);
                let points = radii.map(|radius| self.centre.xz() + Vec2::new(cos, sin) * radius);
                tiles.extend(points.map(Tile::at_xz));
            }
        }
        tiles.sort_unstable();
        tiles.dedup();
        tiles.retain(|tile| self.covers(tile.centre()));
        tiles
    }

    /// Of the whole ring, with a row more for each arc.
    fn most_tiles(&self) -> f32 {
        let along = std::f32::consts::TAU * (self.radius + self.half_width) / Tile::SIZE;
        (along + self.rock.len() as f32) * (2.0 * self.half_width / Tile::SIZE + 1.0)
    }

    fn covers(&self, point: Vec2) -> bool {
        let offset = point - self.centre.xz();
        if (offset.length() - self.radius).abs() > self.half_width {
            return false;
        }
        let Angle(angle) = Angle::from_radians(atan2(offset.y, offset.x));
        let next = self.rock.partition_point(|arc| arc.end <= angle);
        self.rock.get(next).is_some_and(|arc| arc.contains(&angle))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_belt_lists_exactly_the_tiles_that_are_rock() {
        let rock = vec![0..400_000_000, 1_500_000_000..1_600_000_000, 3_000_000_000..u32::MAX];
        let belt =
            Belt { centre: Vec3::new(33.0, 5.0, -71.0), radius: 140.0, half_width: 11.0, rock };
        let terrain = Terrain { belts: vec![belt.clone()], nebulae: Vec::new() };
        let all = (-40..40).flat_map(|x| (-40..40).map(move |z| Tile { x, z }));
        let rock: Vec<_> = all.filter(|&tile| terrain.ground(tile) == Ground::Rock).collect();
        assert!(rock.len() > 60);
        assert_eq!(belt.tiles(), rock);
    }

    #[test]
    fn a_point_is_in_the_tile_below_it_on_both_sides_of_zero() {
        assert_eq!(Tile::at(Vec3::new(-0.1, 9.0, 19.9)), Tile { x: -1, z: 1 });
        assert_eq!(Tile::at(Vec3::new(-10.0, 0.0, 0.0)), Tile { x: -1, z: 0 });
    }
}

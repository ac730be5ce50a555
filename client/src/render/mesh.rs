//! Builds flat-shaded meshes from lofted sections and plates.

use std::ops::Range;

use bevy::math::{Quat, Vec3, vec3};
use bytemuck::{Pod, Zeroable};

/// Mirrors `HullVertex` in `hull.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct HullVertex {
    position: Vec3,
    normal: Vec3,
    paint: Paint,
    shape: u32,
}

/// How much bare metal, team paint and glow a face has.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Paint([f32; 3]);

pub(super) const METAL: Paint = Paint([0.9, 0.12, 0.0]);
pub(super) const DARK: Paint = Paint([0.25, 0.06, 0.0]);
pub(super) const TEAM: Paint = Paint([0.08, 0.9, 0.04]);
pub(super) const GLOW: Paint = Paint([0.0, 0.0, 1.0]);

/// A cross-section of a loft: how far along its axis, then half its width and half its height.
pub(super) type Section = (f32, f32, f32);

/// Makes a mesh about one unit long.
pub(super) type Model = fn(&mut Builder);

/// Appends each model's vertices, and gives their ranges.
pub(super) fn build(models: &[Model], vertices: &mut Vec<HullVertex>) -> Vec<Range<u32>> {
    let build = |(shape, model): (u32, &Model)| {
        let first = vertices.len() as u32;
        model(&mut Builder { vertices, shape });
        first..vertices.len() as u32
    };
    (0..).zip(models).map(build).collect()
}

/// Appends the triangles of one shape. +z is forward and +y up.
pub(super) struct Builder<'a> {
    pub(super) vertices: &'a mut Vec<HullVertex>,
    pub(super) shape: u32,
}

impl Builder<'_> {
    /// A body along +z through `at`.
    pub(super) fn body(&mut self, at: Vec3, sides: usize, sections: &[Section], paint: Paint) {
        self.loft(at, Quat::IDENTITY, sides, sections, paint);
    }

    /// A body, and its mirror image on the other side of the ship.
    pub(super) fn pair(&mut self, at: Vec3, sides: usize, sections: &[Section], paint: Paint) {
        self.body(at, sides, sections, paint);
        self.body(at * vec3(-1.0, 1.0, 1.0), sides, sections, paint);
    }

    /// A round body along +y through `at`, from (height, radius) pairs.
    pub(super) fn tower(&mut self, at: Vec3, sides: usize, profile: &[(f32, f32)], paint: Paint) {
        let sections: Vec<Section> = profile.iter().map(|&(y, r)| (y, r, r)).collect();
        self.loft(at, Quat::from_rotation_arc(Vec3::Z, Vec3::Y), sides, &sections, paint);
    }

    /// A convex outline with no thickness, seen from both sides, and its mirror image.
    pub(super) fn wings(&mut self, outline: &[Vec3], paint: Paint) {
        for side in [1.0, -1.0] {
            let mut corners: Vec<Vec3> =
                outline.iter().map(|&p| p * vec3(side, 1.0, 1.0)).collect();
            self.face(&corners, paint);
            corners.reverse();
            self.face(&corners, paint);
        }
    }

    fn loft(&mut self, at: Vec3, turn: Quat, sides: usize, sections: &[Section], paint: Paint) {
        let ring = |&(z, width, height): &Section| -> Vec<Vec3> {
            (0..sides)
                .map(|i| {
                    // Half a step round, so that four sides make a box and not a diamond.
                    let angle = (i as f32 + 0.5) / sides as f32 * std::f32::consts::TAU;
                    at + turn * vec3(angle.sin() * -width, angle.cos() * height, z)
                })
                .collect()
        };
        let rings: Vec<Vec<Vec3>> = sections.iter().map(ring).collect();
        for pair in rings.windows(2) {
            for i in 0..sides {
                let next = (i + 1) % sides;
                self.face(&[pair[0][i], pair[0][next], pair[1][next], pair[1][i]], paint);
            }
        }
        if let [first, .., last] = &rings[..] {
            self.face(&first.iter().rev().copied().collect::<Vec<_>>(), paint);
            self.face(last, paint);
        }
    }

    /// Corners go anticlockwise seen from outside. Triangles with no area are left out.
    fn face(&mut self, corners: &[Vec3], paint: Paint) {
        for pair in corners[1..].windows(2) {
            let triangle = [corners[0], pair[0], pair[1]];
            let Some(normal) = (pair[0] - corners[0]).cross(pair[1] - corners[0]).try_normalize()
            else {
                continue;
            };
            let shape = self.shape;
            self.vertices.extend(triangle.map(|position| HullVertex {
                position,
                normal,
                paint,
                shape,
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_of_a_convex_loft_looks_outwards() {
        let mut vertices = Vec::new();
        let mut builder = Builder { vertices: &mut vertices, shape: 0 };
        builder.body(Vec3::ZERO, 6, &[(-1.0, 0.5, 0.3), (0.0, 0.6, 0.4), (1.0, 0.0, 0.0)], METAL);
        builder.tower(Vec3::ZERO, 4, &[(-1.0, 0.5), (1.0, 0.5)], METAL);

        assert_eq!(vertices.len(), 3 * (12 + 6 + 4) + 3 * 12);
        assert!(vertices.iter().all(|vertex| vertex.normal.dot(vertex.position) > 0.0));
    }
}

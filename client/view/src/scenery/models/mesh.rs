//! Builds flat-shaded meshes from lofted sections and plates.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3, vec3};

/// Mirrors the vertex in the window's `hull.wgsl` and the page's `hull.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct HullVertex {
    position: Vec3,
    normal: Vec3,
    paint: Paint,
    root: Vec3,
}

/// How much bare metal, team paint, glow and window a face has.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Paint([f32; 4]);

pub(super) const PALE: Paint = Paint([1.5, 0.03, 0.0, 0.0]);
pub(super) const METAL: Paint = Paint([0.7, 0.02, 0.0, 0.0]);
pub(super) const DARK: Paint = Paint([0.18, 0.01, 0.0, 0.0]);
pub(super) const CABINS: Paint = Paint([0.45, 0.01, 0.0, 1.0]);
pub(super) const TEAM: Paint = Paint([0.03, 0.9, 0.015, 0.0]);
pub(super) const GLOW: Paint = Paint([0.0, 0.0, 1.0, 0.0]);

/// A cross-section of a loft: how far along its axis, then half its width and half its height.
pub(super) type Section = (f32, f32, f32);

/// Makes a mesh about one unit long.
pub type Model = fn(&mut Builder);

/// Where a model's vertices are. The coarse ones come first.
pub struct Mesh {
    pub coarse: Range<u32>,
    pub whole: Range<u32>,
}

/// Appends each model's vertices.
pub fn build(models: &[Model], vertices: &mut Vec<HullVertex>) -> Vec<Mesh> {
    let build = |model: &Model| {
        let first = vertices.len() as u32;
        let mut builder = Builder { vertices, fine_from: None, root: Vec3::ZERO };
        model(&mut builder);
        let end = builder.vertices.len() as u32;
        Mesh { coarse: first..builder.fine_from.unwrap_or(end), whole: first..end }
    };
    models.iter().map(build).collect()
}

/// Appends the triangles of one model. +z is forward and +y up.
pub struct Builder<'a> {
    vertices: &'a mut Vec<HullVertex>,
    fine_from: Option<u32>,
    /// Where the part in hand is fixed to the rest.
    root: Vec3,
}

impl Builder<'_> {
    /// The parts from here on are drawn only up close, and grow out of the rest as it nears.
    pub(super) fn fine(&mut self) {
        self.fine_from = Some(self.vertices.len() as u32);
    }

    /// A slab across the keel, from the (x, z) corners of its right side, stern first.
    pub(super) fn plate(&mut self, side: &[(f32, f32)], heights: (f32, f32), paint: Paint) {
        let other_side = side.iter().rev().map(|&(x, z)| (-x, z));
        self.slab(&side.iter().copied().chain(other_side).collect::<Vec<_>>(), heights, paint);
    }

    /// A slab and its mirror image. Its (x, z) corners go forward along its outer side.
    pub(super) fn plates(&mut self, outline: &[(f32, f32)], heights: (f32, f32), paint: Paint) {
        self.slab(outline, heights, paint);
        self.slab(&outline.iter().rev().map(|&(x, z)| (-x, z)).collect::<Vec<_>>(), heights, paint);
    }

    /// A ring that stands on edge around `at`, and faces +z.
    pub(super) fn hoop(&mut self, at: Vec3, radius: f32, thickness: f32, paint: Paint) {
        let profile = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        let sections = profile
            .map(|(z, out)| (z * thickness, radius + out * thickness, radius + out * thickness));
        self.root = at;
        self.skin(&rings(at, Quat::IDENTITY, 12, &sections), paint);
    }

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
            self.root = corners[0];
            self.face(&corners, paint);
            corners.reverse();
            self.face(&corners, paint);
        }
    }

    fn loft(&mut self, at: Vec3, turn: Quat, sides: usize, sections: &[Section], paint: Paint) {
        self.root = at;
        self.solid(&rings(at, turn, sides, sections), paint);
    }

    /// A convex outline between two heights. Its top is bevelled, so that its edges catch the light.
    fn slab(&mut self, outline: &[(f32, f32)], (bottom, top): (f32, f32), paint: Paint) {
        let corners = || outline.iter().rev().map(|&(x, z)| vec3(x, 0.0, z));
        let middle = corners().sum::<Vec3>() / outline.len() as f32;
        let bevel = (top - bottom) * 0.35;
        let ring = |y: f32, inset: f32| -> Vec<Vec3> {
            let inwards = |corner: Vec3| {
                ((middle - corner) * 0.3).clamp(Vec3::splat(-inset), Vec3::splat(inset))
            };
            corners().map(|corner| (corner + inwards(corner)).with_y(y)).collect()
        };
        self.root = middle.with_y(bottom);
        self.solid(&[ring(bottom, 0.0), ring(top - bevel, 0.0), ring(top, bevel)], paint);
    }

    fn solid(&mut self, rings: &[Vec<Vec3>], paint: Paint) {
        self.skin(rings, paint);
        if let [first, .., last] = rings {
            self.face(&first.iter().rev().copied().collect::<Vec<_>>(), paint);
            self.face(last, paint);
        }
    }

    fn skin(&mut self, rings: &[Vec<Vec3>], paint: Paint) {
        for pair in rings.windows(2) {
            for i in 0..pair[0].len() {
                let next = (i + 1) % pair[0].len();
                self.face(&[pair[0][i], pair[0][next], pair[1][next], pair[1][i]], paint);
            }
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
            self.vertices.extend(triangle.map(|position| HullVertex {
                position,
                normal,
                paint,
                root: self.fine_from.map_or(position, |_| self.root),
            }));
        }
    }
}

fn rings(at: Vec3, turn: Quat, sides: usize, sections: &[Section]) -> Vec<Vec<Vec3>> {
    let ring = |&(z, width, height): &Section| {
        // Half a step round, so that four sides make a box and not a diamond.
        let angles = (0..sides).map(|i| (i as f32 + 0.5) / sides as f32 * std::f32::consts::TAU);
        angles
            .map(|angle| at + turn * vec3(angle.sin() * -width, angle.cos() * height, z))
            .collect()
    };
    sections.iter().map(ring).collect()
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, vec2};

    use super::*;
    use crate::scenery::models::{buildings, ships};

    #[test]
    fn every_face_of_a_convex_loft_looks_outwards() {
        let mut vertices = Vec::new();
        let mut builder = Builder { vertices: &mut vertices, fine_from: None, root: Vec3::ZERO };
        builder.body(Vec3::ZERO, 6, &[(-1.0, 0.5, 0.3), (0.0, 0.6, 0.4), (1.0, 0.0, 0.0)], METAL);
        builder.tower(Vec3::ZERO, 4, &[(-1.0, 0.5), (1.0, 0.5)], METAL);

        assert_eq!(vertices.len(), 3 * (12 + 6 + 4) + 3 * 12);
        assert!(vertices.iter().all(|vertex| vertex.normal.dot(vertex.position) > 0.0));
    }

    /// Which points of a fine grid a mesh covers, seen along the axis that `flatten` drops.
    fn outline(vertices: &[HullVertex], flatten: fn(Vec3) -> Vec2) -> Vec<bool> {
        let covers = |point: Vec2, triangle: &[HullVertex]| {
            let corner = |i: usize| flatten(triangle[i % 3].position) - point;
            (0..3).all(|i| corner(i).perp_dot(corner(i + 1)) > 0.0)
        };
        let points = (0..1600).map(|i| vec2((i % 40) as f32, (i / 40) as f32) * 0.0501 - 0.8);
        points.map(|point| vertices.chunks(3).any(|triangle| covers(point, triangle))).collect()
    }

    fn assert_distinct(models: &[Model], flatten: fn(Vec3) -> Vec2) {
        let mut vertices = Vec::new();
        let meshes = build(models, &mut vertices);
        let coarse = |mesh: &Mesh| &vertices[mesh.coarse.start as usize..mesh.coarse.end as usize];
        let outlines: Vec<_> = meshes.iter().map(|mesh| outline(coarse(mesh), flatten)).collect();
        for (i, a) in outlines.iter().enumerate() {
            for (j, b) in outlines[..i].iter().enumerate() {
                let both = a.iter().zip(b).filter(|&(&a, &b)| a && b).count();
                let either = a.iter().zip(b).filter(|&(&a, &b)| a || b).count();
                assert!(
                    both * 3 < either * 2,
                    "models {j} and {i} share {both} of {either} points"
                );
            }
        }
    }

    #[test]
    fn no_two_ships_from_above_or_buildings_from_the_side_share_two_thirds_of_an_outline() {
        assert_distinct(&ships::MODELS, |position| vec2(position.x, position.z));
        assert_distinct(&buildings::MODELS, |position| vec2(position.z, position.y));
    }

    #[test]
    fn every_face_of_a_plate_looks_outwards() {
        let mut vertices = Vec::new();
        build(
            &[|b| b.plate(&[(0.3, -0.5), (0.4, 0.0), (0.1, 0.5)], (-0.1, 0.1), METAL)],
            &mut vertices,
        );

        assert_eq!(vertices.len(), 3 * (2 * 12 + 2 * 4));
        assert!(vertices.iter().all(|vertex| vertex.normal.dot(vertex.position) > 0.0));
    }
}

//! Outlines each planet's zone on the plane of a flat galaxy.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::render::layers::territory::Wedge;

/// The galaxy's round edge lies this far beyond its outermost planet.
const MARGIN: f32 = 55.0;
const ROUND_CORNERS: usize = 96;

/// The Voronoi cells of `places`, as fans of triangles.
pub(super) fn wedges(places: &[Vec2]) -> Vec<Wedge> {
    let radius = places.iter().map(|place| place.length()).fold(0.0, f32::max) + MARGIN;
    let mut wedges = Vec::new();
    for (planet, &centre) in (0..).zip(places) {
        // Each corner, with the planet across the edge that starts there.
        let mut outline: Vec<(Vec2, u32)> = (0..ROUND_CORNERS)
            .map(|i| (Vec2::from_angle(i as f32 * TAU / ROUND_CORNERS as f32) * radius, planet))
            .collect();
        for (other, &place) in (0..).zip(places) {
            let nearer_to_it = |(corner, _): &(Vec2, u32)| {
                corner.distance_squared(place) < corner.distance_squared(centre)
            };
            if outline.iter().any(nearer_to_it) {
                outline = cut(&outline, centre.midpoint(place), place - centre, other);
            }
        }
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        wedges.extend(edges.map(|(&(a, neighbour), &(b, _))| Wedge {
            rim: [a, b],
            planet,
            neighbour,
        }));
    }
    wedges
}

/// Removes what lies beyond the line through `point` that faces `outward`.
fn cut(outline: &[(Vec2, u32)], point: Vec2, outward: Vec2, neighbour: u32) -> Vec<(Vec2, u32)> {
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (&(a, across), &(b, _)) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (beyond_a, beyond_b) = ((a - point).dot(outward), (b - point).dot(outward));
        if beyond_a <= 0.0 {
            kept.push((a, across));
        }
        if (beyond_a <= 0.0) != (beyond_b <= 0.0) {
            let crossing = a.lerp(b, beyond_a / (beyond_a - beyond_b));
            kept.push((crossing, if beyond_a <= 0.0 { neighbour } else { across }));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_neighbours_share_one_edge_halfway_between_them() {
        let wedges = wedges(&[vec2(-60.0, 0.0), vec2(60.0, 0.0)]);
        let shared: Vec<_> =
            wedges.iter().filter(|wedge| wedge.neighbour != wedge.planet).collect();

        assert_eq!(shared.len(), 2);
        assert!(shared.iter().flat_map(|wedge| wedge.rim).all(|corner| corner.x.abs() < 1e-3));
        let first = wedges.iter().filter(|wedge| wedge.planet == 0);
        assert!(first.flat_map(|wedge| wedge.rim).all(|corner| corner.x < 1e-3));
    }
}

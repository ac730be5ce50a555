//! Outlines each planet's zone on the plane of a flat galaxy.

use std::f32::consts::TAU;

use glam::Vec2;

use super::records::Wedge;

/// The galaxy's round edge lies this far beyond its outermost planet.
const MARGIN: f32 = 115.0;
/// The planets that pull on any edge of a zone are among this many nearest to its own.
const NEIGHBOURHOOD: usize = 32;
const ROUND_CORNERS: usize = 32;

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
        let mut neighbours: Vec<u32> = (0..places.len() as u32).collect();
        keep_nearest(&mut neighbours, places, centre, NEIGHBOURHOOD);
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        wedges.extend(edges.map(|(&(a, neighbour), &(b, _))| Wedge {
            rim: [a, b],
            planet,
            neighbour,
            near: nearest(places, &neighbours, a.midpoint(b)),
        }));
    }
    wedges
}

fn keep_nearest(planets: &mut Vec<u32>, places: &[Vec2], point: Vec2, count: usize) {
    if planets.len() > count {
        // Floats that are not negative are in the order of their bits.
        planets.select_nth_unstable_by_key(count, |&planet| {
            places[planet as usize].distance_squared(point).to_bits()
        });
        planets.truncate(count);
    }
}

/// With too few planets, each is named as often as any other, give or take one.
fn nearest<const N: usize>(places: &[Vec2], among: &[u32], point: Vec2) -> [u32; N] {
    let mut planets = among.to_vec();
    keep_nearest(&mut planets, places, point, N);
    std::array::from_fn(|i| planets[i % planets.len()])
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
    use glam::vec2;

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

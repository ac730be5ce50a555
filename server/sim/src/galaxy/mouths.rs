//! Where a wormhole or a gate opens beside a planet.

use glam::Vec3;
use myriad_protocol::{Chart, PlanetId};

use super::Arcs;
use crate::random::Random;

/// Between a mouth and the line of a lane.
const MOUTH_ROOM: f32 = 12.0;

/// At the edge of the planet's orbits, where there is never rock, and off its lanes.
pub(crate) fn mouth_offset(
    chart: &Chart,
    planet: PlanetId,
    orbits: f32,
    random: &mut Random,
) -> Vec3 {
    let (centre, distance) =
        (chart.planet(planet).position, chart.planet(planet).radius + orbits - 2.0);
    let mut arcs = Arcs::whole(centre, distance);
    for [a, b] in chart.lanes.iter().filter(|lane| lane.contains(&planet)) {
        arcs.clear_along(chart.planet(*a).position, chart.planet(*b).position, MOUTH_ROOM);
    }
    arcs.draw(random).map_or(Vec3::Y * distance, |point| point - centre)
}

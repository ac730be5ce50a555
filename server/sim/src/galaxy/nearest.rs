//! The nearest-planet grid, which says whose zone a point is in.

use glam::{IVec3, Vec3};
use myriad_protocol::insight::{NearestSlice, SliceCell};
use myriad_protocol::{Chart, PlanetId};

const CELLS: i32 = 32;

/// Each cell lists every planet that is nearest to some point in it, so the answer is exact.
pub(crate) struct NearestPlanet {
    centres: Vec<Vec3>,
    /// Per planet, half the distance to its nearest neighbour: all within is its own.
    sure_radius: Vec<f32>,
    half_width: f32,
    cell_starts: Vec<u32>,
    candidates: Vec<PlanetId>,
}

impl NearestPlanet {
    pub(crate) fn new(chart: &Chart) -> Self {
        let centres: Vec<_> = chart.planets.iter().map(|planet| planet.position).collect();
        let sure_radius = chart.planet_ids().map(|planet| {
            let others = chart.planet_ids().filter(|&other| other != planet);
            others.map(|other| chart.distance(planet, other)).fold(f32::INFINITY, f32::min) / 2.0
        });
        let half_width = chart.radius + 100.0;
        let cell = 2.0 * half_width / CELLS as f32;
        let (mut cell_starts, mut candidates, mut distances) = (vec![0], Vec::new(), Vec::new());
        for index in 0..CELLS.pow(3) {
            let corner = IVec3::new(index % CELLS, index / CELLS % CELLS, index / (CELLS * CELLS));
            let middle = (corner.as_vec3() + 0.5) * cell - half_width;
            distances.clear();
            distances.extend(centres.iter().map(|centre| centre.distance(middle)));
            // Moving to a corner changes the difference of two distances by at most the diagonal.
            let limit = distances.iter().copied().fold(f32::INFINITY, f32::min) + cell * 1.74;
            candidates.extend(chart.planet_ids().filter(|id| distances[id.index()] <= limit));
            cell_starts.push(candidates.len() as u32);
        }
        Self { centres, sure_radius: sure_radius.collect(), half_width, cell_starts, candidates }
    }

    pub(crate) fn sure_radius(&self, planet: PlanetId) -> f32 {
        self.sure_radius[planet.index()]
    }

    /// The layer of cells at this height.
    pub(crate) fn slice(&self, height: f32) -> NearestSlice {
        let cell = 2.0 * self.half_width / CELLS as f32;
        let layer = (((height + self.half_width) / cell) as i32).clamp(0, CELLS - 1);
        let mut slice =
            NearestSlice { cell, side: CELLS as u8, layer: layer as u8, cells: Vec::new() };
        let describe = |at: i32| {
            let index = (at % CELLS + CELLS * (layer + CELLS * (at / CELLS))) as usize;
            SliceCell {
                nearest: self.zone_of(slice.middle(at as usize), PlanetId(0)),
                candidates: (self.cell_starts[index + 1] - self.cell_starts[index]) as u16,
            }
        };
        slice.cells = (0..CELLS * CELLS).map(describe).collect();
        slice
    }

    /// `likely` spares the lookup when it is plainly right.
    #[inline]
    pub(crate) fn zone_of(&self, point: Vec3, likely: PlanetId) -> PlanetId {
        let distance = |planet: &PlanetId| self.centres[planet.index()].distance_squared(point);
        if distance(&likely) < self.sure_radius(likely) * self.sure_radius(likely) {
            return likely;
        }
        let key = |planet: &PlanetId| distance(planet).to_bits();
        let nearest = if point.abs().max_element() < self.half_width - 1.0 {
            let cell =
                ((point + self.half_width) * (CELLS as f32 / 2.0 / self.half_width)).as_ivec3();
            let index = (cell.x + CELLS * (cell.y + CELLS * cell.z)) as usize;
            let listed = self.cell_starts[index] as usize..self.cell_starts[index + 1] as usize;
            self.candidates[listed].iter().copied().min_by_key(key)
        } else {
            (0..self.centres.len() as u16).map(PlanetId).min_by_key(key)
        };
        nearest.unwrap_or(likely)
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::Tick;

    use super::*;
    use crate::random::{Purpose, Random};
    use crate::{MatchSetup, Rules};

    #[test]
    fn the_grid_agrees_with_measuring_every_planet_inside_the_galaxy_and_out() {
        let chart =
            MatchSetup::new(Rules::preset("classic").unwrap(), 40, 1).unwrap().chart().unwrap();
        let grid = NearestPlanet::new(&chart);
        let mut random = Random::new(1, 0, Tick(0), Purpose::Galaxy);
        for _ in 0..20_000 {
            let point = random.direction() * random.between([0.0, 1200.0]);
            let distance =
                |id: &PlanetId| chart.planet(*id).position.distance_squared(point).to_bits();
            assert_eq!(
                Some(grid.zone_of(point, PlanetId(3))),
                chart.planet_ids().min_by_key(distance)
            );
        }
    }
}

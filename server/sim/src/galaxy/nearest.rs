//! The nearest-planet grid, which says whose zone a point is in.

use glam::{IVec3, Vec3};
use myriad_protocol::insight::{NearestSlice, SliceCell};
use myriad_protocol::{Chart, PlanetId};

const CELLS: i32 = 32;
const RIVALS: usize = 16;

/// Each cell lists every planet that is nearest to some point in it, so the answer is exact.
pub(crate) struct NearestPlanet {
    centres: Vec<Vec3>,
    /// By planet.
    rivals: Vec<Rivals>,
    half_width: f32,
    cell_starts: Vec<u32>,
    candidates: Vec<PlanetId>,
}

/// A planet's nearest neighbours, by column, to be measured all at once.
struct Rivals {
    centres: [[f32; RIVALS]; 3],
    nearest: f32,
    /// Within this squared distance of the planet, no other can be nearer than it is.
    settle_within: f32,
}

impl Rivals {
    fn of(chart: &Chart, planet: PlanetId) -> Self {
        let others = chart.planet_ids().filter(|&other| other != planet);
        let mut others =
            Vec::from_iter(others.map(|it| (chart.distance(planet, it).to_bits(), it)));
        if others.len() > RIVALS {
            others.select_nth_unstable(RIVALS);
        }
        let distance =
            |index| others.get(index).map_or(f32::INFINITY, |it: &(_, _)| f32::from_bits(it.0));
        let centre = |index| {
            others.get(index).map_or(Vec3::INFINITY, |it: &(_, _)| chart.planet(it.1).position)
        };
        Self {
            centres: [0, 1, 2].map(|axis| std::array::from_fn(|index| centre(index)[axis])),
            nearest: (0..RIVALS).map(distance).fold(f32::INFINITY, f32::min),
            settle_within: (distance(RIVALS) * 0.499).powi(2),
        }
    }

    /// Whether a point at this squared distance from the planet is plainly in its zone.
    #[inline]
    fn leave_it(&self, point: Vec3, own: f32) -> bool {
        let [x, y, z] = &self.centres;
        let beaten = |it: usize| own < Vec3::new(x[it], y[it], z[it]).distance_squared(point);
        (0..RIVALS).fold(own < self.settle_within, |so_far, it| so_far & beaten(it))
    }
}

impl NearestPlanet {
    pub(crate) fn new(chart: &Chart) -> Self {
        let centres: Vec<_> = chart.planets.iter().map(|planet| planet.position).collect();
        let rivals = chart.planet_ids().map(|planet| Rivals::of(chart, planet)).collect();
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
        Self { centres, rivals, half_width, cell_starts, candidates }
    }

    /// Half the distance to its nearest neighbour: all within is its own.
    pub(crate) fn sure_radius(&self, planet: PlanetId) -> f32 {
        self.rivals[planet.index()].nearest / 2.0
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
        let own = self.centres[likely.index()].distance_squared(point);
        if self.rivals[likely.index()].leave_it(point, own) {
            likely
        } else {
            self.look_up(point).unwrap_or(likely)
        }
    }

    #[inline(never)]
    fn look_up(&self, point: Vec3) -> Option<PlanetId> {
        let key =
            |planet: &PlanetId| self.centres[planet.index()].distance_squared(point).to_bits();
        if point.abs().max_element() < self.half_width - 1.0 {
            let cell =
                ((point + self.half_width) * (CELLS as f32 / 2.0 / self.half_width)).as_ivec3();
            let index = (cell.x + CELLS * (cell.y + CELLS * cell.z)) as usize;
            let listed = self.cell_starts[index] as usize..self.cell_starts[index + 1] as usize;
            self.candidates[listed].iter().copied().min_by_key(key)
        } else {
            (0..self.centres.len() as u16).map(PlanetId).min_by_key(key)
        }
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
        for _ in 0..5000 {
            let point = random.direction() * random.between([0.0, 1200.0]);
            let distance =
                |id: &PlanetId| chart.planet(*id).position.distance_squared(point).to_bits();
            let mut planets = Vec::from_iter(chart.planet_ids());
            planets.sort_by_key(distance);
            for likely in [planets[0], planets[1], planets[20], PlanetId(3)] {
                assert_eq!(grid.zone_of(point, likely), planets[0]);
            }
        }
    }
}

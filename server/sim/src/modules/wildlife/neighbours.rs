//! A grid in which a creature finds those around it. It is built afresh for each step.

use glam::{UVec2, Vec2};
use myriad_protocol::Species;

use super::ecology::Life;
use super::habitat::Habitat;

const CELL: f32 = 48.0;

pub(super) struct Neighbours {
    radius: f32,
    cells_per_unit: f32,
    side: u32,
    /// By species, then row, then column, so that a row of a search is one run of `entries`.
    starts: Vec<u16>,
    /// Where each creature's leg ends, and its index.
    entries: Vec<(Vec2, u16)>,
}

impl Neighbours {
    pub(super) fn new(habitat: &Habitat) -> Self {
        let cells_per_unit = 1.0 / (CELL * habitat.scale);
        let side = (2.0 * habitat.radius * cells_per_unit) as u32 + 1;
        let (starts, entries) = (Vec::new(), Vec::new());
        Self { radius: habitat.radius, cells_per_unit, side, starts, entries }
    }

    pub(super) fn index(&mut self, lives: &[Life]) {
        let key = |life: &Life| self.key(life.shown.species, self.cell(life.place));
        let keys: Vec<_> = lives.iter().map(key).collect();
        self.starts.clear();
        self.starts.resize(Species::ALL.len() * (self.side * self.side) as usize + 1, 0);
        keys.iter().for_each(|&key| self.starts[key] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(lives.len(), (Vec2::ZERO, 0));
        for (index, (life, key)) in lives.iter().zip(keys).enumerate() {
            self.starts[key] -= 1;
            self.entries[usize::from(self.starts[key])] = (life.place, index as u16);
        }
    }

    /// The indices of those that were within `reach` of `place` when the step began.
    pub(super) fn around(
        &self,
        species: Species,
        place: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = usize> {
        let (low, high) = (self.cell(place - reach), self.cell(place + reach));
        let rows = (low.y..=high.y).flat_map(move |row| {
            let start =
                |column| usize::from(self.starts[self.key(species, UVec2::new(column, row))]);
            &self.entries[start(low.x)..start(high.x + 1)]
        });
        rows.filter(move |(other, _)| other.distance_squared(place) <= reach * reach)
            .map(|&(_, index)| index.into())
    }

    fn cell(&self, place: Vec2) -> UVec2 {
        ((place + self.radius) * self.cells_per_unit).as_uvec2().min(UVec2::splat(self.side - 1))
    }

    fn key(&self, species: Species, cell: UVec2) -> usize {
        ((species as u32 * self.side + cell.y) * self.side + cell.x) as usize
    }
}

//! The planet network: which planets the lanes join today.

use myriad_protocol::{Chart, PlanetId, Strategic};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Network {
    lanes: Vec<Vec<PlanetId>>,
    /// Planets that some route joins share a label.
    island: Vec<PlanetId>,
}

impl Network {
    pub(crate) fn new(chart: &Chart) -> Self {
        let mut network = Self { lanes: Strategic::new(chart).lanes, island: Vec::new() };
        network.label_islands();
        network
    }

    pub(crate) fn lanes(&self) -> &Vec<Vec<PlanetId>> {
        &self.lanes
    }

    pub(crate) fn are_connected(&self, a: PlanetId, b: PlanetId) -> bool {
        self.island[a.index()] == self.island[b.index()]
    }

    pub(crate) fn set_lane(&mut self, [a, b]: [PlanetId; 2], open: bool) {
        for (from, to) in [(a, b), (b, a)] {
            let lanes = &mut self.lanes[from.index()];
            lanes.retain(|&other| other != to);
            lanes.extend(open.then_some(to));
        }
        self.label_islands();
    }

    fn label_islands(&mut self) {
        let mut labels = vec![None; self.lanes.len()];
        for first in (0..self.lanes.len() as u16).map(PlanetId) {
            let mut frontier = vec![first];
            while let Some(planet) = frontier.pop() {
                if labels[planet.index()].is_none() {
                    labels[planet.index()] = Some(first);
                    frontier.extend(&self.lanes[planet.index()]);
                }
            }
        }
        self.island = labels.into_iter().flatten().collect();
    }
}

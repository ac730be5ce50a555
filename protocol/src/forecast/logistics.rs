//! What slows a fleet down, and what tires it. The simulation and the previews both go by this.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::frame::Kind;
use crate::limits::is_size;
use crate::{Chart, PlanetId, Strategic, Table, TeamId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logistics {
    /// The share of its speed that a ship keeps in a nebula.
    pub nebula_pace: f32,
    /// Within this distance of its home, or of a gate of its own, an attacker is fresh.
    pub supply_reach: f32,
    /// The extra damage that it takes twice as far away, or further, as a share.
    pub most_fatigue: f32,
}

impl Default for Logistics {
    fn default() -> Self {
        Self { nebula_pace: 1.0, supply_reach: 1.0, most_fatigue: 0.0 }
    }
}

impl Logistics {
    /// The share of extra damage that the team's ships take at a planet. It is 0 at a friendly one.
    pub fn fatigue(&self, chart: &Chart, state: &Strategic, team: TeamId, at: PlanetId) -> f32 {
        if self.most_fatigue == 0.0 || !chart.has_seat(team) || state.is_friendly(chart, at, team) {
            return 0.0;
        }
        let is_own = |&planet: &PlanetId| state.owner(planet) == Some(team);
        let gated = state.gates().map(|gate| gate.planets()).filter(|ends| ends.iter().all(is_own));
        let bases = gated.flatten().chain([chart.team(team).home]);
        let line = bases.map(|base| chart.distance(base, at)).fold(f32::INFINITY, f32::min);
        self.most_fatigue * (line / self.supply_reach - 1.0).clamp(0.0, 1.0)
    }

    /// How long a fleet takes over a way, without fights.
    pub fn flight_seconds(&self, chart: &Chart, state: &Strategic, way: &[PlanetId]) -> f32 {
        let length = |leg: &[PlanetId]| self.leg_length(chart, state, leg[0], leg[1]);
        way.windows(2).map(length).sum::<f32>() / state.pace(chart)
    }

    /// The open space that takes as long to cross as this lane.
    pub fn leg_length(
        &self,
        chart: &Chart,
        state: &Strategic,
        from: PlanetId,
        to: PlanetId,
    ) -> f32 {
        let [start, end] = [from, to].map(|planet| chart.planet(planet).position);
        let drag = match state.wormhole_between(from, to) {
            Some([entry, exit]) => {
                self.drag(chart, start, entry.position.as_vec3())
                    + self.drag(chart, exit.position.as_vec3(), end)
            }
            None => self.drag(chart, start, end),
        };
        state.leg_length(chart, from, to) + drag
    }

    /// What the nebulae on a straight line add to its length.
    pub fn drag(&self, chart: &Chart, from: Vec3, to: Vec3) -> f32 {
        chart.terrain.length_in_nebulae(from, to) * (1.0 / self.nebula_pace - 1.0)
    }
}

impl Table for Logistics {
    const KIND: Kind = Kind(67);

    fn fits(&self, _: &Chart) -> bool {
        is_size(self.nebula_pace)
            && is_size(self.supply_reach)
            && (0.0..=10.0).contains(&self.most_fatigue)
    }
}

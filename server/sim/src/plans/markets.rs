//! Where a team's resources are plentiful and where they are short, for its traders.

use glam::Vec3;
use myriad_protocol::PlanetId;
use serde::{Deserialize, Serialize};

use crate::random::Random;
use crate::ships::Goal;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Markets(pub Vec<Market>);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Market {
    pub planet: PlanetId,
    pub importance: f32,
    /// Each stock as a share of the team's largest.
    pub fill: Vec3,
}

impl Markets {
    /// Draws a planet that is short of something, then one that has more of it.
    pub(crate) fn route(&self, mut random: Random) -> Option<Goal> {
        let needs = self.0.iter().flat_map(|it| ((1.0 - it.fill) * it.importance).to_array());
        let need = random.draw(needs)?;
        let (receiver, resource) = (&self.0[need / 3], need % 3);
        let surplus =
            self.0.iter().map(|it| it.importance * (it.fill - receiver.fill)[resource].max(0.0));
        let supplier = &self.0[random.draw(surplus)?];
        Some(Goal::Fetch { from: supplier.planet, to: receiver.planet, resource: resource as u8 })
    }
}

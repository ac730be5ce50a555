//! Where a team's resources are plentiful and where they are short, for its traders.

use glam::Vec3;
use myriad_protocol::PlanetId;
use serde::{Deserialize, Serialize};

use super::Outlook;
use crate::dice::Dice;
use crate::ships::Goal;

/// A planet gets this share of its trade while it lacks the escort that it needs.
const UNESCORTED: f32 = 0.25;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Markets(Vec<Market>);

#[derive(Clone, Serialize, Deserialize)]
struct Market {
    planet: PlanetId,
    importance: f32,
    /// Each stock as a share of the team's largest.
    fill: Vec3,
}

impl Markets {
    pub(super) fn survey(outlook: &Outlook, importance: impl Fn(PlanetId) -> f32) -> Self {
        if !outlook.autopilot.economy {
            return Self::default();
        }
        let stock =
            |planet: PlanetId| Vec3::from(outlook.view.stocks[planet.index()].map(|n| n as f32));
        let largest = outlook.own.iter().map(|&planet| stock(planet)).fold(Vec3::ONE, Vec3::max);
        let is_unsafe = |planet| outlook.friends(planet) < outlook.advice(planet).escort;
        let market = |&planet| Market {
            planet,
            importance: importance(planet) * if is_unsafe(planet) { UNESCORTED } else { 1.0 },
            fill: stock(planet) / largest,
        };
        Self(outlook.own.iter().map(market).collect())
    }

    /// Draws a planet that is short of something, then one that has more of it.
    pub(crate) fn route(&self, mut dice: Dice) -> Option<Goal> {
        let needs = self.0.iter().flat_map(|it| ((1.0 - it.fill) * it.importance).to_array());
        let need = dice.draw(needs)?;
        let (receiver, resource) = (&self.0[need / 3], need % 3);
        let surplus =
            self.0.iter().map(|it| it.importance * (it.fill - receiver.fill)[resource].max(0.0));
        let supplier = &self.0[dice.draw(surplus)?];
        Some(Goal::Fetch { from: supplier.planet, to: receiver.planet, resource: resource as u8 })
    }
}

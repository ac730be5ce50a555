//! What the forces and the fleets are made of.

use serde::{Deserialize, Serialize};

use super::{Strategic, Table};
use crate::frame::Kind;
use crate::{Chart, ShipTypeId, Source, TeamId};

/// A few seconds old. They are shares and not counts, so that they cannot contradict a total.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Makeups(pub Vec<Makeup>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Makeup {
    /// A planet stands for all of the team's fighters in its zone.
    pub of: Source,
    pub team: TeamId,
    /// In percent of its strength, the largest first.
    pub shares: Vec<(ShipTypeId, u8)>,
}

impl Makeups {
    /// With [`Makeup::MOST_TYPES`], this keeps the table within its limit.
    pub const MOST: usize = 2048;

    pub fn of(&self, of: Source, team: TeamId) -> Option<&Makeup> {
        self.0.iter().find(|it| (it.of, it.team) == (of, team))
    }
}

impl Makeup {
    pub const MOST_TYPES: usize = 4;
}

impl Table for Makeups {
    const KIND: Kind = Kind(69);

    fn fits(&self, chart: &Chart) -> bool {
        self.0.iter().all(|Makeup { shares, .. }| {
            shares.len() <= Makeup::MOST_TYPES
                && shares.iter().all(|(kind, _)| kind.index() < chart.ship_types.len())
        })
    }

    /// An enemy's would count its ships that are out of sight.
    fn hide_from(&mut self, view: &Strategic, chart: &Chart) {
        self.0.retain(|makeup| view.knows(chart, makeup.team));
    }
}

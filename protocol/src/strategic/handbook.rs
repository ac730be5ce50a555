//! What each thing that a player chooses costs and does, in words made from the match's rules.

use serde::{Deserialize, Serialize};

use super::Table;
use crate::frame::Kind;
use crate::text::Line;
use crate::{Chart, Ticks};

/// Short enough that a handbook of the most types fits a table.
pub type Blurb = Line<120>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handbook {
    /// By type.
    pub ships: Vec<Blurb>,
    pub buildings: Vec<Blurb>,
    /// Forge, Fortress and Lab.
    pub roles: [Blurb; 3],
    /// Swarm, Balanced and Heavy.
    pub mixes: [Blurb; 3],
    /// The length of the victory countdown.
    pub hold: Ticks,
}

impl Table for Handbook {
    const KIND: Kind = Kind(68);

    fn fits(&self, chart: &Chart) -> bool {
        (self.ships.len(), self.buildings.len())
            == (chart.ship_types.len(), chart.building_types.len())
    }
}

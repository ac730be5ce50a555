//! What a simulation tells the feeds about its ships.

use serde::{Deserialize, Serialize};

use crate::pages::Tier;
use crate::{PlanetId, Ship};

/// A change in what can be seen of one ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sighting {
    /// It is new, or has a new course, zone or step of health.
    Seen { slot: ShipSlot, zone: PlanetId, tier: Tier, ship: Ship },
    /// Its slot is free for another. A ship that has not `died` has only gone out of sight.
    Gone { slot: ShipSlot, died: bool },
}

/// The row that a ship has for as long as it lives. A later ship may have the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShipSlot(u32);

impl ShipSlot {
    #[inline]
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// Below the most ships that were ever alive at once, give or take a few thousand.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Sighting {
    #[inline]
    pub fn slot(&self) -> ShipSlot {
        let (Self::Seen { slot, .. } | Self::Gone { slot, .. }) = *self;
        slot
    }
}

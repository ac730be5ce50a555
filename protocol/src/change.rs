//! What a replica tells of its own changes.

use crate::{PlanetId, Ship, Stamp};

/// Names a ship from the [`Change::Entered`] that brings it until it dies or leaves. Keys are
/// then reused, so they stay small enough to index a `Vec`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShipKey(u32);

/// One step in the life of a replica, for a renderer that keeps its own copy of the ships.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// Every ship is forgotten.
    Cleared,
    /// The changes up to the next `Snapshot` happened in the few ticks before this stamp.
    Snapshot(Stamp),
    /// A ship was built, crossed into `zone`, or joined the sample.
    Entered {
        key: ShipKey,
        zone: PlanetId,
        ship: Ship,
    },
    /// It has a new course or less health.
    Updated {
        key: ShipKey,
        ship: Ship,
    },
    Died {
        key: ShipKey,
    },
    /// It crossed into another zone, where it may enter under a new key, or left the sample.
    Left {
        key: ShipKey,
    },
}

/// Totals since the replica was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReplicaStats {
    pub snapshots: u64,
    pub checksums_verified: u64,
    /// Pages found to differ from the server's.
    pub checksum_mismatches: u64,
    /// Times that the server gave up on catching this viewer up, and started it afresh.
    pub resyncs: u64,
}

impl ShipKey {
    pub(crate) fn new(page_number: u32, slot: usize) -> Self {
        Self(page_number << 8 | slot as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

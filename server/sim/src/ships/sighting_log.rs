//! What the simulation tells the outside about its ships. Nothing here affects the match.

use myriad_protocol::{PlanetId, ShipSlot, Shot, Sighting};

use super::Body;

/// Keeps nothing until somebody watches.
#[derive(Default)]
pub(crate) struct SightingLog {
    pub watched: bool,
    pub sightings: Vec<Sighting>,
    pub shots: Vec<(PlanetId, Shot)>,
}

impl Body {
    pub(crate) fn sighting(&self, slot: ShipSlot) -> Sighting {
        Sighting::Seen { slot, zone: self.zone, tier: self.tier, ship: self.ship }
    }
}

impl SightingLog {
    #[inline]
    pub(crate) fn seen(&mut self, slot: ShipSlot, body: &Body) {
        if self.watched {
            self.sightings.push(body.sighting(slot));
        }
    }

    pub(crate) fn extend(&mut self, sightings: &[Sighting]) {
        if self.watched {
            self.sightings.extend_from_slice(sightings);
        }
    }

    pub(crate) fn died(&mut self, slot: ShipSlot) {
        if self.watched {
            self.sightings.push(Sighting::Gone { slot, died: true });
        }
    }

    #[inline]
    pub(crate) fn shot(&mut self, zone: PlanetId, shot: Shot) {
        if self.watched {
            self.shots.push((zone, shot));
        }
    }
}

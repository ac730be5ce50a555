//! What the simulation tells the outside about its ships. Nothing here affects the match.

use myriad_protocol::{Berth, PlanetId, Shot, Sighting};

use super::Body;

/// Keeps nothing until somebody watches.
#[derive(Default)]
pub(crate) struct Journal {
    pub watched: bool,
    pub sightings: Vec<Sighting>,
    pub shots: Vec<(PlanetId, Shot)>,
}

impl Body {
    pub(crate) fn sighting(&self, berth: Berth) -> Sighting {
        Sighting::Seen { berth, zone: self.zone, tier: self.tier, ship: self.ship }
    }
}

impl Journal {
    #[inline]
    pub(crate) fn seen(&mut self, berth: Berth, body: &Body) {
        if self.watched {
            self.sightings.push(body.sighting(berth));
        }
    }

    pub(crate) fn died(&mut self, berth: Berth) {
        if self.watched {
            self.sightings.push(Sighting::Gone { berth, died: true });
        }
    }

    #[inline]
    pub(crate) fn shot(&mut self, zone: PlanetId, shot: Shot) {
        if self.watched {
            self.shots.push((zone, shot));
        }
    }
}

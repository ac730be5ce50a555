//! What the simulation tells the outside about its ships. Nothing here affects the match.

use myriad_protocol::pages::Tier;
use myriad_protocol::{PlanetId, Ship, Shot};

use super::{Berth, Body};

/// A change in what can be seen of one ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sighting {
    /// It is new, or has a new course, zone or step of health.
    Seen { berth: Berth, zone: PlanetId, tier: Tier, ship: Ship },
    /// Its berth is free for another. A ship that has not `died` has only gone out of sight.
    Gone { berth: Berth, died: bool },
}

/// Keeps nothing until somebody watches.
#[derive(Default)]
pub(crate) struct Journal {
    pub watched: bool,
    pub sightings: Vec<Sighting>,
    pub shots: Vec<(PlanetId, Shot)>,
}

impl Sighting {
    pub fn berth(&self) -> Berth {
        let (Self::Seen { berth, .. } | Self::Gone { berth, .. }) = *self;
        berth
    }

    pub(crate) fn of(berth: Berth, body: &Body) -> Self {
        Self::Seen { berth, zone: body.zone, tier: body.tier, ship: body.ship }
    }
}

impl Journal {
    #[inline]
    pub(crate) fn seen(&mut self, berth: Berth, body: &Body) {
        if self.watched {
            self.sightings.push(Sighting::of(berth, body));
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

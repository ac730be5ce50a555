//! A match's audiences, and which of them a viewer belongs to.

use std::collections::{BTreeMap, BTreeSet};

use myriad_protocol::{AllianceId, Epoch, PlanetId, Score, Shot, Stamp, Ticks};
use myriad_sim::{Lookout, Sighting, Simulation};

use super::audience::Audience;
use super::tape::Tape;

/// What a viewer is entitled to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Vantage {
    /// Everything, after any delay.
    Spectator,
    /// What the alliance sees, at once. Without fog, that is everything.
    Side(AllianceId),
}

pub(super) struct Audiences {
    epoch: Epoch,
    has_fog: bool,
    /// The match was resumed under fog, and no spectator has been shown its present since.
    is_secret: bool,
    /// Everything, at once. The replay is of this one.
    pub live: Audience,
    /// Under fog, one for each alliance that has viewers.
    fogged: BTreeMap<AllianceId, (Lookout, Audience)>,
    /// It runs whenever there is a delay, since a spectator may come at any time.
    tape: Option<Tape>,
    pub delay: Ticks,
    sightings: Vec<Sighting>,
    shots: Vec<(PlanetId, Shot)>,
}

impl Audiences {
    pub(super) fn new(simulation: &mut Simulation, epoch: Epoch) -> Self {
        simulation.watch();
        let mut audiences = Self {
            epoch,
            has_fog: simulation.setup().rules.has_fog(),
            is_secret: false,
            live: Audience::new(simulation.chart().clone(), epoch),
            fogged: BTreeMap::new(),
            tape: None,
            delay: Ticks(0),
            sightings: Vec::new(),
            shots: Vec::new(),
        };
        let stamp = Stamp::new(simulation.tick(), Default::default());
        audiences.advance(simulation, stamp, &BTreeSet::new());
        // The first sightings are every ship, and far more than a snapshot will need room for.
        audiences.sightings = Vec::new();
        audiences.is_secret = audiences.has_fog && simulation.tick().0 > 0;
        audiences
    }

    /// Encodes the next snapshot, for viewers with these vantages.
    pub(super) fn advance(
        &mut self,
        simulation: &mut Simulation,
        stamp: Stamp,
        vantages: &BTreeSet<Vantage>,
    ) {
        simulation.drain_sightings(&mut self.sightings);
        simulation.drain_shots(&mut self.shots);
        let Self { epoch, live, sightings, shots, .. } = self;
        live.advance(stamp, sightings, shots, &simulation.strategic());

        match &mut self.tape {
            tape if self.delay == Ticks(0) => (*tape, self.is_secret) = (None, false),
            Some(tape) => {
                tape.delay = self.delay;
                tape.advance(live, sightings, shots);
            }
            tape => *tape = Some(Tape::new(self.delay, simulation, live, *epoch, self.is_secret)),
        }

        self.fogged.retain(|&alliance, _| vantages.contains(&Vantage::Side(alliance)));
        for &vantage in vantages {
            if let Vantage::Side(alliance) = vantage
                && !self.fogged.contains_key(&alliance)
                && let Some(lookout) = Lookout::new(simulation, alliance)
            {
                let audience = Audience::new(live.chart.clone(), *epoch);
                self.fogged.insert(alliance, (lookout, audience));
            }
        }
        for (lookout, audience) in self.fogged.values_mut() {
            let sightings = lookout.sightings(simulation, sightings);
            let shots = lookout.shots(simulation, shots);
            audience.advance(stamp, &sightings, &shots, &lookout.view(simulation));
        }
    }

    /// How many ships there are as far as a viewer knows, unless it knows of all that there are.
    pub(super) fn ships_known(&self, vantage: Vantage) -> Option<u32> {
        let audience = match vantage {
            Vantage::Spectator if self.delay > Ticks(0) => {
                self.tape.as_ref().map(|it| &it.audience)
            }
            Vantage::Side(side) if self.has_fog => self.fogged.get(&side).map(|(_, it)| it),
            _ => return None,
        };
        Some(audience.iter().flat_map(|it| &it.strategic.scores).map(Score::ships).sum())
    }

    /// Only right for the vantages of the last [`Self::advance`].
    pub(super) fn of(&mut self, vantage: Vantage) -> &mut Audience {
        let own = match vantage {
            Vantage::Spectator => self.tape.as_mut().map(|tape| &mut tape.audience),
            Vantage::Side(alliance) => self.fogged.get_mut(&alliance).map(|(_, audience)| audience),
        };
        own.unwrap_or(&mut self.live)
    }
}

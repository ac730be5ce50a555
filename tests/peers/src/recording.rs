//! The war that every contender is fed: what happened to each ship between snapshots.

use std::collections::HashMap;
use std::fmt;

use myriad_protocol::{Ship, ShipSlot, Sighting, TICKS_PER_SECOND, Tick};
use myriad_sim::{MatchSetup, Rules, Scenario, SetupError, Simulation};

use crate::Args;

pub(crate) const SNAPSHOTS_PER_SECOND: u32 = 10;
pub(crate) const TICKS_PER_SNAPSHOT: u32 = TICKS_PER_SECOND / SNAPSHOTS_PER_SECOND;

pub(crate) struct Recording {
    pub(crate) setup: MatchSetup,
    pub(crate) frames: Vec<Frame>,
    /// How many of the frames come before the measurement.
    pub(crate) lead_in: usize,
    /// The ships after the last frame, which is what every client must end up with.
    pub(crate) survivors: Vec<Ship>,
    pub(crate) state_hash: u64,
}

/// One snapshot's worth. The first frame brings every ship.
pub(crate) struct Frame {
    pub(crate) tick: Tick,
    pub(crate) sightings: Vec<Sighting>,
}

impl Recording {
    pub(crate) fn make(args: &Args) -> Result<Self, SetupError> {
        let rules = Rules::preset(&args.preset)?;
        let seed = args.seed.unwrap_or(rules.default_seed());
        let mut setup = MatchSetup::new(rules, args.teams, seed)?;
        setup.scenario = Scenario::MidWar { ships: args.ships };
        let mut simulation = Simulation::new(&setup, 1)?;
        simulation.watch();

        let mut ships = HashMap::<ShipSlot, Ship>::new();
        let record = |_| {
            (0..TICKS_PER_SNAPSHOT).for_each(|_| simulation.step());
            let mut sightings = Vec::new();
            simulation.drain_sightings(&mut sightings);
            for sighting in &sightings {
                match *sighting {
                    Sighting::Seen { slot, ship, .. } => ships.insert(slot, ship),
                    Sighting::Gone { slot, .. } => ships.remove(&slot),
                };
            }
            Frame { tick: simulation.tick(), sightings }
        };
        let frames =
            (0..(args.lead_in + args.seconds) * SNAPSHOTS_PER_SECOND).map(record).collect();
        Ok(Self {
            setup,
            frames,
            lead_in: (args.lead_in * SNAPSHOTS_PER_SECOND) as usize,
            survivors: ships.into_values().collect(),
            state_hash: simulation.state_hash(),
        })
    }

    /// Checks that `arrived` are the survivors in any order, each as `sent` would put it.
    pub(crate) fn check<T: Ord>(
        &self,
        arrived: impl Iterator<Item = T>,
        sent: impl Fn(&Ship) -> T,
    ) -> crate::Result<()> {
        let mut arrived: Vec<T> = arrived.collect();
        let mut expected: Vec<T> = self.survivors.iter().map(sent).collect();
        arrived.sort_unstable();
        expected.sort_unstable();
        if arrived == expected {
            return Ok(());
        }
        let right = arrived.iter().filter(|ship| expected.binary_search(ship).is_ok()).count();
        let (held, due) = (arrived.len(), expected.len());
        Err(format!("a client holds {held} of {due} ships, and {right} are as recorded").into())
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (setup, measured) = (&self.setup, &self.frames[self.lead_in..]);
        let seconds = measured.len() / SNAPSHOTS_PER_SECOND as usize;
        let sightings = || measured.iter().flat_map(|frame| &frame.sightings);
        let gone = sightings().filter(|sighting| matches!(sighting, Sighting::Gone { .. })).count();
        let (rules, teams, ships) = (setup.rules.name(), setup.seats.len(), self.survivors.len());
        writeln!(f, "{rules}, {teams} teams, seed {}, {ships} ships, all followed.", setup.seed)?;
        write!(
            f,
            "{seconds} s at {SNAPSHOTS_PER_SECOND} snapshots a second, with {} changes and {} deaths a second.",
            (sightings().count() - gone) / seconds,
            gone / seconds
        )
    }
}

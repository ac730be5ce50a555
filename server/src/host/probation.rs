//! Keeps a save whose parts contradict each other from bringing the server down.
//!
//! A simulation's state is a web of indices, and checking each against all others would repeat the
//! whole simulation's logic. So a copy is run before the save is accepted, which finds most
//! contradictions, and a resumed match that still trips over one is given up.

use std::time::Duration;

use myriad_protocol::{Epoch, TICKS_PER_SECOND};
use myriad_sim::Simulation;
use tracing::error;

use super::Host;
use crate::containment::contain;
use crate::feed::Feeds;
use crate::save::Flaw;

/// Long enough for every system to have had its turn.
const REHEARSED_TICKS: u32 = TICKS_PER_SECOND;

/// Runs a copy of the saved simulation for a moment.
pub(super) fn rehearse(checkpoint: &[u8]) -> Result<(), Flaw> {
    let rehearsal = contain(|| {
        let mut simulation = Simulation::restore(checkpoint, 1)?;
        let mut feeds = Feeds::new(&mut simulation, Epoch(0));
        for _ in 0..REHEARSED_TICKS {
            simulation.step();
            feeds.publish(&mut simulation, Duration::ZERO);
        }
        Ok(simulation.strategic().validate(simulation.chart())?)
    });
    rehearsal.map_err(|why| Flaw::damaged(format!("its match does not run: {why}")))?
}

impl Host {
    pub(super) fn on_probation(&mut self, work: impl FnOnce(&mut Self)) {
        if !self.resumption.as_ref().is_some_and(|resumption| resumption.has_war) {
            return work(self);
        }
        if let Err(why) = contain(|| work(self)) {
            error!("the resumed match is given up, because its save was damaged ({why})");
            self.notice("The saved match was damaged, and cannot go on.");
            self.war = None;
            self.return_to_lobby();
            self.settle();
        }
    }
}

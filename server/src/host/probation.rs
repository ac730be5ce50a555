//! Keeps a save whose parts contradict each other from bringing the server down.
//!
//! A simulation's state is a web of indices, and checking each against all others would repeat the
//! whole simulation's logic. So a copy is run before the save is accepted, which finds most
//! contradictions. A match that still fails within moments of resuming is set aside, or a server
//! that is restarted after each crash would never get past it. A later panic is a bug like any other.

use std::time::Duration;

use myriad_protocol::{Epoch, TICKS_PER_SECOND, Ticks};
use myriad_sim::Simulation;
use tracing::error;

use super::Host;
use super::stage::Stage;
use crate::containment::contain;
use crate::feed::Feeds;
use crate::save::Flaw;

/// Long enough for every system to have had its turn.
const REHEARSED_TICKS: u32 = TICKS_PER_SECOND;
pub(super) const LENGTH: Ticks = Ticks(10 * TICKS_PER_SECOND);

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
    rehearsal.map_err(|why| Flaw::unreadable(format!("its match does not run: {why}")))?
}

impl Host {
    pub(super) fn on_probation(&mut self, work: impl FnOnce(&mut Self)) {
        if self.stage.war().is_none_or(|war| war.simulation.tick() >= war.on_probation_until) {
            return work(self);
        }
        if let Err(why) = contain(|| work(self)) {
            error!("the match failed as it resumed ({why}); its save is kept, and the lobby opens");
            self.notice("The resumed match cannot go on. Its save is kept.");
            // Half changed as it may be, it must not be shelved.
            self.stage = Stage::LOBBY;
            self.return_to_lobby();
            self.settle();
        }
    }
}

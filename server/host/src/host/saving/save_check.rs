//! Keeps a save whose parts contradict each other from bringing the server down.
//!
//! A simulation's state is a web of indices, and checking each against all others would repeat the
//! whole simulation's logic. So a copy is run before the save is accepted, which finds most
//! contradictions. A match that still fails within moments of resuming is set aside, or a server
//! that is restarted after each crash would never get past it. A later panic is a bug like any other.

use std::time::Duration;

use myriad_protocol::{Epoch, TICKS_PER_SECOND};
use myriad_sim::Simulation;
use myriad_store::save::SaveFlaw;
use tracing::error;

use super::catch_panic::catch_panic;
use crate::stage::{SaveCheck, Stage, War};
use crate::{Host, SimulationFeeds};

/// Long enough for every system to have had its turn.
const REHEARSED_TICKS: u32 = TICKS_PER_SECOND;

/// Runs a copy of the saved simulation for a moment.
pub(crate) fn rehearse(checkpoint: &[u8]) -> Result<(), SaveFlaw> {
    let rehearsal = catch_panic(|| {
        let mut simulation = Simulation::restore(checkpoint, 1)?;
        let mut feeds = SimulationFeeds::new(&mut simulation, Epoch(0));
        for _ in 0..REHEARSED_TICKS {
            simulation.step();
            feeds.publish(&mut simulation, Duration::ZERO);
        }
        Ok(simulation.strategic().validate(simulation.chart())?)
    });
    rehearsal.map_err(|why| SaveFlaw::unreadable(format!("its match does not run: {why}")))?
}

impl Host {
    pub(crate) fn with_save_check(&mut self, work: impl FnOnce(&mut Self)) {
        let is_checked = |war: &War| {
            war.save_check.is_some_and(|SaveCheck { until, until_tick }| {
                self.now < until || war.is_running() && war.simulation.tick() < until_tick
            })
        };
        if !self.stage.war().is_some_and(is_checked) {
            return work(self);
        }
        if let Err(why) = catch_panic(|| work(self)) {
            error!("the match failed as it resumed ({why}); its save is kept, and the lobby opens");
            self.notice("The resumed match cannot go on. Its save is kept.");
            // Half changed as it may be, it must not be shelved.
            self.stage = Stage::LOBBY;
            self.return_to_lobby();
            self.settle();
        }
    }
}

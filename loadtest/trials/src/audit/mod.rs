//! Watches the server and every client, and panics as soon as one breaks a promise.

mod orders;
mod replicas;
mod restarts;

use std::collections::BTreeMap;

use myriad_protocol::control::Name;
use myriad_session::{Event, Session};
use myriad_sim::Simulation;

pub(crate) use self::replicas::difference;
pub(crate) use self::restarts::Mark;

#[derive(Default)]
pub(crate) struct Audit {
    pub(crate) orders: orders::Book,
    pub(crate) ships: replicas::Past,
    pub(crate) tally: Tally,
}

/// What is known of one session.
#[derive(Default)]
pub(crate) struct Tab {
    pub(crate) orders: orders::Unanswered,
    crash: Option<restarts::Crash>,
}

/// How often each thing happened, which shows what a run has put to the test.
#[derive(Default)]
pub(crate) struct Tally(pub(crate) BTreeMap<String, u64>);

impl Audit {
    /// Call it after each step of the server.
    pub(crate) fn observe(&mut self, simulation: Option<&Simulation>) {
        self.orders.observe(simulation);
        simulation.into_iter().for_each(|simulation| self.ships.observe(simulation));
    }

    pub(crate) fn hear(&mut self, who: &Name, session: &mut Session, tab: &mut Tab, event: &Event) {
        tab.follow_news(who, session, event, &mut self.tally);
        match event {
            Event::Reply(reply) => {
                self.orders.answer(who, session, &mut tab.orders, reply);
                let outcome = if reply.result.is_ok() { "acknowledged" } else { "refused" };
                self.tally.add(&format!("orders {outcome}"), 1);
            }
            Event::Snapshot { .. } => {
                let mismatches = session.replica().stats().checksum_mismatches;
                assert_eq!(mismatches, 0, "{who} has a page with a wrong checksum");
                if self.ships.check(who, session.replica()) {
                    self.tally.add("snapshots compared ship by ship", 1);
                }
            }
            Event::Joined { again: true } => self.tally.add("reconnections", 1),
            _ => {}
        }
        let errors = session.traffic().decode_errors;
        assert_eq!(errors, 0, "{who} cannot read the server: {:?}", session.link());
    }
}

impl Tally {
    pub(crate) fn add(&mut self, what: &str, times: u64) {
        match self.0.get_mut(what) {
            Some(count) => *count += times,
            None => drop(self.0.insert(what.into(), times)),
        }
    }
}

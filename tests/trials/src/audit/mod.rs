//! Watches the server and every client, and panics as soon as one breaks a promise.

mod orders;
mod replicas;
mod restarts;
mod rights;
mod sight;

use std::collections::BTreeMap;

use myriad_host::Host;
use myriad_host::admin::PlayerList;
use myriad_protocol::Epoch;
use myriad_protocol::control::Name;
use myriad_replay::Summary;
use myriad_session::{Event, Session, SessionCore};

pub(crate) use self::replicas::difference;
pub(crate) use self::restarts::{Ending, Mark};

#[derive(Default)]
pub(crate) struct Audit {
    pub(crate) orders: orders::Book,
    pub(crate) ships: replicas::Past,
    pub(crate) promises: restarts::Promises,
    pub(crate) rights: rights::Rights,
    sight: sight::Sight,
    /// The running server's.
    epoch: Option<Epoch>,
    /// A kick or a ban is then not sure to last, since the server plays on and says so.
    pub(crate) disk_has_failed: bool,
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
    pub(crate) fn observe(&mut self, host: &Host, roster: PlayerList) {
        let simulation = host.simulation();
        self.epoch = Some(host.epoch());
        self.orders.observe(simulation);
        self.promises.observe(simulation);
        if let Some(simulation) = simulation {
            self.ships.observe(simulation, host.epoch());
            self.sight.observe(&roster.players, simulation);
        }
        self.rights.observe(roster, host.phase(), simulation);
    }

    /// Call it before [`Self::observe`] sees a new server.
    pub(crate) fn check_restart(&mut self, ending: Ending, host: &Host) {
        let may_have_gone_back = !matches!(ending, Ending::Whole(_));
        self.promises.check_resumed(ending, host.simulation(), &mut self.tally);
        self.orders.note_restart(host.simulation(), may_have_gone_back);
        self.rights.note_restart(may_have_gone_back);
        if may_have_gone_back {
            self.sight.forget_who_has_played();
        }
    }

    pub(crate) fn hear(&mut self, who: &Name, session: &mut Session, tab: &mut Tab, event: &Event) {
        tab.follow_news(who, session, event, &mut self.tally);
        match event {
            Event::Reply(reply) => {
                let applied = self.orders.answer(who, session, &mut tab.orders, reply);
                if let Some((game, commands)) = applied
                    && session.replica().chart().is_some_and(|chart| chart.seed == game)
                {
                    self.promises.hear(session, commands, self.epoch);
                }
                let outcome = if reply.result.is_ok() { "acknowledged" } else { "refused" };
                self.tally.add(&format!("orders {outcome}"), 1);
            }
            Event::Snapshot { .. } => {
                let mismatches = session.replica().stats().checksum_mismatches;
                assert_eq!(mismatches, 0, "{who} has a page with a wrong checksum");
                self.promises.hear(session, 0, self.epoch);
                if self.sight.check(who, session) {
                    self.tally.add("snapshots checked for fog", 1);
                }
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

    /// For a snapshot that has come by `route` to somebody who gives no orders.
    pub(crate) fn look(&mut self, route: &str, session: &SessionCore) {
        let faults =
            (session.replica().stats().checksum_mismatches, session.traffic().decode_errors);
        assert_eq!(faults, (0, 0), "{route} gives what cannot be read");
        let who = Name::lossy(route);
        self.ships.check(&who, session.replica());
        let times = self.sight.check(&who, session).into();
        self.tally.add(&format!("checked for fog: {route}"), times);
    }

    pub(crate) fn check_download(&mut self, route: &str, replay: &Summary) {
        let times = self.sight.check_replay(replay).into();
        self.tally.add(&format!("checked for fog: {route}"), times);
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

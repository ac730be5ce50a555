//! Matches what clients were told of their orders against the simulation's log, one to one.

use std::collections::BTreeMap;

use myriad_protocol::control::{Name, OrderNumber, Reason, Reply};
use myriad_protocol::{Order, PlayerId, TeamId, Tick};
use myriad_session::Session;
use myriad_sim::{Command, Simulation};

/// An order, with the seed of the match that it is meant for.
#[derive(Debug, PartialEq)]
struct Given {
    game: u64,
    team: TeamId,
    order: Order,
}

#[derive(Debug)]
struct Applied {
    given: Given,
    author: PlayerId,
    tick: Tick,
    place_in_log: usize,
    /// A crash has gone back to before it. Its acknowledgement may still be on its way.
    is_undone: bool,
}

/// One session's orders that have had no reply.
#[derive(Default)]
pub(crate) struct Unanswered(BTreeMap<OrderNumber, Given>);

#[derive(Default)]
pub(crate) struct Book {
    /// How much of the present match's log has been read.
    read: usize,
    unacknowledged: Vec<Applied>,
    /// Left unanswered by clients that have ended. Each may have been applied, once.
    orphans: Vec<Given>,
}

impl Unanswered {
    pub(crate) fn give(&mut self, number: OrderNumber, game: u64, team: TeamId, order: Order) {
        let earlier = self.0.insert(number, Given { game, team, order });
        assert_eq!(earlier, None, "two orders have the number {}", number.0);
    }
}

impl Book {
    pub(super) fn observe(&mut self, simulation: Option<&Simulation>) {
        let Some(simulation) = simulation else { return self.read = 0 };
        let (game, log) = (simulation.chart().seed, simulation.log());
        // A crash shortens the log.
        for lost in self.unacknowledged.iter_mut().filter(|it| it.given.game == game) {
            lost.is_undone |= lost.place_in_log >= log.len();
        }
        for (place_in_log, &(tick, ref command)) in log.iter().enumerate().skip(self.read) {
            if let &Command::Order { team, author: Some(author), ref order } = command {
                let given = Given { game, team, order: order.clone() };
                self.unacknowledged.push(Applied {
                    given,
                    author,
                    tick,
                    place_in_log,
                    is_undone: false,
                });
            }
        }
        self.read = log.len();
    }

    pub(super) fn answer(
        &mut self,
        who: &Name,
        session: &Session,
        unanswered: &mut Unanswered,
        reply: &Reply,
    ) {
        let given = unanswered.0.remove(&reply.number);
        let given = given.unwrap_or_else(|| panic!("{who} has a second answer: {reply:?}"));
        let tick = match &reply.result {
            Ok(tick) => *tick,
            Err(why) => return assert!(!why.is(Reason::Forgotten), "{who}'s order was forgotten"),
        };
        let me = session.welcome().expect("a reply follows a welcome").you;
        let is_it = |it: &Applied| it.given == given && (it.author, it.tick) == (me, tick);
        let Some(found) = self.unacknowledged.iter().rposition(is_it) else {
            panic!("{who}'s order was acknowledged, and not applied: {given:?}, {reply:?}");
        };
        self.unacknowledged.remove(found);
    }

    /// The session that gave these has ended.
    pub(crate) fn close(&mut self, unanswered: Unanswered) {
        self.orphans.extend(unanswered.0.into_values());
    }

    /// Call it once no session is waiting for a reply.
    pub(crate) fn balance(&mut self) {
        for applied in self.unacknowledged.drain(..).filter(|it| !it.is_undone) {
            let Some(orphan) = self.orphans.iter().position(|it| *it == applied.given) else {
                panic!("an order was applied twice, or despite its refusal: {applied:?}");
            };
            self.orphans.swap_remove(orphan);
        }
        *self = Self { read: self.read, ..Self::default() };
    }
}

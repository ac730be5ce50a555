//! Matches what clients were told of their orders against the simulation's log, one to one.

use std::collections::BTreeMap;

use myriad_protocol::control::{Name, OrderNumber, Reason, Reply};
use myriad_protocol::{Order, PlayerId, TeamId, Tick};
use myriad_session::Session;
use myriad_sim::{Command, Simulation};

/// An order, with the seed of the match that it is meant for. A lobby's seed may yet change.
#[derive(Debug, PartialEq)]
struct Given {
    game: Option<u64>,
    team: TeamId,
    order: Order,
}

#[derive(Debug)]
struct Applied {
    game: u64,
    team: TeamId,
    order: Order,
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
    /// How much of each match's log has been read.
    read: BTreeMap<u64, usize>,
    unacknowledged: Vec<Applied>,
    /// Left unanswered by clients that have ended. Each may have been applied, once.
    orphans: Vec<Given>,
}

impl Applied {
    fn is(&self, given: &Given) -> bool {
        given.game.is_none_or(|game| game == self.game)
            && (self.team, &self.order) == (given.team, &given.order)
    }
}

impl Unanswered {
    pub(crate) fn give(
        &mut self,
        number: OrderNumber,
        game: Option<u64>,
        team: TeamId,
        order: Order,
    ) {
        let earlier = self.0.insert(number, Given { game, team, order });
        assert_eq!(earlier, None, "two orders have the number {}", number.0);
    }
}

impl Book {
    pub(super) fn observe(&mut self, simulation: Option<&Simulation>) {
        let Some(simulation) = simulation else { return };
        let (game, log) = (simulation.chart().seed, simulation.log());
        let read = self.read.insert(game, log.len()).unwrap_or(0);
        for (place_in_log, &(tick, ref command)) in log.iter().enumerate().skip(read) {
            if let &Command::Order { team, author: Some(author), ref order } = command {
                self.unacknowledged.push(Applied {
                    game,
                    team,
                    order: order.clone(),
                    author,
                    tick,
                    place_in_log,
                    is_undone: false,
                });
            }
        }
    }

    /// After a crash, whatever is not in the log of the resumed match may have been undone.
    pub(crate) fn note_restart(&mut self, resumed: Option<&Simulation>, may_have_gone_back: bool) {
        for applied in &mut self.unacknowledged {
            let log = resumed.filter(|it| it.chart().seed == applied.game).map(Simulation::log);
            let entry = log.and_then(|log| log.get(applied.place_in_log));
            applied.is_undone |=
                may_have_gone_back && !matches!(entry, Some((_, Command::Order { .. })));
        }
    }

    /// Returns how long the log must be for the order to be in it.
    pub(super) fn answer(
        &mut self,
        who: &Name,
        session: &Session,
        unanswered: &mut Unanswered,
        reply: &Reply,
    ) -> Option<(u64, usize)> {
        let given = unanswered.0.remove(&reply.number);
        let given = given.unwrap_or_else(|| panic!("{who} has a second answer: {reply:?}"));
        let tick = match &reply.result {
            Ok(tick) => *tick,
            Err(why) => {
                assert!(!why.is(Reason::Forgotten), "{who}'s order was forgotten");
                return None;
            }
        };
        let me = session.welcome().expect("a reply follows a welcome").you;
        let is_it = |it: &Applied| it.is(&given) && (it.author, it.tick) == (me, tick);
        let Some(found) = self.unacknowledged.iter().rposition(is_it) else {
            panic!("{who}'s order was acknowledged, and not applied: {given:?}, {reply:?}");
        };
        let applied = self.unacknowledged.remove(found);
        (!applied.is_undone).then_some((applied.game, applied.place_in_log + 1))
    }

    /// The session that gave these has ended.
    pub(crate) fn close(&mut self, unanswered: Unanswered) {
        self.orphans.extend(unanswered.0.into_values());
    }

    /// Call it once no session is waiting for a reply.
    pub(crate) fn balance(&mut self) {
        // Those that fit any match are used last.
        self.orphans.sort_by_key(|it| it.game.is_none());
        for applied in self.unacknowledged.drain(..).filter(|it| !it.is_undone) {
            let Some(orphan) = self.orphans.iter().position(|it| applied.is(it)) else {
                panic!("an order was applied twice, or despite its refusal: {applied:?}");
            };
            self.orphans.remove(orphan);
        }
        *self = Self { read: std::mem::take(&mut self.read), ..Self::default() };
    }
}

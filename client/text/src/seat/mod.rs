//! Takes commands one at a time, and tells what happens meanwhile. It has no clock, and does no I/O.

mod decide;
mod event_printer;
mod orders;
mod wait;

use std::ops::Deref;

use myriad_protocol::control::{OrderNumber, Phase, Refusal, Request};
use myriad_protocol::{FleetId, Order, TeamId, Tick};
use myriad_session::{Event, SessionCore};
use serde_json::Value;

use self::decide::{Action, confirm, decide};
use self::event_printer::EventPrinter;
pub(crate) use self::event_printer::is_informed;
use self::wait::Wait;
use crate::answers::{Message, Rules, Why};
use crate::command;
use crate::command::Mistake;
use crate::game::WarFollower;
use crate::terminal::input::Line;
use crate::terminal::output::Output;

/// A session, live or in lockstep. Its methods are those of [`SessionCore`].
pub(crate) trait Connection: Deref<Target = SessionCore> {
    fn order(&mut self, order: &Order) -> Result<OrderNumber, Refusal>;
    /// An [`Event::Synced`] follows once the server has dealt with it.
    fn request(&mut self, request: Request);
    fn watch_reasoning(&mut self, team: Option<TeamId>);
    /// Only of a lockstep match in this process.
    fn state_hash(&self) -> Option<u64>;
}

pub(crate) struct Seat {
    war: WarFollower,
    pub(crate) output: Output,
    /// The command under way, and its `id`.
    pending: Option<(Pending, Option<Value>)>,
    printer: EventPrinter,
}

pub(crate) enum Pending {
    /// Sent, and not yet answered.
    Order {
        number: OrderNumber,
        words: String,
    },
    /// Applied after `tick`. The answer waits for a later snapshot, which names the fleets.
    Effect {
        tick: Tick,
        fleets: Vec<FleetId>,
        words: String,
    },
    Request {
        request: Request,
        /// Of the rules, if those are what is asked for.
        key: Option<String>,
        refusal: Option<Mistake>,
    },
    /// Waits for reasoning that is no older than the question.
    Why {
        team: TeamId,
        asked: Tick,
    },
    Wait(Wait),
}

impl Seat {
    pub(crate) fn new(json: bool, has_rematch: bool) -> Self {
        let (output, printer) = (Output::new(json), EventPrinter::new(json, has_rematch));
        Self { war: WarFollower::default(), output, pending: None, printer }
    }

    pub(crate) fn pending(&self) -> Option<&Pending> {
        self.pending.as_ref().map(|(pending, _)| pending)
    }

    /// Starts on a line. False if it was the last.
    pub(crate) fn obey(&mut self, session: &mut impl Connection, line: Line) -> bool {
        let parsed = line.map_or_else(|why| Some((None, Err(why))), |line| command::parse(&line));
        let Some((id, command)) = parsed else { return true };
        let action = command.and_then(|command| decide(command, &self.war.game(session)));
        let tick = session.replica().stamp().unwrap_or_default().tick;
        let mut ask = |request: Request, key| {
            session.request(request.clone());
            Pending::Request { request, key, refusal: None }
        };
        let started = match action {
            Err(mistake) => Err(Message::Error(mistake)),
            Ok(Action::Answer(message)) => Err(message),
            Ok(Action::Request(request)) => Ok(ask(request, None)),
            Ok(Action::Rules(key)) => Ok(ask(Request::Rules, key)),
            Ok(Action::Order(order, words)) => (session.order(&order))
                .map(|number| Pending::Order { number, words })
                .map_err(|why| Message::Error(why.into())),
            Ok(Action::Why(team)) => {
                session.watch_reasoning(Some(team));
                Ok(Pending::Why { team, asked: tick })
            }
            Ok(Action::Hash) => Err(match session.state_hash() {
                Some(hash) => Message::Hash { tick: tick.0, state_hash: format!("{hash:016x}") },
                None => Message::Error(Mistake::usage("That needs --local --lockstep.")),
            }),
            Ok(Action::Wait(wait)) => {
                wait.answer(&self.war.game(session), false).map_or(Ok(Pending::Wait(wait)), Err)
            }
            Ok(Action::Quit) => {
                self.output.answer(&Message::done(""), id.as_ref());
                return false;
            }
        };
        match started {
            Ok(pending) => self.pending = Some((pending, id)),
            Err(answer) => self.output.answer(&answer, id.as_ref()),
        }
        true
    }

    pub(crate) fn hear(&mut self, session: &mut impl Connection, event: Event) {
        let busy = !matches!(self.pending, None | Some((Pending::Wait(_), _)));
        let has_stepped = self.war.follow(session, &event);
        let messages = self.printer.announce(&self.war.game(session), &event, has_stepped, busy);
        messages.iter().for_each(|message| self.output.tell(message));
        if let Some(answer) = self.advance(session, event, !messages.is_empty()) {
            self.finish(session, &answer);
        }
    }

    /// Moves the pending command on, and gives its answer if it is done.
    fn advance(&mut self, session: &SessionCore, event: Event, news: bool) -> Option<Message> {
        let ((pending, _), game) = (self.pending.as_mut()?, self.war.game(session));
        match (&mut *pending, event) {
            (Pending::Order { number, words }, Event::Reply(reply)) if reply.number == *number => {
                let tick = match reply.result {
                    Ok(tick) => tick,
                    Err(why) => return Some(Message::Error(why.into())),
                };
                let words = std::mem::take(words);
                *pending = Pending::Effect { tick, fleets: reply.fleets, words };
                None
            }
            (Pending::Effect { tick, fleets, words }, Event::Snapshot { stamp, .. }) => {
                // In a pause the tick stands still, and orders take effect all the same.
                let paused = matches!(session.phase(), Some(Phase::Paused { .. }));
                let answer = applied(session, fleets, words);
                let named =
                    matches!(&answer, Message::Ok { fleets: n, .. } if n.len() == fleets.len());
                (stamp.tick > *tick || (paused && named)).then_some(answer)
            }
            (Pending::Request { refusal, .. }, Event::Refused(why)) => {
                *refusal = Some(why.into());
                None
            }
            (Pending::Request { request, key, refusal }, Event::Synced) => {
                Some(match refusal.take() {
                    Some(mistake) => Message::Error(mistake),
                    None if *request == Request::Rules => Rules::of(session, key.as_deref())
                        .map_or_else(Message::Error, Message::Rules),
                    None => confirm(request, session),
                })
            }
            (Pending::Request { refusal, .. }, Event::Dropped(_)) => {
                let message = "The connection broke, so that may not have been done.";
                refusal.get_or_insert(Mistake::new("lost", message));
                None
            }
            (Pending::Why { .. }, Event::Refused(why)) => Some(Message::Error(why.into())),
            (Pending::Why { team, asked }, Event::Snapshot { .. }) => {
                let reasoning = session.replica().insight()?.reasoning.get(team)?;
                let war = game.war().ok().filter(|_| reasoning.at >= *asked)?;
                Some(Message::Why(Why::of(war, reasoning)))
            }
            (Pending::Wait(wait), _) => wait.answer(&game, news),
            _ => None,
        }
    }

    /// Answers the pending command with what is known, since no more will be waited for.
    pub(crate) fn expire(&mut self, session: &mut impl Connection) {
        let answer = match self.pending() {
            None => return,
            Some(Pending::Wait(wait)) => wait.expire(),
            Some(Pending::Effect { fleets, words, .. }) => applied(session, fleets, words),
            Some(Pending::Why { .. } | Pending::Order { .. } | Pending::Request { .. }) => {
                let message = "The server did not answer in time; try again.";
                Message::Error(Mistake::new("timeout", message))
            }
        };
        self.finish(session, &answer);
    }

    /// Answers the pending command, if there is one.
    pub(crate) fn finish(&mut self, session: &mut impl Connection, answer: &Message) {
        session.watch_reasoning(None);
        if let Some((_, id)) = self.pending.take() {
            self.output.answer(answer, id.as_ref());
        }
    }
}

fn applied(session: &SessionCore, fleets: &[FleetId], words: &str) -> Message {
    let name = |id| Some(session.strategic()?.fleets.get(id)?.name());
    Message::Ok { message: words.into(), fleets: fleets.iter().filter_map(name).collect() }
}

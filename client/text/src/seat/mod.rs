//! The main loop: takes commands one at a time, and tells what happens meanwhile.

mod decide;
mod event_printer;
mod orders;
mod wait;

use std::future::pending;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use myriad_protocol::control::{OrderNumber, Phase, Request};
use myriad_protocol::{FleetId, TeamId, Tick};
use myriad_session::{Event, Session};
use serde_json::Value;
use tokio::sync::mpsc::Receiver;

use self::decide::{Action, confirm, decide};
use self::event_printer::EventPrinter;
use self::wait::Wait;
use crate::answers::{Message, Why};
use crate::command;
use crate::command::Mistake;
use crate::error::Error;
use crate::game::Game;
use crate::terminal::input::Line;
use crate::terminal::output::Output;

/// In bytes a second. Text shows no ships, and the strategic state comes before them.
pub(crate) const BUDGET: u32 = 256_000 / 8;
/// How long an answer waits for a snapshot to show its order's effect.
const EFFECT_TIMEOUT: Duration = Duration::from_secs(2);
/// How long `why` waits for the server.
const WHY_TIMEOUT: Duration = Duration::from_secs(10);
/// Moons and counts of ships come in turns, and all have had one within this many snapshots.
const REFRESH_SNAPSHOTS: u8 = 5;
const REFRESH_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Seat {
    game: Game,
    output: Output,
    /// The command under way, and its `id`.
    pending: Option<(Pending, Option<Value>)>,
    printer: EventPrinter,
    /// The snapshots to come before every table shows the last order's effect.
    stale_for: u8,
    /// They are not waited for beyond this.
    stale_until: Instant,
}

enum Pending {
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
        deadline: Instant,
    },
    Request {
        request: Request,
        refusal: Option<Mistake>,
    },
    /// Waits for reasoning that is no older than the question.
    Why {
        team: TeamId,
        asked: Tick,
        deadline: Instant,
    },
    Wait(Wait),
}

impl Seat {
    pub(crate) fn new(session: Session, output: Output) -> Self {
        let printer = EventPrinter::new(output.json);
        Self {
            game: Game::new(session),
            output,
            pending: None,
            printer,
            stale_for: 0,
            stale_until: Instant::now(),
        }
    }

    /// Plays until `quit`, the end of the input or Ctrl+C, and then leaves in good order.
    pub(crate) async fn run(mut self, lines: Receiver<Line>) -> Result<(), Error> {
        tokio::select! {
            result = self.play(lines) => result?,
            Ok(()) = tokio::signal::ctrl_c() => {}
        }
        self.game.session.leave().await;
        Ok(())
    }

    async fn play(&mut self, mut lines: Receiver<Line>) -> Result<(), Error> {
        let typed = io::stdin().is_terminal();
        loop {
            let (listening, deadline) = match &self.pending {
                None if self.is_stale() => (false, Some(self.stale_until)),
                None => (event_printer::is_informed(&self.game), None),
                // A person's next line ends a wait, where a script's waits its turn.
                Some((Pending::Wait(wait), _)) => (typed, wait.deadline),
                Some((Pending::Effect { deadline, .. } | Pending::Why { deadline, .. }, _)) => {
                    (false, Some(*deadline))
                }
                Some(_) => (false, None),
            };
            tokio::select! {
                biased;
                () = sleep_until(deadline) => self.expire()?,
                event = self.game.session.next() => match event {
                    Some(Event::Closed(why)) => return Err(why.into()),
                    Some(event) => self.hear(event)?,
                    None => return Ok(()),
                },
                line = lines.recv(), if listening => {
                    self.finish(Message::done(""))?;
                    if !line.map_or(Ok(false), |line| self.obey(line))? {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn is_stale(&self) -> bool {
        self.stale_for > 0 && self.game.is_connected() && self.game.strategic().is_some()
    }

    /// Starts on a line. False if it was the last.
    fn obey(&mut self, line: Line) -> io::Result<bool> {
        self.game.session.note_input();
        let parsed = line.map_or_else(|why| Some((None, Err(why))), |line| command::parse(&line));
        let Some((id, command)) = parsed else { return Ok(true) };
        let started = match command.and_then(|command| decide(command, &self.game)) {
            Err(mistake) => Err(Message::Error(mistake)),
            Ok(Action::Answer(message)) => Err(message),
            Ok(Action::Order(order, words)) => (self.game.session.order(&order))
                .map(|number| Pending::Order { number, words })
                .map_err(|why| Message::Error(why.into())),
            Ok(Action::Request(request)) => {
                self.game.session.request(request.clone());
                self.game.session.sync();
                Ok(Pending::Request { request, refusal: None })
            }
            Ok(Action::Why(team)) => {
                self.game.session.watch_reasoning(Some(team));
                let asked = self.game.replica().stamp().unwrap_or_default().tick;
                Ok(Pending::Why { team, asked, deadline: Instant::now() + WHY_TIMEOUT })
            }
            Ok(Action::Wait(wait)) => {
                wait.answer(&self.game, false).map_or(Ok(Pending::Wait(wait)), Err)
            }
            Ok(Action::Quit) => {
                return self.output.answer(&Message::done(""), id.as_ref()).map(|()| false);
            }
        };
        match started {
            Ok(pending) => self.pending = Some((pending, id)),
            Err(answer) => self.output.answer(&answer, id.as_ref())?,
        }
        Ok(true)
    }

    fn hear(&mut self, event: Event) -> io::Result<()> {
        self.stale_for = match &event {
            Event::Reply(reply) if reply.result.is_ok() => {
                self.stale_until = Instant::now() + REFRESH_TIMEOUT;
                REFRESH_SNAPSHOTS + 1
            }
            Event::Snapshot { .. } => self.stale_for.saturating_sub(1),
            _ => self.stale_for,
        };
        let busy = !matches!(self.pending, None | Some((Pending::Wait(_), _)));
        let messages = self.printer.announce(&mut self.game, &event, busy);
        messages.iter().try_for_each(|message| self.output.tell(message))?;
        let news = !messages.is_empty();
        self.advance(event, news).map_or(Ok(()), |answer| self.finish(answer))
    }

    /// Moves the pending command on, and gives its answer if it is done.
    fn advance(&mut self, event: Event, news: bool) -> Option<Message> {
        let (pending, _) = self.pending.as_mut()?;
        match (&mut *pending, event) {
            (Pending::Order { number, words }, Event::Reply(reply)) if reply.number == *number => {
                let tick = match reply.result {
                    Ok(tick) => tick,
                    Err(why) => return Some(Message::Error(why.into())),
                };
                let (words, deadline) = (std::mem::take(words), Instant::now() + EFFECT_TIMEOUT);
                *pending = Pending::Effect { tick, fleets: reply.fleets, words, deadline };
                None
            }
            (Pending::Effect { tick, fleets, words, .. }, Event::Snapshot { stamp, .. }) => {
                // In a pause the tick stands still, and orders take effect all the same.
                let paused = matches!(self.game.phase(), Some(Phase::Paused { .. }));
                let answer = applied(&self.game, fleets, words);
                let named =
                    matches!(&answer, Message::Ok { fleets: n, .. } if n.len() == fleets.len());
                (stamp.tick > *tick || (paused && named)).then_some(answer)
            }
            (Pending::Request { refusal, .. }, Event::Refused(why)) => {
                *refusal = Some(why.into());
                None
            }
            (Pending::Request { request, refusal }, Event::Synced) => Some(match refusal.take() {
                Some(mistake) => Message::Error(mistake),
                None => confirm(request, &self.game),
            }),
            (Pending::Request { refusal, .. }, Event::Dropped(_)) => {
                let message = "The connection broke, so that may not have been done.";
                refusal.get_or_insert(Mistake::new("lost", message));
                None
            }
            (Pending::Why { .. }, Event::Refused(why)) => Some(Message::Error(why.into())),
            (Pending::Why { team, asked, .. }, Event::Snapshot { .. }) => {
                let reasoning = self.game.replica().insight()?.reasoning.get(team)?;
                let war = self.game.war().ok().filter(|_| reasoning.at >= *asked)?;
                Some(Message::Why(Why::of(war, reasoning)))
            }
            (Pending::Wait(wait), _) => wait.answer(&self.game, news),
            _ => None,
        }
    }

    fn expire(&mut self) -> io::Result<()> {
        match &self.pending {
            Some((Pending::Wait(wait), _)) => self.finish(wait.expire()),
            Some((Pending::Effect { fleets, words, .. }, _)) => {
                self.finish(applied(&self.game, fleets, words))
            }
            Some((Pending::Why { .. }, _)) => {
                let message = "The server gave no reasons in time; try again.";
                self.finish(Message::Error(Mistake::new("timeout", message)))
            }
            _ => {
                self.stale_for = 0;
                Ok(())
            }
        }
    }

    /// Answers the pending command, if there is one.
    fn finish(&mut self, answer: Message) -> io::Result<()> {
        self.game.session.watch_reasoning(None);
        self.pending.take().map_or(Ok(()), |(_, id)| self.output.answer(&answer, id.as_ref()))
    }
}

fn applied(session: &Session, fleets: &[FleetId], words: &str) -> Message {
    let name = |id| Some(session.strategic()?.fleets.get(id)?.name());
    Message::Ok { message: words.into(), fleets: fleets.iter().filter_map(name).collect() }
}

async fn sleep_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => pending().await,
    }
}

//! A session whose server is the referee of a lockstep match.

use std::io::{self, Stdin, Stdout};
use std::ops::Deref;
use std::time::Instant;

use myriad_local::LocalMatch;
use myriad_protocol::control::{Binding, Name, OrderNumber, Refusal, Request, SessionId};
use myriad_protocol::lockstep::{self, Ask, Turn};
use myriad_protocol::{Order, TeamId, Ticks};
use myriad_session::{Event, Identity, JoinOptions, SessionCore};

use crate::error::Error;
use crate::seat::Connection;

pub(crate) enum Referee {
    Local(Box<LocalMatch>),
    /// The league that has started this process, to seat one bot.
    Parent(Stdin, Stdout),
}

pub(crate) struct LockstepSession {
    core: SessionCore,
    referee: Referee,
    /// It stands still, so that nothing depends on how long anything takes.
    now: Instant,
}

impl LockstepSession {
    pub(crate) fn join(mut referee: Referee) -> Result<Self, Error> {
        // The referee knows who sits here, and reads no hello.
        let nowhere = "localhost:1".parse().expect("an address is an invite");
        let options = JoinOptions::new(nowhere, Identity::throwaway(), Name::lossy("Bot"));
        let now = Instant::now();
        let mut core = SessionCore::new(options, SessionId(0), now);
        core.connected(&Binding([0; 32]), now);
        let turn = match &mut referee {
            Referee::Local(local) => local.first_turn(),
            Referee::Parent(input, _) => lockstep::read(input).map_err(gone)?,
        };
        let mut session = Self { core, referee, now };
        session.receive(&turn);
        Ok(session)
    }

    /// Sends what there is to send, lets `wait` pass, and takes the answer.
    pub(crate) fn exchange(&mut self, wait: Ticks) -> Result<(), Error> {
        let control = self.core.take_control(self.now);
        let turn = match &mut self.referee {
            Referee::Local(local) => local.play(&control, wait)?,
            Referee::Parent(input, output) => {
                let ask = Ask::Play { control: control.into(), wait };
                lockstep::write(output, &ask).and_then(|()| lockstep::read(input)).map_err(gone)?
            }
        };
        self.receive(&turn);
        Ok(())
    }

    pub(crate) fn next_event(&mut self) -> Option<Event> {
        self.core.next_event()
    }

    /// A league listens to nobody once its match is over.
    pub(crate) fn is_abandoned(&self) -> bool {
        matches!(self.referee, Referee::Parent(..)) && self.is_over()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.strategic().is_some_and(|state| state.standing.outcome.is_some())
    }

    fn receive(&mut self, turn: &Turn) {
        self.core.receive_control(&turn.control, self.now);
        self.core.receive_snapshots(&turn.snapshots, self.now);
    }
}

fn gone(_: io::Error) -> Error {
    Error::RefereeGone
}

impl Deref for LockstepSession {
    type Target = SessionCore;

    fn deref(&self) -> &SessionCore {
        &self.core
    }
}

impl Connection for LockstepSession {
    fn order(&mut self, order: &Order) -> Result<OrderNumber, Refusal> {
        self.core.order(order)
    }

    fn request(&mut self, request: Request) {
        self.core.request(request);
        self.core.sync();
    }

    fn watch_reasoning(&mut self, team: Option<TeamId>) {
        self.core.watch_reasoning(team);
    }

    fn state_hash(&self) -> Option<u64> {
        match &self.referee {
            Referee::Local(local) => Some(local.state_hash()),
            Referee::Parent(..) => None,
        }
    }
}

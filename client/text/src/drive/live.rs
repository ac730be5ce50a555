//! Plays on a server, in real time.

use std::future::pending;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use myriad_protocol::control::{OrderNumber, Refusal, Request};
use myriad_protocol::{Order, TeamId};
use myriad_session::{Event, Session};

use crate::answers::Message;
use crate::error::Error;
use crate::seat::{Connection, Pending, Seat, is_informed};
use crate::terminal::Terminal;

/// In bytes a second. Text shows no ships, and the strategic state comes before them.
pub(crate) const BUDGET: u32 = 256_000 / 8;
/// How long an answer waits for a snapshot to show its order's effect.
const EFFECT_TIMEOUT: Duration = Duration::from_secs(2);
/// How long `why` waits for the server.
const WHY_TIMEOUT: Duration = Duration::from_secs(10);
/// Moons and counts of ships come in turns, and all have had one within this many snapshots.
const REFRESH_SNAPSHOTS: u8 = 5;
const REFRESH_TIMEOUT: Duration = Duration::from_secs(10);

/// Plays until `quit` or the end of the input.
pub(crate) async fn play(
    seat: &mut Seat,
    session: &mut Session,
    terminal: &mut Terminal,
) -> Result<(), Error> {
    // When the pending command began its present step, or else when the last one ended.
    let mut since = Instant::now();
    // The snapshots to come before every table shows the last order's effect.
    let mut stale_for = 0_u8;
    loop {
        terminal.write(seat.output.take())?;
        let is_stale = stale_for > 0 && session.is_connected() && session.strategic().is_some();
        let (listening, limit) = match seat.pending() {
            None if is_stale => (false, Some(REFRESH_TIMEOUT)),
            None => (is_informed(session), None),
            // A person's next line ends a wait, where a script's waits its turn.
            Some(Pending::Wait(wait)) => (terminal.is_typed(), wait.limit),
            Some(Pending::Effect { .. }) => (false, Some(EFFECT_TIMEOUT)),
            Some(Pending::Why { .. }) => (false, Some(WHY_TIMEOUT)),
            Some(Pending::Order { .. } | Pending::Request { .. }) => (false, None),
        };
        let step = seat.pending().map(discriminant);
        tokio::select! {
            biased;
            () = sleep_until(limit.map(|limit| since + limit)) => match step {
                Some(_) => seat.expire(session),
                None => stale_for = 0,
            },
            event = session.next() => match event {
                Some(Event::Closed(why)) => return Err(why.into()),
                Some(event) => {
                    stale_for = match &event {
                        Event::Reply(reply) if reply.result.is_ok() => REFRESH_SNAPSHOTS + 1,
                        Event::Snapshot { .. } => stale_for.saturating_sub(1),
                        _ => stale_for,
                    };
                    seat.hear(session, event);
                }
                None => return Ok(()),
            },
            line = terminal.read(listening) => {
                seat.finish(session, &Message::done(""));
                session.note_input();
                since = Instant::now();
                if !line?.is_some_and(|line| seat.obey(session, line)) {
                    return Ok(());
                }
            }
        }
        if seat.pending().map(discriminant) != step {
            since = Instant::now();
        }
    }
}

impl Connection for Session {
    fn order(&mut self, order: &Order) -> Result<OrderNumber, Refusal> {
        self.order(order)
    }

    fn request(&mut self, request: Request) {
        self.request(request);
        self.sync();
    }

    fn watch_reasoning(&mut self, team: Option<TeamId>) {
        self.watch_reasoning(team);
    }

    fn state_hash(&self) -> Option<u64> {
        None
    }
}

async fn sleep_until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => pending().await,
    }
}

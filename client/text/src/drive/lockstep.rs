//! Plays a match that moves only during `wait`.

use std::time::Duration;

use myriad_protocol::{Tick, Ticks};
use myriad_session::Event;
use tokio::time::{Instant, timeout};

use super::referee::LockstepSession;
use crate::error::{BotFault, Error};
use crate::seat::{Pending, Seat};
use crate::terminal::Terminal;
use crate::terminal::input::Line;

/// A bot that sends more lines than this while the match stands still is flooding.
const MOST_LINES: u32 = 10_000;
/// How long a league's bot has after the end, to ask how it went and to keep what it has learnt.
const FAREWELL: Duration = Duration::from_secs(1);

/// A bot is timed in steps of this, and no step counts for longer. So Ctrl+Z is not its fault.
const TIMING_STEP: Duration = Duration::from_millis(250);

/// What a bot has used up since the match last moved.
#[derive(Default)]
struct Allowance {
    lines: u32,
    /// Only the time in which it was waited for.
    time: Duration,
}

/// Plays until `quit` or the end of the input.
pub(crate) async fn play(
    seat: &mut Seat,
    session: &mut LockstepSession,
    terminal: &mut Terminal,
) -> Result<(), Error> {
    let (mut used, mut wait_began) = (Allowance::default(), Tick(0));
    loop {
        hear(seat, session)?;
        terminal.write(seat.output.take())?;
        let now = session.replica().stamp().unwrap_or_default().tick;
        match seat.pending() {
            None => {
                let line = match terminal.patience() {
                    _ if session.is_abandoned() => {
                        used.read(terminal, FAREWELL).await.unwrap_or(None)
                    }
                    Some(patience) => used.read(terminal, patience).await?,
                    None => terminal.read(true).await?,
                };
                wait_began = now;
                if !line.is_some_and(|line| seat.obey(session, line)) {
                    return Ok(());
                }
            }
            Some(Pending::Wait(_)) if session.is_abandoned() => return Ok(()),
            Some(Pending::Wait(wait)) if session.is_over() => {
                let answer = wait.outlast();
                seat.finish(session, &answer);
            }
            Some(Pending::Wait(wait)) => {
                let until = wait.limit.map_or(Tick::NEVER, |limit| wait_began + ticks(limit));
                if now >= until {
                    seat.expire(session);
                    continue;
                }
                // News is what differs between two snapshots, so none may be far from the last.
                session.exchange(until.since(now).min(Ticks::SECOND))?;
                used = Allowance::default();
                hear(seat, session)?;
                if let Some(Pending::Wait(wait)) = seat.pending().filter(|_| session.is_over()) {
                    let answer = wait.outlast();
                    seat.finish(session, &answer);
                }
                // So that a wait without end can be interrupted.
                tokio::task::yield_now().await;
            }
            // The referee answers at once, and that is all that will come.
            Some(_) => {
                session.exchange(Ticks(0))?;
                hear(seat, session)?;
                seat.expire(session);
            }
        }
    }
}

fn hear(seat: &mut Seat, session: &mut LockstepSession) -> Result<(), Error> {
    while let Some(event) = session.next_event() {
        match event {
            Event::Closed(why) | Event::Dropped(why) => return Err(why.into()),
            event => seat.hear(session, event),
        }
    }
    Ok(())
}

/// Any wait but one of no time at all lasts a tick.
fn ticks(time: Duration) -> Ticks {
    let nearest = (time.as_secs_f64() * f64::from(Ticks::SECOND.0)).round() as u32;
    Ticks(nearest.max(u32::from(!time.is_zero())))
}

impl Allowance {
    async fn read(
        &mut self,
        terminal: &mut Terminal,
        patience: Duration,
    ) -> Result<Option<Line>, BotFault> {
        self.lines += 1;
        if self.lines > MOST_LINES {
            return Err(BotFault::Flood(MOST_LINES));
        }
        while self.time < patience {
            let began = Instant::now();
            let line = timeout(TIMING_STEP, terminal.read(true)).await;
            self.time += began.elapsed().min(TIMING_STEP);
            if let Ok(line) = line {
                return line;
            }
        }
        Err(BotFault::Hang(patience))
    }
}

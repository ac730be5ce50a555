//! Steps a match, and lets each bot have its turn when its wait is over.
//!
//! All bots that are due are told of the same moment, and think side by side. Their orders are
//! carried out seat by seat in an order that the tick decides, so neither the load nor their speed can change it.

mod messages;
mod seat;

use std::io;
use std::path::{Path, PathBuf};

use myriad_feed::HistoryLog;
use myriad_host::{match_info, warn_of_failed_mods};
use myriad_protocol::control::{Name, ServerMessage, Text};
use myriad_protocol::lockstep::{Ask, Turn};
use myriad_protocol::{Order, TICKS_PER_SECOND, TeamId, Tick, Ticks};
use myriad_sim::{MatchSetup, Simulation};
use myriad_store::replay::Player;
use tracing::warn;

use self::seat::{Bot, Seat};
use crate::pipe::Pipe;
use crate::recorder::Recorder;
use crate::{Entrant, LockstepError};

pub struct Referee {
    simulation: Simulation,
    history_log: HistoryLog,
    seats: Vec<Seat>,
    forfeits: Vec<Forfeit>,
    recorder: Option<Recorder>,
}

/// A bot has failed, and its team has surrendered.
#[derive(Clone, Debug)]
pub struct Forfeit {
    pub team: TeamId,
    pub at: Tick,
    pub reason: Text,
}

impl Referee {
    /// `entrants` has one for each of the setup's seats.
    pub fn new(
        setup: MatchSetup,
        entrants: &[&Entrant],
        threads: usize,
    ) -> Result<Self, LockstepError> {
        Self::seating(setup, entrants, None, threads)
    }

    /// `local` is somebody in this process, who takes their team from its entrant.
    pub(crate) fn seating(
        mut setup: MatchSetup,
        entrants: &[&Entrant],
        local: Option<(Name, Option<TeamId>)>,
        threads: usize,
    ) -> Result<Self, LockstepError> {
        let taken = local.as_ref().and_then(|(_, team)| *team);
        let mut seats = Vec::from_iter(local.map(|(name, team)| Seat::new(name, team, None)));
        for (team, (seat, entrant)) in
            (0..=u8::MAX).map(TeamId).zip(setup.seats.iter_mut().zip(entrants))
        {
            seat.ai = match entrant {
                _ if Some(team) == taken => None,
                Entrant::Ai(ai) => Some(ai.clone()),
                Entrant::Program(program) => {
                    let bot = Bot::new(Pipe::open(program).map_err(LockstepError::NoSeat)?);
                    seats.push(Seat::new(program.nickname(), Some(team), Some(bot)));
                    None
                }
            };
        }
        let simulation = Simulation::new(&setup, threads)?;
        warn_of_failed_mods(&simulation);
        let history_log =
            HistoryLog::new(match_info(&simulation), simulation.tick(), &simulation.strategic());
        let mut referee =
            Self { simulation, history_log, seats, forfeits: Vec::new(), recorder: None };
        referee.greet();
        referee.wake_bots();
        Ok(referee)
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn forfeits(&self) -> &[Forfeit] {
        &self.forfeits
    }

    pub fn is_over(&self) -> bool {
        self.simulation.strategic().standing.outcome.is_some()
    }

    /// Call it before the first step.
    pub fn record_into(&mut self, folder: &Path) -> Result<(), LockstepError> {
        let players = self.seats.iter().filter_map(|Seat { member, .. }| {
            Some(Player::new(member.id, member.name.clone(), member.team?))
        });
        let recorder = Recorder::start(folder, &mut self.simulation, players.collect());
        let refusal = |cause| LockstepError::Replays { folder: folder.into(), cause };
        self.recorder = Some(recorder.map_err(refusal)?);
        Ok(())
    }

    /// Gives the file, if the match was being recorded.
    pub fn finish_recording(&mut self) -> Option<PathBuf> {
        Some(self.recorder.take()?.finish(&mut self.simulation))
    }

    /// Serves every bot whose turn it is, until it waits or is gone. Call it before each step.
    pub fn hear_bots(&mut self) -> Result<(), LockstepError> {
        // Whoever is heard later may see more. Fibonacci hashing shares that out at any pace of turns.
        let (seats, tick) = (self.seats.len(), self.simulation.tick().0);
        let first = ((u64::from(tick.wrapping_mul(0x9e37_79b9)) * seats as u64) >> 32) as usize;
        for index in (first..seats).chain(0..first) {
            while let Some(bot) = self.seats[index].bot.as_mut().filter(|bot| bot.is_thinking()) {
                let is_new = !std::mem::replace(&mut bot.has_spoken, true);
                match bot.pipe.hear() {
                    Ok(Ask::Play { control, wait }) => self.serve(index, &control, wait),
                    Ok(Ask::Leave(reason)) => self.forfeit(index, reason),
                    Ok(Ask::Unstartable(why)) => return Err(LockstepError::Unstartable(why)),
                    Err(_) if is_new => {
                        return Err(LockstepError::NoSeat(io::Error::other("it ended at once")));
                    }
                    Err(_) => self.forfeit(index, Text::lossy("its seat's process was ended")),
                }
            }
        }
        Ok(())
    }

    /// One tick.
    pub fn step(&mut self) {
        self.simulation.step();
        warn_of_failed_mods(&self.simulation);
        self.recorder.iter_mut().for_each(|recorder| recorder.follow(&mut self.simulation));
        if self.seats.is_empty() {
            return;
        }
        let (now, is_over) = (self.simulation.tick(), self.is_over());
        if is_over || now.0.is_multiple_of(TICKS_PER_SECOND) {
            self.history_log.observe(now, &self.simulation.strategic());
        }
        if is_over {
            self.tell_all(&ServerMessage::Lobby(self.lobby()));
        }
        self.wake_bots();
    }

    /// All that the seat has not been sent, with a snapshot if it is to have one.
    pub(crate) fn take_turn(&mut self, index: usize, with_snapshot: bool) -> Turn {
        self.seats[index].take_turn(with_snapshot, &self.simulation, &self.history_log)
    }

    fn wake_bots(&mut self) {
        let now = if self.is_over() { Tick::NEVER } else { self.simulation.tick() };
        for index in 0..self.seats.len() {
            if self.seats[index].bot.as_mut().is_some_and(|bot| bot.wakes(now)) {
                self.answer(index, true);
            }
        }
    }

    fn serve(&mut self, index: usize, control: &[u8], wait: Ticks) {
        let has_changed = self.hear(index, control);
        match &mut self.seats[index].bot {
            Some(bot) if wait > Ticks(0) => bot.waits_until = Some(self.simulation.tick() + wait),
            _ => self.answer(index, has_changed),
        }
    }

    fn answer(&mut self, index: usize, with_snapshot: bool) {
        let turn = self.take_turn(index, with_snapshot);
        self.seats[index].bot.iter_mut().for_each(|bot| bot.pipe.tell(&turn));
    }

    /// A bot whose team is out already may go as it likes.
    fn forfeit(&mut self, index: usize, reason: Text) {
        let Seat { member, .. } = self.seats[index].vacate();
        let (team, at) = (member.team.expect("a bot has a team"), self.simulation.tick());
        if self.simulation.order(team, Some(member.id), &Order::Surrender).is_ok() {
            let (name, seed) = (member.name.clone(), self.simulation.setup().seed);
            warn!("seed {seed}: {name} forfeits at {}: {reason}", at.clock());
            self.tell_all(&ServerMessage::Notice(Text::lossy(&format!(
                "{name} forfeits: {reason}"
            ))));
            self.forfeits.push(Forfeit { team, at, reason });
        }
    }
}

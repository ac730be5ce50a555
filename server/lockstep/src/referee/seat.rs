//! One person or bot in a lockstep match, and what they have been told.

use std::mem::take;

use myriad_feed::{Briefing, HistoryLog};
use myriad_host::RateLimit;
use myriad_protocol::control::{Member, Name, Presence, ServerMessage};
use myriad_protocol::insight::Finding;
use myriad_protocol::lockstep::Turn;
use myriad_protocol::{PlayerId, Strategic, TeamId, Tick};
use myriad_sim::{FogFilter, Simulation};

use crate::pipe::Pipe;

pub(super) struct Seat {
    pub member: Member,
    /// `None` for the local player, and for a bot that has gone.
    pub bot: Option<Bot>,
    /// Those of a live match, counted in game time.
    pub orders: RateLimit,
    pub talk: RateLimit,
    /// The team whose reasoning goes with the next snapshot.
    pub asks_why: Option<TeamId>,
    /// The control stream's bytes for the next turn. `None` once nobody reads them.
    control: Option<Vec<u8>>,
    briefing: Briefing,
}

pub(super) struct Bot {
    pub pipe: Pipe,
    pub waits_until: Option<Tick>,
    pub has_spoken: bool,
}

impl Seat {
    pub(super) fn new(name: Name, team: Option<TeamId>, bot: Option<Bot>) -> Self {
        // The id is in the hash, and must not depend on who else is there.
        let id = PlayerId(u64::from(team.map_or(u8::MAX, |team| team.0)) + 1);
        Self {
            member: Member {
                id,
                name,
                team,
                ready: true,
                presence: Presence::Here,
                pauses_left: 0,
            },
            bot,
            orders: RateLimit::ORDERS,
            talk: RateLimit::TALK,
            asks_why: None,
            control: Some(Vec::new()),
            briefing: Briefing::default(),
        }
    }

    pub(super) fn tell(&mut self, message: &ServerMessage) {
        self.control.iter_mut().for_each(|control| message.write(control));
    }

    pub(super) fn vacate(&mut self) -> &Self {
        (self.bot, self.control) = (None, None);
        self
    }

    pub(super) fn take_turn(
        &mut self,
        with_snapshot: bool,
        simulation: &Simulation,
        history_log: &HistoryLog,
    ) -> Turn {
        let (reasoning, mut snapshots) = (self.asks_why.take(), Vec::new());
        if with_snapshot || reasoning.is_some() {
            let view = self.view(simulation);
            snapshots =
                self.briefing.next(simulation.chart(), simulation.tick(), &view, history_log);
        }
        let reasoning = reasoning.and_then(|team| simulation.reasoning(team));
        snapshots.extend(reasoning.into_iter().flat_map(|it| Finding::Reasoning(it).to_frame()));
        let control = self.control.as_mut().map(take).unwrap_or_default();
        Turn { control: control.into(), snapshots: snapshots.into() }
    }

    /// The fog lifts at the end, as in a live match.
    fn view(&self, simulation: &Simulation) -> Strategic {
        let side = self.member.team.map(|team| simulation.chart().team(team).alliance);
        let side = side.filter(|_| simulation.outcome().is_none());
        match side.and_then(|side| FogFilter::new(simulation, side)) {
            Some(fog_filter) => fog_filter.view(simulation),
            None => Strategic { tables: simulation.tables(), ..simulation.strategic().clone() },
        }
    }
}

impl Bot {
    /// Its first turn is at the start.
    pub(super) fn new(pipe: Pipe) -> Self {
        Self { pipe, waits_until: Some(Tick(0)), has_spoken: false }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.waits_until.is_none()
    }

    /// Ends its wait, if that is over.
    pub(super) fn wakes(&mut self, now: Tick) -> bool {
        self.waits_until.take_if(|until| *until <= now).is_some()
    }
}

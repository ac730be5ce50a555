//! One person, known by their key, whether or not they are connected.

use std::time::Duration;

use myriad_feed::Inquiry;
use myriad_protocol::control::{
    Member, Micros, Name, PlayerKey, Presence, Rights, Role, ServerTime, SessionId,
};
use myriad_protocol::{Camera, PlayerId, TeamId, Tick, Ticks};
use myriad_store::save::records::{self, Standing};

use super::Look;
use crate::allowance::Allowance;
use crate::host::ConnectionId;
use crate::host::ledger::Ledger;

/// After this long without input, the autopilot takes a player's team and the lead passes on.
pub(in crate::host) const IDLE_AFTER: Duration = Duration::from_secs(90);
/// Whoever takes a team over from an AI is a latecomer for this long.
const SETTLING_IN: Ticks = Ticks(5 * 60 * Ticks::SECOND.0);

pub(in crate::host) struct Person {
    pub(in crate::host) id: PlayerId,
    pub(in crate::host) key: PlayerKey,
    pub(in crate::host) name: Name,
    pub(in crate::host) look: Look,
    /// The one session that may reconnect by itself. A kick leaves none.
    pub(in crate::host) session: Option<SessionId>,
    pub(in crate::host) connection: Option<Connection>,
    /// When they last came or went.
    pub(in crate::host) since: ServerTime,
    pub(in crate::host) last_input: ServerTime,
    /// The server's clock starts from zero, so `last_input` cannot reach back past a restart.
    pub(in crate::host) idle_before_restart: Duration,
    /// They have not been seen since the server resumed.
    pub(in crate::host) from_save: bool,
    pub(in crate::host) awaited_until: Option<ServerTime>,
    pub(in crate::host) camera: Option<Camera>,

    pub(in crate::host) role: Role,
    pub(in crate::host) team: Option<TeamId>,
    /// The team that they have commanded in this match, which rules out all others.
    pub(in crate::host) played_for: Option<TeamId>,
    pub(in crate::host) standing: Standing,
    pub(in crate::host) ready: bool,
    /// When they last voted to surrender.
    pub(in crate::host) voted_at: Option<ServerTime>,

    pub(in crate::host) ledger: Ledger,
    pub(in crate::host) limits: RateLimits,
    /// What everybody last heard about them, and what the journal did.
    pub(in crate::host) announced: Option<Member>,
    pub(in crate::host) journaled: Option<records::Person>,
}

pub(in crate::host) struct Connection {
    pub(in crate::host) id: ConnectionId,
    /// It has been told how things stand, and hears of changes from now on.
    pub(in crate::host) greeted: bool,
    pub(in crate::host) budget: u32,
    /// As the client tells it, for show.
    pub(in crate::host) round_trip: Micros,
    pub(in crate::host) min_round_trip: Duration,
    pub(in crate::host) watches_timings: bool,
    pub(in crate::host) inquiry: Inquiry,
    /// As it last heard them.
    pub(in crate::host) rights: Rights,
}

#[derive(Clone, Copy)]
pub(in crate::host) struct RateLimits {
    pub(in crate::host) orders: Allowance,
    pub(in crate::host) requests: Allowance,
    pub(in crate::host) changes: Allowance,
    pub(in crate::host) talk: Allowance,
}

impl RateLimits {
    const FRESH: Self = Self {
        // Good play is a dozen orders a minute, but a reconnection may bring a backlog.
        orders: Allowance::new(Duration::from_millis(100), 40),
        requests: Allowance::new(Duration::from_millis(100), 40),
        changes: Allowance::new(Duration::from_millis(500), 20),
        talk: Allowance::new(Duration::from_secs(1), 5),
    };

    /// Takes on what the seat's last holder has spent of that which others feel.
    pub(super) fn inherit(&mut self, earlier: &Self) {
        self.orders.inherit(earlier.orders);
        self.talk.inherit(earlier.talk);
    }
}

impl Person {
    pub(in crate::host) fn new(
        id: PlayerId,
        key: PlayerKey,
        name: Name,
        role: Role,
        now: ServerTime,
    ) -> Self {
        Self {
            id,
            key,
            look: Look::of(&name),
            name,
            session: None,
            connection: None,
            since: now,
            last_input: now,
            idle_before_restart: Duration::ZERO,
            from_save: false,
            awaited_until: None,
            camera: None,
            role,
            team: None,
            played_for: None,
            standing: Standing::default(),
            ready: false,
            voted_at: None,
            ledger: Ledger::default(),
            limits: RateLimits::FRESH,
            announced: None,
            journaled: None,
        }
    }

    pub(in crate::host) fn record(&self, now: ServerTime) -> records::Person {
        let &Self { id, key, session, role, team, played_for, standing, .. } = self;
        let idle_for = self.is_expected(now).then(|| self.idle_for(now));
        let name = self.name.clone();
        records::Person { id, key, name, session, idle_for, role, team, played_for, standing }
    }

    /// Starts their idle time afresh.
    pub(in crate::host) fn touch(&mut self, now: ServerTime) {
        (self.last_input, self.idle_before_restart) = (now, Duration::ZERO);
    }

    pub(in crate::host) fn idle_for(&self, now: ServerTime) -> Duration {
        now.since(self.last_input).saturating_add(self.idle_before_restart)
    }

    /// Zero while they are connected.
    pub(in crate::host) fn away_for(&self, now: ServerTime) -> Duration {
        if self.connection.is_some() { Duration::ZERO } else { now.since(self.since) }
    }

    /// Connected, or about to be again after a restart.
    pub(in crate::host) fn is_expected(&self, now: ServerTime) -> bool {
        self.connection.is_some() || self.awaited_until.is_some_and(|until| now < until)
    }

    pub(in crate::host) fn is_idle(&self, now: ServerTime) -> bool {
        self.idle_for(now) >= IDLE_AFTER
    }

    /// Whether their team has only just been taken over from an AI.
    pub(in crate::host) fn is_latecomer(&self, tick: Tick) -> bool {
        self.standing.took_over_at.is_some_and(|at| tick.since(at) < SETTLING_IN)
    }

    pub(in crate::host) fn presence(&self, now: ServerTime) -> Presence {
        match self.connection {
            None => Presence::Away,
            // Watching takes no input.
            Some(_) if self.team.is_some() && self.is_idle(now) => Presence::Idle,
            Some(_) => Presence::Here,
        }
    }

    pub(in crate::host) fn is_spectating(&self) -> bool {
        self.connection.is_some() && self.team.is_none()
    }

    /// They came to play, and have had to watch.
    pub(in crate::host) fn wants_a_seat(&self) -> bool {
        self.is_spectating() && self.role == Role::Player
    }

    /// Whether the others see them.
    pub(in crate::host) fn is_listed(&self) -> bool {
        self.connection.is_some() || self.team.is_some()
    }

    pub(in crate::host) fn member(&self, pauses_left: u8, now: ServerTime) -> Option<Member> {
        let Self { id, team, ready, .. } = *self;
        let presence = self.presence(now);
        let member = || Member { id, name: self.name.clone(), team, ready, presence, pauses_left };
        self.is_listed().then(member)
    }
}

//! One person, known by their key, whether or not they are connected.

use std::time::Duration;

use myriad_feed::Inquiry;
use myriad_protocol::control::{
    Member, Micros, Name, PlayerKey, Presence, Rights, Role, ServerTime, SessionId,
};
use myriad_protocol::{Camera, PlayerId, TeamId, Tick, Ticks};
use myriad_store::save::records::{self, Standing};

use super::Look;
use super::replies::ReplyCache;
use crate::ConnectionId;
use crate::rate_limit::RateLimit;

/// After this long without input, the autopilot takes a player's team and the lead passes on.
pub(crate) const IDLE_AFTER: Duration = Duration::from_secs(90);
/// Whoever takes a team over from an AI is a latecomer for this long.
const SETTLING_IN: Ticks = Ticks(5 * 60 * Ticks::SECOND.0);

pub(crate) struct Person {
    pub(crate) id: PlayerId,
    pub(crate) key: PlayerKey,
    pub(crate) name: Name,
    pub(crate) look: Look,
    /// The one session that may reconnect by itself. A kick leaves none.
    pub(crate) session: Option<SessionId>,
    pub(crate) connection: Option<Connection>,
    /// When they last came or went.
    pub(crate) since: ServerTime,
    pub(crate) last_input: ServerTime,
    /// The server's clock starts from zero, so `last_input` cannot reach back past a restart.
    pub(crate) idle_before_restart: Duration,
    /// They have not been seen since the server resumed.
    pub(crate) from_save: bool,
    pub(crate) awaited_until: Option<ServerTime>,
    pub(crate) camera: Option<Camera>,

    pub(crate) role: Role,
    pub(crate) team: Option<TeamId>,
    /// The team that they have commanded in this match, which rules out all others.
    pub(crate) played_for: Option<TeamId>,
    pub(crate) standing: Standing,
    pub(crate) ready: bool,
    /// When they last voted to surrender.
    pub(crate) voted_at: Option<ServerTime>,

    pub(crate) reply_cache: ReplyCache,
    pub(crate) limits: RateLimits,
    /// What everybody last heard about them, and what the journal did.
    pub(crate) announced: Option<Member>,
    pub(crate) journaled: Option<records::Person>,
}

#[derive(Default)]
pub(crate) struct Connection {
    pub(crate) id: ConnectionId,
    /// It has been told how things stand, and hears of changes from now on.
    pub(crate) greeted: bool,
    pub(crate) budget: u32,
    /// As the client tells it, for show.
    pub(crate) round_trip: Micros,
    pub(crate) min_round_trip: Duration,
    pub(crate) watches_timings: bool,
    pub(crate) watches_casters: bool,
    pub(crate) is_casting: bool,
    /// It came with the feed's secret, and may only watch.
    pub(crate) is_broadcast: bool,
    pub(crate) inquiry: Inquiry,
    /// As it last heard them.
    pub(crate) rights: Rights,
}

#[derive(Clone, Copy)]
pub(crate) struct RateLimits {
    pub(crate) orders: RateLimit,
    pub(crate) requests: RateLimit,
    pub(crate) changes: RateLimit,
    pub(crate) talk: RateLimit,
}

impl RateLimits {
    const FRESH: Self = Self {
        orders: RateLimit::ORDERS,
        requests: RateLimit::REQUESTS,
        changes: RateLimit::new(Duration::from_millis(500), 20),
        talk: RateLimit::TALK,
    };

    /// Takes on what the seat's last holder has spent of that which others feel.
    pub(super) fn inherit(&mut self, earlier: &Self) {
        self.orders.inherit(earlier.orders);
        self.talk.inherit(earlier.talk);
    }
}

impl Person {
    pub(crate) fn new(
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
            reply_cache: ReplyCache::default(),
            limits: RateLimits::FRESH,
            announced: None,
            journaled: None,
        }
    }

    pub(crate) fn record(&self, now: ServerTime) -> records::Person {
        let &Self { id, key, session, role, team, played_for, standing, .. } = self;
        let idle_for = self.is_expected(now).then(|| self.idle_for(now));
        let name = self.name.clone();
        records::Person { id, key, name, session, idle_for, role, team, played_for, standing }
    }

    /// Starts their idle time afresh.
    pub(crate) fn touch(&mut self, now: ServerTime) {
        (self.last_input, self.idle_before_restart) = (now, Duration::ZERO);
    }

    pub(crate) fn idle_for(&self, now: ServerTime) -> Duration {
        now.since(self.last_input).saturating_add(self.idle_before_restart)
    }

    /// Zero while they are connected.
    pub(crate) fn away_for(&self, now: ServerTime) -> Duration {
        if self.connection.is_some() { Duration::ZERO } else { now.since(self.since) }
    }

    /// Connected, or about to be again after a restart.
    pub(crate) fn is_expected(&self, now: ServerTime) -> bool {
        self.connection.is_some() || self.awaited_until.is_some_and(|until| now < until)
    }

    pub(crate) fn is_idle(&self, now: ServerTime) -> bool {
        self.idle_for(now) >= IDLE_AFTER
    }

    /// Getting up from a seat does not open the other teams' plans to somebody who can sit again.
    pub(crate) fn allegiance(&self) -> Option<TeamId> {
        self.team.or(self.played_for)
    }

    /// Whether their team has had players from the start.
    pub(crate) fn began_the_match(&self) -> bool {
        self.played_for.is_some() && self.standing.took_over_at.is_none()
    }

    /// Whether their team has only just been taken over from an AI.
    pub(crate) fn is_latecomer(&self, tick: Tick) -> bool {
        self.standing.took_over_at.is_some_and(|at| tick.since(at) < SETTLING_IN)
    }

    pub(crate) fn presence(&self, now: ServerTime) -> Presence {
        match self.connection {
            None => Presence::Away,
            // Watching takes no input.
            Some(_) if self.team.is_some() && self.is_idle(now) => Presence::Idle,
            Some(_) => Presence::Here,
        }
    }

    pub(crate) fn is_spectating(&self) -> bool {
        self.connection.is_some() && self.team.is_none()
    }

    pub(crate) fn is_broadcast(&self) -> bool {
        self.connection.as_ref().is_some_and(|it| it.is_broadcast)
    }

    /// They came to play, and have had to watch.
    pub(crate) fn wants_a_seat(&self) -> bool {
        self.is_spectating() && self.role == Role::Player
    }

    /// Whether the others see them.
    pub(crate) fn is_listed(&self) -> bool {
        self.connection.is_some() || self.team.is_some()
    }

    pub(crate) fn member(&self, pauses_left: u8, now: ServerTime) -> Option<Member> {
        let Self { id, team, ready, .. } = *self;
        let presence = self.presence(now);
        let member = || Member { id, name: self.name.clone(), team, ready, presence, pauses_left };
        self.is_listed().then(member)
    }
}

//! The session as a state machine: bytes and times go in, bytes and events come out.

mod clock;
mod commands;
mod download;
mod echoes;
mod receive;
mod referrals;
mod silence;
mod view;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::control::{
    Binding, Caster, ClientMessage, Controls, Lobby, MAX_SERVER_FRAME_BYTES, Member, ModLabel,
    OrderNumber, ReplayName, ReplayWish, Request, Rights, SessionId, Splicer, Status, Submission,
    SystemTiming, Terms, Text, Welcome,
};
use myriad_protocol::frame::Deframer;
use myriad_protocol::insight::Probe;
use myriad_protocol::{Chart, PlayerId, Replica, TeamId};
use quinn_proto::{ConnectionError, ConnectionStats};
use web_time::Instant;

use self::clock::ServerClock;
use self::commands::CameraFeed;
use self::download::Download;
use self::echoes::Echoes;
use self::referrals::Detour;
use self::silence::Silence;
use crate::{Event, JoinError, JoinOptions, Link, Traffic};

/// Unsent control bytes beyond this mean that the server has stopped reading.
pub(crate) const MAX_UNSENT_BYTES: usize = 1 << 20;
/// How long a server that has answered may take to let us in. It may be building a huge war.
const WELCOME_TIMEOUT: Duration = Duration::from_secs(30);
/// The wait before the second try to reconnect. It doubles with each further failure.
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const MAX_BACKOFF: Duration = Duration::from_secs(4);
/// A connection that lasted this long was a success, and the next drop starts afresh.
const STABLE: Duration = Duration::from_secs(5);
/// How often a first join is tried when the server answers and the connection then breaks.
const FIRST_JOIN_TRIES: u32 = 3;

/// A session without sockets or a clock. [`Session`](crate::Session) drives one over QUIC.
///
/// A driver opens a connection whenever [`Self::should_dial`] says so, reports what becomes of it,
/// and hangs up once [`Self::is_connected`] turns false. After any input, and at
/// [`Self::next_timer`], it sends what [`Self::take_control`] and [`Self::take_datagram`] give.
pub struct SessionCore {
    options: JoinOptions,
    id: SessionId,
    link: Link,
    wire: Wire,
    /// Connections and tries that have failed since the last stable one.
    failures: u32,
    /// When the latest connection that got as far as joining broke.
    dropped_at: Option<Instant>,
    clock: ServerClock,
    round_trip: Option<Duration>,
    silence: Silence,
    splicer: Splicer,
    incoming: Deframer,
    outgoing: Vec<u8>,
    echoes: Echoes,
    events: VecDeque<Event>,
    traffic: Traffic,

    welcome: Option<Welcome>,
    lobby_state: LobbyState,
    /// What a new connection has said ahead of its welcome. It then replaces `lobby_state` in one step.
    arriving: LobbyState,
    status: Option<Status>,
    timings: Vec<SystemTiming>,
    replica: Replica,

    last_order: OrderNumber,
    unanswered: VecDeque<Submission>,
    /// Requests made while there was no connection.
    waiting: Vec<Request>,
    /// Calls of `sync` that wait for a ping, and those that wait for each ping's pong.
    unsent_syncs: usize,
    syncs_by_ping: VecDeque<usize>,
    camera: CameraFeed,
    detour: Detour,
    download: Option<Download>,
    watching_casters: bool,
    watching_timings: bool,
    watching_reasoning: Option<TeamId>,
    watching_probe: Option<Probe>,
    input_sent_at: Option<Instant>,
}

#[derive(Default)]
struct LobbyState {
    lobby: Option<Lobby>,
    members: BTreeMap<PlayerId, Member>,
    preview: Option<Arc<Chart>>,
    controls: Option<Controls>,
    rights: Rights,
    mods: Vec<ModLabel>,
    terms: Terms,
    casters: Vec<Caster>,
    recorded: Option<ReplayName>,
    /// The answer to the latest request for them.
    rules: Option<String>,
    /// What a restart has cost. It comes ahead of the welcome, so that no drop can part the two.
    news: Option<Text>,
}

#[derive(Clone, Copy)]
enum Wire {
    Down { dial_at: Instant },
    Dialling,
    Up { since: Instant },
    Finished,
}

impl SessionCore {
    /// `id` must be unlike that of any other session with the same key.
    pub fn new(options: JoinOptions, id: SessionId, now: Instant) -> Self {
        Self {
            replica: match options {
                JoinOptions { decodes_ships: false, .. } => Replica::without_ships(),
                JoinOptions { change_log: true, .. } => Replica::with_change_log(),
                _ => Replica::new(),
            },
            options,
            id,
            link: Link::Connecting,
            wire: Wire::Down { dial_at: now },
            failures: 0,
            dropped_at: None,
            clock: ServerClock::new(now),
            round_trip: None,
            silence: Silence::default(),
            incoming: Deframer::new(MAX_SERVER_FRAME_BYTES),
            splicer: Splicer::default(),
            outgoing: Vec::new(),
            echoes: Echoes::default(),
            events: VecDeque::new(),
            traffic: Traffic::default(),
            welcome: None,
            lobby_state: LobbyState::default(),
            arriving: LobbyState::default(),
            status: None,
            timings: Vec::new(),
            last_order: OrderNumber::default(),
            unanswered: VecDeque::new(),
            waiting: Vec::new(),
            unsent_syncs: 0,
            syncs_by_ping: VecDeque::new(),
            camera: CameraFeed::default(),
            detour: Detour::default(),
            download: None,
            watching_casters: false,
            watching_timings: false,
            watching_reasoning: None,
            watching_probe: None,
            input_sent_at: None,
        }
    }

    /// Whether to open a connection now. Answer with [`Self::connected`] or [`Self::disconnected`].
    pub fn should_dial(&mut self, now: Instant) -> bool {
        let due = matches!(self.wire, Wire::Down { dial_at } if now >= dial_at);
        if due {
            self.wire = Wire::Dialling;
        }
        due
    }

    /// Whether the session has a connection and still wants it.
    pub fn is_connected(&self) -> bool {
        matches!(self.wire, Wire::Up { .. })
    }

    /// A connection is open, with this TLS binding.
    pub fn connected(&mut self, binding: &Binding, now: Instant) {
        self.wire = Wire::Up { since: now };
        self.clock = ServerClock::new(now);
        self.incoming = Deframer::new(MAX_SERVER_FRAME_BYTES);
        (self.splicer, self.echoes, self.silence) = Default::default();
        self.arriving = LobbyState::default();
        self.replica.restart_stream();
        let resuming = self.lobby().map(|lobby| lobby.epoch);
        let hello = self.options.hello(binding, self.id, resuming);
        self.send(match self.options.replay.clone() {
            Some(wish) => {
                let at = self.replica.stamp().map_or(wish.at, |stamp| stamp.tick);
                ClientMessage::WatchReplay(hello, ReplayWish { at, ..wish })
            }
            None => ClientMessage::Hello(hello),
        });
    }

    /// Takes the transport's measures. Unlike a ping's, a slow frame is not part of its round trip.
    pub(crate) fn observe(&mut self, stats: &ConnectionStats, now: Instant) {
        self.round_trip = Some(stats.path.rtt);
        if self.silence.is_too_long(stats.udp_rx.datagrams, now) {
            self.disconnected(JoinError::lost(ConnectionError::TimedOut), now);
        }
    }

    /// The connection, or the try to open one, has ended.
    pub fn disconnected(&mut self, error: JoinError, now: Instant) {
        let was_joined = self.link == Link::Joined;
        match self.wire {
            Wire::Down { .. } | Wire::Finished => return,
            Wire::Up { since } if was_joined && now - since >= STABLE => self.failures = 0,
            Wire::Up { .. } | Wire::Dialling => {}
        }
        if self.turn_back(&error, now) {
            return;
        }
        if was_joined {
            self.dropped_at = Some(now);
        }
        self.failures += 1;
        self.outgoing.clear();
        self.unsent_syncs += self.syncs_by_ping.drain(..).sum::<usize>();

        let retry = match self.dropped_at {
            Some(dropped_at) => error.may_pass() && now - dropped_at < self.options.patience,
            None => matches!(error, JoinError::Lost(_)) && self.failures < FIRST_JOIN_TRIES,
        };
        if !retry {
            self.wire = Wire::Finished;
            self.link = Link::Closed(error.clone());
            return self.events.push_back(Event::Closed(error));
        }
        self.wire = Wire::Down { dial_at: now + self.backoff() };
        if was_joined {
            self.events.push_back(Event::Dropped(error.clone()));
        }
        if self.dropped_at.is_some() {
            self.link = Link::Reconnecting(error);
        }
    }

    /// Nothing at first. Each session then waits its own share of the delay, so that those who
    /// dropped together do not keep coming back together.
    fn backoff(&self) -> Duration {
        let Some(doublings) = self.failures.checked_sub(2) else { return Duration::ZERO };
        let delay = (FIRST_BACKOFF * (1 << doublings.min(8))).min(MAX_BACKOFF);
        delay.mul_f32(0.5 + f32::from(self.id.0 as u8) / 510.0)
    }

    /// The bytes to append to the control stream.
    pub fn take_control(&mut self, now: Instant) -> Vec<u8> {
        let Wire::Up { since } = self.wire else { return Vec::new() };
        if self.link != Link::Joined && now - since > WELCOME_TIMEOUT {
            self.disconnected(JoinError::no_reply(&self.options.invite), now);
            return Vec::new();
        }
        // The server answers in order, so a pong follows the answers to all that went before it.
        let syncs =
            if self.link == Link::Joined { std::mem::take(&mut self.unsent_syncs) } else { 0 };
        if syncs > 0 {
            self.clock.hurry();
        }
        if let Some(ping) = self.clock.ping(now, self.round_trip.unwrap_or_default()) {
            self.syncs_by_ping.push_back(syncs);
            self.send(ClientMessage::Ping(ping));
        }
        if let Some(report) = self.replica.take_report() {
            self.send(ClientMessage::Report(report));
        }
        self.echoes.note_sent(&self.outgoing, now);
        std::mem::take(&mut self.outgoing)
    }

    /// A datagram to send.
    pub fn take_datagram(&mut self, now: Instant) -> Option<Vec<u8>> {
        (self.link == Link::Joined)
            .then(|| self.echoes.take(now).or_else(|| self.camera.take(now)))?
    }

    /// When there will be something to do even if nothing arrives.
    pub fn next_timer(&self) -> Option<Instant> {
        match self.wire {
            Wire::Down { dial_at } => Some(dial_at),
            Wire::Dialling | Wire::Finished => None,
            Wire::Up { .. } => {
                let datagrams = [self.camera.due(), self.echoes.due()].into_iter().flatten();
                datagrams
                    .filter(|_| self.link == Link::Joined)
                    .chain([self.clock.next_ping()])
                    .min()
            }
        }
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn send(&mut self, message: ClientMessage) {
        message.write(&mut self.outgoing);
    }
}

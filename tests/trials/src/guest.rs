//! Somebody at a computer, who starts the client, plays or watches, and may have it killed.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use myriad_protocol::control::{Invite, Name, Phase, Request, Role, SessionId};
use myriad_protocol::{Camera, Order, Rewound, TeamId};
use myriad_session::{
    Event, Identity, JoinError, JoinOptions, Link, Network, Session, SessionCore,
};
use quinn::{Endpoint, EndpointConfig, TokioRuntime};
use tokio::runtime::Handle;
use tokio::time::Instant;
use tracing::{debug, info};

use crate::audit::{Audit, Tab};
use crate::every_request;
use crate::net::{LineId, Net};

pub(crate) struct Guest {
    pub(crate) name: Name,
    pub(crate) identity: Identity,
    pub(crate) role: Role,
    pub(crate) line: LineId,
    /// The mean time between two things that they do.
    pub(crate) tempo: Duration,
    pub(crate) conduct: Conduct,
    /// Until then their client is not running or, if it is, gets no frames.
    pub(crate) absent_until: Instant,
    client: Option<Client>,
    net: Net,
    rng: Rng,
}

/// What a guest does of their own accord.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Conduct {
    /// Takes a seat, gets ready, gives orders, pauses, answers applicants and asks for rematches.
    Lively,
    /// Tries every request there is, whatever the phase, and surrenders what it can.
    Mischievous,
    /// Like a lively one, without pausing or sending anybody away.
    Steady,
    /// Touches nothing.
    Still,
    /// Does not start the client again.
    Gone,
}

/// One run of the client program.
struct Client {
    session: Session,
    tab: Tab,
    next_move: Instant,
}

impl Guest {
    pub(crate) fn new(name: &str, role: Role, net: &Net, mut rng: Rng) -> Self {
        Self {
            name: Name::lossy(name),
            identity: identity(&mut rng),
            role,
            line: net.lay_line(Duration::from_millis(rng.u64(5..120))),
            tempo: Duration::from_millis(700),
            conduct: Conduct::Lively,
            absent_until: Instant::now(),
            client: None,
            net: net.clone(),
            rng,
        }
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        self.client.as_ref().map(|client| &client.session)
    }

    /// The session, while the server has let it in as far as it knows.
    pub(crate) fn joined(&self) -> Option<&Session> {
        self.session().filter(|session| *session.link() == Link::Joined)
    }

    /// One frame of their client.
    pub(crate) fn step(&mut self, invite: &Invite, audit: &mut Audit) {
        if Instant::now() < self.absent_until {
            return;
        }
        if self.client.is_none() && self.conduct != Conduct::Gone {
            self.client = Some(self.launch(invite));
        }
        let Some(Client { session, tab, next_move }) = &mut self.client else { return };
        while let Some(event) = session.poll() {
            if !matches!(event, Event::Snapshot { .. } | Event::Shots(_) | Event::Status) {
                debug!("{}: {event:?}", self.name);
            }
            audit.hear(&self.name, session, tab, &event);
        }
        if let Link::Closed(why) = session.link() {
            // A first join may fail, and the person then tries again. Else only a kick ends it.
            let is_unreachable = matches!(why, JoinError::NoReply { .. } | JoinError::Lost(_));
            let (key, game) = (self.identity.key().to_string(), session.lobby().map(|it| it.seed));
            let is_sure = !audit.disk_has_failed && self.conduct != Conduct::Steady;
            match why.code() {
                "kicked" => game
                    .filter(|_| is_sure)
                    .into_iter()
                    .for_each(|game| audit.rights.note_kick(game, key.clone())),
                "banned" => {
                    is_sure.then(|| audit.rights.note_ban(key));
                    self.identity = identity(&mut self.rng);
                }
                _ => assert!(
                    session.welcome().is_none() && is_unreachable,
                    "{} is out: {why}",
                    self.name
                ),
            }
            self.quit(Duration::from_secs(1), audit);
        } else if Instant::now() >= *next_move && self.conduct != Conduct::Still {
            *next_move = Instant::now() + self.tempo.mul_f32(self.rng.f32() * 2.0);
            self.act(audit);
        }
    }

    /// The client ends without a word, and is started again after `pause`.
    pub(crate) fn kill(&mut self, pause: Duration, audit: &mut Audit) {
        self.net.unplug(Some(self.line));
        self.quit(pause, audit);
    }

    /// The client says goodbye, and is started again after `pause`.
    pub(crate) fn quit(&mut self, pause: Duration, audit: &mut Audit) {
        self.client.take().into_iter().for_each(|client| audit.orders.close(client.tab.orders));
        self.absent_until = Instant::now() + pause;
    }

    /// Their next client has a key that the server has never seen.
    pub(crate) fn become_a_stranger(&mut self) {
        self.identity = identity(&mut self.rng);
    }

    /// The server has crashed, and what this client has seen of the match may be undone.
    pub(crate) fn note_crash(&mut self) {
        self.client.iter_mut().for_each(|client| client.tab.note_crash(&client.session));
    }

    fn launch(&mut self, invite: &Invite) -> Client {
        info!("{} starts the client", self.name);
        let network = network(&self.net, self.line, &mut self.rng);
        let mut options =
            JoinOptions::new(invite.clone(), self.identity.clone(), self.name.clone());
        options.role = self.role;
        options.budget = (self.rng.u8(..4) == 0).then_some(250_000 / 8);
        let session = network.join_as(options, SessionId(self.rng.u64(..)));
        Client { session, tab: Tab::default(), next_move: Instant::now() }
    }

    /// Does what suits the phase last seen, even while the connection is down.
    fn act(&mut self, audit: &mut Audit) {
        let (Some(Client { session, tab, .. }), rng) = (&mut self.client, &mut self.rng) else {
            return;
        };
        let (Some(chart), Some(phase)) = (session.chart().cloned(), session.phase()) else {
            return;
        };
        if rng.u8(..4) == 0 {
            let focus = chart.planets[rng.usize(..chart.planets.len())].position;
            session.set_camera(Camera { focus, distance: 50.0 + rng.f32() * 500.0 });
        }
        if self.role == Role::Spectator {
            return;
        }
        let me = session.welcome().expect("a chart follows a welcome").you;
        let applicant = session.rights().applicants.first().map(|applicant| applicant.player);
        let request = match (self.conduct, applicant) {
            (_, Some(applicant)) if rng.bool() => {
                Some(Request::Consent(applicant, rng.u8(..3) > 0))
            }
            (Conduct::Mischievous, _) if rng.u8(..8) > 0 => {
                let (name, request) = every_request::any_request(session, rng);
                audit.tally.add(&format!("mischief: {name}: {}", phase.name()), 1);
                Some(request)
            }
            (Conduct::Steady, _) if is_rewound(session) => Some(Request::Rewind(None)),
            (Conduct::Lively, _) if session.rights().moderates && rng.u8(..40) == 0 => {
                let newest = session.members().map(|member| member.id).max();
                newest.map(if rng.bool() { Request::Kick } else { Request::Ban })
            }
            _ => None,
        };
        if let Some(request) = request {
            if let Request::Consent(player, true) = request {
                audit.rights.note_consent(me, player);
            }
            return session.request(request);
        }
        let Some(team) = session.team() else {
            let any_team = TeamId(rng.usize(..chart.seat_ids().len()) as u8);
            return session.request(Request::Sit(rng.bool().then_some(any_team)));
        };
        match (phase, rng.u8(..30)) {
            (Phase::Lobby, ..20) => session.request(Request::Ready(true)),
            (Phase::Ended, ..15) => session.request(Request::Rematch),
            (Phase::Playing, 0) if self.conduct == Conduct::Lively => {
                session.request(Request::Pause);
            }
            (Phase::Paused { .. }, ..6) => session.request(Request::Resume),
            _ => {
                let order = (session.strategic())
                    .and_then(|state| myriad_loadtest::choose_order(&chart, state, team, rng));
                let gives_up = self.conduct == Conduct::Mischievous;
                let has_begun = !matches!(phase, Phase::Lobby | Phase::Countdown { .. });
                let game = has_begun.then_some(chart.seed);
                if gives_up {
                    audit.rights.note_vote(game, me);
                }
                let order = if gives_up { Some(Order::Surrender) } else { order };
                if let Some(order) = order
                    && let Ok(number) = session.order(&order)
                {
                    tab.orders.give(number, game, team, order);
                }
            }
        }
    }
}

/// What a program that has just started on `line` dials with.
pub(crate) fn network(net: &Net, line: LineId, rng: &mut Rng) -> Network {
    let mut config = EndpointConfig::default();
    config.rng_seed(Some(bytes(rng)));
    let (socket, runtime) = (net.plug_in(Some(line)), Arc::new(TokioRuntime));
    let endpoint = Endpoint::new_with_abstract_socket(config, None, socket, runtime);
    Network::on(Handle::current()).with_endpoint(endpoint.expect("an endpoint"))
}

pub(crate) fn identity(rng: &mut Rng) -> Identity {
    Identity::from_seed(bytes(rng))
}

pub(crate) fn is_rewound(session: &SessionCore) -> bool {
    let shown = session.strategic().zip(session.chart());
    shown.is_some_and(|(state, chart)| state.tables.get::<Rewound>(chart).is_some())
}

fn bytes(rng: &mut Rng) -> [u8; 32] {
    std::array::from_fn(|_| rng.u8(..))
}

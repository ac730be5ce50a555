//! Keeps a room at a hub: registers, holds the NAT open, reports how the match stands, and comes
//! back after any failure.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use myriad_host::FEW_SPECTATORS;
use myriad_host::admin::Vitals;
use myriad_protocol::control::{Invite, Name, Site, Text, Token};
use myriad_relay::api::{
    self, Direct, HEARTBEAT, Listing, Offer, Registered, Registration, SILENCE, UDP_SILENCE,
};
use myriad_relay::{Cookie, Denial, DirectKey, Frame, RoomKey};
use myriad_transport::web::{self, WebSocket};
use myriad_web::tunnel::send_all;
use serde::Serialize;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};
use tokio::task::AbortHandle;
use tokio::time::{Instant, interval, sleep, timeout};
use tokio_tungstenite::tungstenite::{self, Message};
use tracing::{info, warn};

use super::TunnelledSocket;
use super::socket::HubRoute;
use crate::Remote;

const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const MAX_BACKOFF: Duration = Duration::from_secs(8);
/// Two servers that share an identity would otherwise take the room from each other all the time.
const DENIED_BACKOFF: Duration = Duration::from_secs(60);
/// Frames that may wait for the WebSocket, where UDP does not work.
const BACKLOG: usize = 2048;

/// Which hub, and on what terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HubOptions {
    pub hub: Site,
    /// Anybody may then find the room, and join through the hub without the secret. Only those who
    /// have it learn where the server is.
    pub listed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HubState {
    Registering,
    Registered,
    /// With the reason. It goes on trying.
    Failing(Text),
}

/// A room at a hub, which closes when this is dropped.
pub struct HubRoom {
    site: Site,
    state: watch::Receiver<HubState>,
    task: AbortHandle,
}

impl HubRoom {
    /// The room's link, without a token.
    pub fn site(&self) -> &Site {
        &self.site
    }

    pub fn state(&self) -> HubState {
        self.state.borrow().clone()
    }

    /// Gives the room's address as soon as the hub has it.
    pub fn registered(&self) -> impl Future<Output = Site> + use<> {
        let (site, mut state) = (self.site.clone(), self.state.clone());
        async move {
            if state.wait_for(|state| *state == HubState::Registered).await.is_err() {
                std::future::pending().await
            }
            site
        }
    }
}

impl Drop for HubRoom {
    fn drop(&mut self) {
        self.task.abort();
    }
}

pub(crate) struct Registrar {
    pub(crate) options: HubOptions,
    pub(crate) key: RoomKey,
    pub(crate) socket: Arc<TunnelledSocket>,
    /// A broadcast has none, and so is neither listed nor given a broadcast.
    pub(crate) remote: Option<Remote>,
    pub(crate) feed: Box<dyn Fn() -> Token + Send + Sync>,
    pub(crate) invite: watch::Receiver<Invite>,
    /// Where the server listens on its own network, unless only this computer can reach it.
    pub(crate) address: Option<SocketAddr>,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Denied(Denial),
    #[error("The hub cannot be reached ({0}); check its address and your network.")]
    Unreachable(String),
}

impl From<tungstenite::Error> for Failure {
    fn from(cause: tungstenite::Error) -> Self {
        Self::Unreachable(cause.to_string())
    }
}

/// Takes the route out of the socket however the registration ends.
struct Routed<'a>(&'a TunnelledSocket, Registered);

impl Drop for Routed<'_> {
    fn drop(&mut self) {
        self.0.routes().hub.take_if(|hub| hub.pass == self.1.pass);
    }
}

impl Registrar {
    pub(crate) fn start(self, runtime: &Handle) -> HubRoom {
        let site = self.options.hub.join(&self.key.room().to_string());
        let (tell, state) = watch::channel(HubState::Registering);
        HubRoom { site, state, task: runtime.spawn(self.persist(tell)).abort_handle() }
    }

    async fn persist(self, state: watch::Sender<HubState>) {
        let mut backoff = FIRST_BACKOFF;
        loop {
            let since = Instant::now();
            let Err(failure) = self.register(&state).await;
            let failing = HubState::Failing(Text::lossy(&failure.to_string()));
            if *state.borrow() != failing {
                warn!(hub = %self.options.hub, "{}", Text::lossy(&failure.to_string()));
                state.send_replace(failing);
            }
            backoff = match failure {
                Failure::Denied(_) => DENIED_BACKOFF,
                Failure::Unreachable(_) if since.elapsed() > SILENCE => FIRST_BACKOFF,
                Failure::Unreachable(_) => (2 * backoff).min(MAX_BACKOFF),
            };
            // Hosts that have lost the same hub do not all come back at once.
            sleep(backoff.mul_f32(0.5 + f32::from(self.key.0[0]) / 510.0)).await;
        }
    }

    async fn register(&self, state: &watch::Sender<HubState>) -> Result<Infallible, Failure> {
        let opened = web::websocket(&self.options.hub.join(api::HOST)).await;
        let mut stream = opened.map_err(Failure::Unreachable)?;
        let offer = self.offer().await;
        stream.send(json(&Registration { version: api::VERSION, key: self.key, offer })).await?;
        let answer = serde_json::from_slice(&receive(&mut stream).await?.into_data());
        let registered: Registered = answer.map_err(|_| unreachable("it is no hub"))?;
        let hub = stream.get_ref().get_ref().peer_addr().map_err(unreachable)?;

        let (websocket, frames) = mpsc::channel(BACKLOG);
        let (echoes, cookies) = mpsc::channel(4);
        self.socket.routes().hub = Some(HubRoute {
            pass: registered.pass,
            relay: (hub.ip().to_canonical(), registered.relay_port).into(),
            udp_works: false,
            websocket,
            echoes,
            is_public: self.options.listed,
            punches: self.address.is_some(),
        });
        let _routed = Routed(&self.socket, registered);
        info!(hub = %self.options.hub, listed = self.options.listed, "registered at the hub");
        state.send_replace(HubState::Registered);
        tokio::select! {
            failure = self.converse(stream, frames) => failure,
            never = self.probe(cookies) => match never {},
        }
    }

    async fn converse(
        &self,
        stream: WebSocket,
        mut frames: mpsc::Receiver<bytes::Bytes>,
    ) -> Result<Infallible, Failure> {
        let (mut sink, mut stream) = stream.split();
        let (offer, mut offers) = mpsc::channel(1);
        let reading = async {
            loop {
                if let Message::Binary(frame) = receive(&mut stream).await?
                    && let Some(hub) = &self.socket.routes().hub
                {
                    self.socket.hear(hub, &frame);
                }
            }
        };
        let writing = async {
            let mut batch = Vec::new();
            loop {
                tokio::select! {
                    Some(offer) = offers.recv() => sink.send(json(&offer)).await?,
                    1.. = frames.recv_many(&mut batch, BACKLOG) => {
                        send_all(&mut sink, batch.drain(..).map(Message::Binary)).await?;
                    }
                }
            }
        };
        // Apart from the frames, since a host that is building a war is slow to answer.
        let offering = async {
            loop {
                sleep(HEARTBEAT).await;
                offer.send(self.offer().await).await.ok();
            }
        };
        tokio::select! {
            failure = reading => failure,
            failure = writing => failure,
            failure = offering => failure,
        }
    }

    /// Shows the hub our UDP address, and notices whether UDP works.
    async fn probe(&self, mut echoes: mpsc::Receiver<Cookie>) -> Infallible {
        let (mut cookie, mut confirmed_at) = (Cookie::default(), None::<Instant>);
        let mut beats = interval(HEARTBEAT);
        loop {
            let is_due = tokio::select! {
                _ = beats.tick() => true,
                Some(echo) = echoes.recv() => {
                    let is_new = std::mem::replace(&mut cookie, echo) != echo;
                    confirmed_at = (!is_new).then(Instant::now);
                    is_new
                }
            };
            // Without a cookie, the hub stops sending over UDP too.
            if confirmed_at.take_if(|at| at.elapsed() >= UDP_SILENCE).is_some() {
                cookie = Cookie::default();
            }
            if let Some(hub) = &mut self.socket.routes().hub {
                hub.udp_works = confirmed_at.is_some();
                if is_due {
                    self.socket
                        .send_to(hub.relay, &Frame::Probe(cookie).to_vec(hub.pass), None)
                        .ok();
                }
            }
        }
    }

    async fn offer(&self) -> Offer {
        let vitals = match &self.remote {
            Some(remote) => remote.vitals().await.ok(),
            None => None,
        };
        let is_crowded = vitals.as_ref().is_some_and(|it| it.spectators >= FEW_SPECTATORS);
        let feed = is_crowded.then(|| Invite::link(self.options.hub.clone(), Some((self.feed)())));
        let key = self.invite.borrow().token().map(DirectKey::of);
        let direct = self.address.zip(key).map(|(listens, key)| Direct { listens, key });
        Offer { listing: vitals.filter(|_| self.options.listed).map(listing), direct, feed }
    }
}

fn listing(vitals: Vitals) -> Listing {
    Listing {
        name: vitals.name,
        preset: vitals.preset,
        phase: Name::lossy(&vitals.phase),
        teams: vitals.teams as u16,
        players: vitals.players as u16,
        spectators: vitals.spectators as u16,
        ships: vitals.ships,
        starts_in_seconds: vitals.starts_in_seconds,
    }
}

async fn receive(
    stream: &mut (impl StreamExt<Item = tungstenite::Result<Message>> + Unpin),
) -> Result<Message, Failure> {
    match timeout(SILENCE, stream.next()).await.map_err(|_| unreachable("no reply"))?.transpose()? {
        Some(Message::Close(Some(close)))
            if let Some(denial) = Denial::from_close_code(close.code.into()) =>
        {
            Err(Failure::Denied(denial))
        }
        Some(Message::Close(_)) | None => Err(unreachable("it closed the connection")),
        Some(message) => Ok(message),
    }
}

fn unreachable(cause: impl ToString) -> Failure {
    Failure::Unreachable(cause.to_string())
}

fn json(value: &impl Serialize) -> Message {
    Message::text(serde_json::to_string(value).expect("its keys are strings"))
}

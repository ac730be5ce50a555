//! One try to reach a server: find a way there, shake hands, and agree on a version.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::control::{Binding, Fingerprint, Invite, Site, Text, Version};
use myriad_relay::{Ticket, api};
use quinn::{Connecting, ConnectionId, Endpoint};
use serde::Serialize;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout_at};

use super::{Profile, Sockets, Ways, web, websocket};
use crate::{JoinError, Pin, handshake, settings};

/// A name's addresses are tried at once, since often only its IPv4 or its IPv6 one works.
const MAX_ADDRESSES: usize = 4;
/// UDP is better under loss, so it has time for a handshake across an ocean before TCP is tried.
const UDP_HEAD_START: Duration = Duration::from_millis(700);
/// On top of its round trips, a direct handshake has time to repeat one lost packet.
const PUNCH_PATIENCE: Duration = Duration::from_millis(400);

type Tries = JoinSet<Result<Dialled, JoinError>>;

/// Whom to reach, and how.
#[derive(Clone)]
pub struct Dial {
    pub sockets: Sockets,
    pub invite: Invite,
    /// The only certificate that will do. See [`Dial::expected_server`].
    pub expected: Option<Fingerprint>,
    pub protocol: Version,
    pub timeout: Duration,
}

/// A connection to a server that speaks our protocol, and has not heard who we are.
pub struct Dialled {
    pub quic: quinn::Connection,
    pub server: Fingerprint,
    pub way: Way,
}

/// What carries a connection's packets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Direct,
    /// UDP, through a hub.
    Relayed,
    WebSocket,
}

impl Dial {
    /// A full invite is the host's own word, and outranks what the profile has seen before.
    pub fn expected_server(invite: &Invite, profile: Option<&Profile>) -> Option<Fingerprint> {
        invite.token().map(|token| token.fingerprint).or_else(|| profile?.known_server(invite))
    }

    pub async fn run(self) -> Result<Dialled, JoinError> {
        let deadline = Instant::now() + self.timeout;
        let mut tries = Tries::new();
        let mut shortcuts = Vec::new();
        let ways = self.sockets.ways;
        match self.invite.site() {
            None => tries = self.reach_each(self.look_up(deadline).await?),
            Some(_) if ways == Ways::WebSocket => {}
            Some(room) if room.room().is_some() => {
                let asked = timeout_at(deadline, web::directions(room, &self.invite)).await;
                let (directions, hub) = asked.map_err(|_| self.no_reply())??;
                let relay = (hub, directions.relay_port).into();
                tries.spawn(self.clone().reach(relay, Some(directions.ticket)));
                shortcuts = directions.direct;
            }
            Some(page) if page.may_be_direct() => {
                tries = self.reach_each(self.look_up(deadline).await?);
            }
            Some(_) => {}
        }
        if let Some(site) = self.invite.site().filter(|_| ways != Ways::Udp) {
            let wait = if tries.is_empty() { Duration::ZERO } else { UDP_HEAD_START };
            tries.spawn(self.clone().tunnel(site.join(api::SOCKET), wait));
        }
        let first = self.first(tries, deadline).await?;
        Ok(self.cut_short(first, shortcuts).await)
    }

    /// By now the host has seen us through the hub, and has opened its NAT to us if it can.
    async fn cut_short(self, first: Dialled, shortcuts: Vec<SocketAddr>) -> Dialled {
        let same_server = Self { expected: Some(first.server), ..self };
        let deadline = Instant::now() + 3 * first.quic.rtt() + PUNCH_PATIENCE;
        same_server.first(same_server.reach_each(shortcuts), deadline).await.unwrap_or(first)
    }

    async fn first(&self, mut tries: Tries, deadline: Instant) -> Result<Dialled, JoinError> {
        let mut errors = Vec::new();
        loop {
            match timeout_at(deadline, tries.join_next()).await {
                Ok(Some(Ok(Ok(connection)))) => return Ok(connection),
                Ok(Some(Ok(Err(error)))) => errors.push(error),
                Ok(Some(Err(panic))) => errors.push(JoinError::lost(panic)),
                Ok(None) => break,
                Err(_) => break errors.push(self.no_reply()),
            }
        }
        // An answer from one address says more than silence from another, or than having no IPv6.
        errors.sort_by_key(|error| (error.may_pass(), matches!(error, JoinError::Socket { .. })));
        let no_way = || JoinError::unreachable(&self.invite, "it has no way in over UDP");
        Err(errors.into_iter().next().unwrap_or_else(no_way))
    }

    async fn look_up(&self, deadline: Instant) -> Result<Vec<SocketAddr>, JoinError> {
        if let Some(address) = self.invite.socket_address() {
            return Ok(vec![address]);
        }
        let (resolver, invite) = (self.sockets.resolver, self.invite.clone());
        let lookup = tokio::task::spawn_blocking(move || resolver(invite.host(), invite.port()));
        match timeout_at(deadline, lookup).await {
            Ok(Ok(Ok(addresses))) if !addresses.is_empty() => Ok(addresses),
            _ => Err(JoinError::UnknownHost { host: self.invite.host().into() }),
        }
    }

    fn reach_each(&self, addresses: Vec<SocketAddr>) -> Tries {
        addresses.into_iter().take(MAX_ADDRESSES).map(|at| self.clone().reach(at, None)).collect()
    }

    /// With a `ticket`, the address is a hub's.
    async fn reach(self, at: SocketAddr, ticket: Option<Ticket>) -> Result<Dialled, JoinError> {
        let endpoint = self.sockets.towards(at).map_err(|cause| self.unsendable(cause))?;
        let (connecting, pin) = self.connect(&endpoint, at, ticket)?;
        self.agree(connecting, &pin, ticket.map_or(Way::Direct, |_| Way::Relayed)).await
    }

    async fn tunnel(self, socket: Site, wait: Duration) -> Result<Dialled, JoinError> {
        sleep(wait).await;
        let opened = web::websocket(&socket).await;
        let stream = opened.map_err(|cause| JoinError::unreachable(&self.invite, cause))?;
        let (endpoint, tunnel) = websocket::endpoint(stream).map_err(|it| self.unsendable(it))?;
        let (connecting, pin) = self.connect(&endpoint, websocket::FAR_END, None)?;
        let closed = tunnel.carry(endpoint, &self.sockets);
        tokio::select! {
            dialled = self.agree(connecting, &pin, Way::WebSocket) => dialled,
            Ok(code) = closed => Err(JoinError::tunnel_closed(code, true, &self.invite)),
        }
    }

    fn connect(
        &self,
        endpoint: &Endpoint,
        address: SocketAddr,
        ticket: Option<Ticket>,
    ) -> Result<(Connecting, Arc<Pin>), JoinError> {
        let pin = Pin::new(self.expected);
        let mut settings = settings::client(pin.clone(), self.protocol);
        if let Some(Ticket(id)) = ticket {
            settings.initial_dst_cid_provider(Arc::new(move || ConnectionId::new(&id)));
        }
        let connecting = endpoint.connect_with(settings, address, "myriad");
        Ok((connecting.map_err(|cause| self.unsendable(cause))?, pin))
    }

    async fn agree(&self, quic: Connecting, pin: &Pin, way: Way) -> Result<Dialled, JoinError> {
        let quic = quic.await.map_err(|error| handshake::failure(error, pin, &self.invite))?;
        match pin.seen() {
            Some(server) if speaks(&quic, self.protocol) => Ok(Dialled { quic, server, way }),
            _ => {
                let said = read_versions(&quic).await.unwrap_or_default();
                Err(handshake::disagreement(&said, self.protocol, &self.invite))
            }
        }
    }

    pub(super) fn no_reply(&self) -> JoinError {
        JoinError::no_reply(&self.invite)
    }

    fn unsendable(&self, cause: impl ToString) -> JoinError {
        JoinError::Socket { address: self.invite.address(), cause: Text::lossy(&cause.to_string()) }
    }
}

/// The value that a player signs on `connection`. Both ends get the same one.
pub fn binding(connection: &quinn::Connection) -> Binding {
    let mut binding = Binding::default();
    connection
        .export_keying_material(&mut binding.0, Binding::LABEL, &[])
        .expect("an established connection can export 32 bytes");
    binding
}

/// Whether the handshake has agreed on this version.
pub fn speaks(connection: &quinn::Connection, protocol: Version) -> bool {
    handshake::agreed_on(connection.handshake_data(), protocol)
}

async fn read_versions(quic: &quinn::Connection) -> Option<Vec<u8>> {
    quic.accept_uni().await.ok()?.read_to_end(handshake::MAX_VERSIONS_BYTES).await.ok()
}

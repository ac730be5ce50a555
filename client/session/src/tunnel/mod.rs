//! A session whose QUIC packets its owner carries, as a page does through a WebSocket.

mod connection;

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

use myriad_protocol::control::{CloseCode, Fingerprint, SessionId};
use myriad_transport::random;
use web_time::Instant;

use self::connection::Connection;
use crate::{JoinError, JoinOptions, Link, SessionCore};

/// What the owner of a [`TunnelSession`] is to do with the tunnel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TunnelAction {
    /// Answer with [`TunnelSession::opened`] or [`TunnelSession::closed`].
    Open,
    /// One packet, as one message.
    Send(Vec<u8>),
    /// Nothing more is to be reported of this tunnel.
    Close,
}

/// Like a `Session`, but with no sockets and no clock. Its commands, getters and events are those
/// of [`SessionCore`].
///
/// After any input or command, and at [`Self::next_timer`], call [`Self::advance`] and then do what
/// [`Self::next_action`] says.
pub struct TunnelSession {
    core: SessionCore,
    /// The only server that this session will talk to, once there is one.
    expected: Option<Fingerprint>,
    tunnel: Option<Tunnel>,
    actions: VecDeque<TunnelAction>,
    wire_bytes: u64,
}

struct Tunnel {
    /// For the tunnel and the handshake together.
    deadline: Instant,
    /// `None` until the tunnel is open, so that opening it does not count as a round trip.
    connection: Option<Box<Connection>>,
}

impl TunnelSession {
    pub fn new(options: JoinOptions, now: Instant) -> Self {
        // A tunnel leads to only one place.
        let options = JoinOptions { follows_referrals: false, ..options };
        Self {
            expected: options.invite.token().map(|token| token.fingerprint),
            core: SessionCore::new(options, SessionId(u64::from_le_bytes(random())), now),
            tunnel: None,
            actions: VecDeque::new(),
            wire_bytes: 0,
        }
    }

    pub fn opened(&mut self, now: Instant) {
        if let Some(tunnel) = &mut self.tunnel {
            let connection = Connection::new(self.expected, self.core.options().protocol, now);
            tunnel.connection = Some(Box::new(connection));
        }
    }

    pub fn receive(&mut self, packet: &[u8], now: Instant) {
        self.wire_bytes += packet.len() as u64;
        if let Some(connection) = self.connection() {
            connection.receive(packet, now);
        }
    }

    /// The tunnel has closed, or could not be opened, with this WebSocket close code.
    pub fn closed(&mut self, code: u16, now: Instant) {
        // A goodbye may have come just before.
        self.exchange(now);
        let Some(tunnel) = self.tunnel.take() else { return };
        let was_open = tunnel.connection.is_some();
        let error = JoinError::tunnel_closed(code, was_open, &self.core.options().invite);
        self.core.disconnected(error, now);
    }

    pub fn advance(&mut self, now: Instant) {
        self.exchange(now);
        if self.core.should_dial(now) {
            let deadline = now + self.core.options().timeout;
            self.tunnel = Some(Tunnel { deadline, connection: None });
            self.actions.push_back(TunnelAction::Open);
        }
    }

    pub fn next_action(&mut self) -> Option<TunnelAction> {
        self.actions.pop_front()
    }

    pub fn next_timer(&mut self) -> Option<Instant> {
        let dialling = self.tunnel.as_ref().filter(|_| !self.core.is_connected());
        let deadline = dialling.map(|tunnel| tunnel.deadline);
        let quic = self.connection().and_then(Connection::next_timer);
        [deadline, quic, self.core.next_timer()].into_iter().flatten().min()
    }

    /// Tells the server that we have gone, and not dropped. Only the last actions are left to do.
    pub fn leave(mut self, now: Instant) -> impl Iterator<Item = TunnelAction> {
        self.exchange(now);
        self.hang_up(CloseCode::Done, now);
        self.actions.into_iter()
    }

    /// Bytes received over all tunnels, QUIC's overhead and repeats included.
    pub fn wire_bytes(&self) -> u64 {
        self.wire_bytes
    }

    fn connection(&mut self) -> Option<&mut Connection> {
        self.tunnel.as_mut()?.connection.as_deref_mut()
    }

    fn exchange(&mut self, now: Instant) {
        let Some(Tunnel { deadline, connection }) = &mut self.tunnel else { return };
        let mut outcome = Ok(());
        if let Some(connection) = connection {
            outcome = connection.exchange(&mut self.core, now);
            self.expected = connection.server().or(self.expected);
            self.actions.extend(connection.packets(now).map(TunnelAction::Send));
        }
        let is_up = connection.as_ref().is_some_and(|it| it.server().is_some());
        match outcome {
            Err(error) => self.core.disconnected(error, now),
            Ok(()) if !is_up && now >= *deadline => {
                self.core.disconnected(JoinError::no_reply(&self.core.options().invite), now);
            }
            Ok(()) if !is_up || self.core.is_connected() => return,
            Ok(()) => {}
        }
        let is_over = matches!(self.core.link(), Link::Closed(_));
        self.hang_up(if is_over { CloseCode::Done } else { CloseCode::Retry }, now);
    }

    fn hang_up(&mut self, code: CloseCode, now: Instant) {
        let Some(tunnel) = self.tunnel.take() else { return };
        if let Some(mut connection) = tunnel.connection {
            connection.close(code, now);
            self.actions.extend(connection.packets(now).map(TunnelAction::Send));
        }
        self.actions.push_back(TunnelAction::Close);
    }
}

impl Deref for TunnelSession {
    type Target = SessionCore;

    fn deref(&self) -> &SessionCore {
        &self.core
    }
}

impl DerefMut for TunnelSession {
    fn deref_mut(&mut self) -> &mut SessionCore {
        &mut self.core
    }
}

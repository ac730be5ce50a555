//! One try to reach a server: look it up, shake hands, and agree on a version.

use std::net::SocketAddr;
use std::time::Duration;

use myriad_protocol::control::{
    Binding, Fingerprint, Invite, ServerMessage, Text, Version, Versions,
};
use myriad_protocol::frame;
use quinn::crypto::rustls::HandshakeData;
use quinn::{ConnectionError, TransportErrorCode};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use super::{Profile, Sockets};
use crate::{JoinError, Pin, settings};

/// A name's addresses are tried at once, since often only its IPv4 or its IPv6 one works.
const MAX_ADDRESSES: usize = 4;
/// TLS's `no_application_protocol` alert.
const NO_COMMON_ALPN: u8 = 120;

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
}

impl Dial {
    /// A full invite is the host's own word, and outranks what the profile has seen before.
    pub fn expected_server(invite: &Invite, profile: Option<&Profile>) -> Option<Fingerprint> {
        invite.token().map(|token| token.fingerprint).or_else(|| profile?.known_server(invite))
    }

    pub async fn run(self) -> Result<Dialled, JoinError> {
        let deadline = Instant::now() + self.timeout;
        let addresses = timeout_at(deadline, self.look_up()).await.ok().flatten();
        let unknown = || JoinError::UnknownHost { host: self.invite.host().into() };
        let addresses = addresses.ok_or_else(unknown)?.into_iter().take(MAX_ADDRESSES);

        let mut tries: JoinSet<_> = addresses.map(|address| self.clone().reach(address)).collect();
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
        Err(errors.into_iter().next().unwrap_or_else(unknown))
    }

    async fn look_up(&self) -> Option<Vec<SocketAddr>> {
        if let Some(address) = self.invite.socket_address() {
            return Some(vec![address]);
        }
        let (resolver, invite) = (self.sockets.resolver, self.invite.clone());
        tokio::task::spawn_blocking(move || resolver(invite.host(), invite.port())).await.ok()?.ok()
    }

    async fn reach(self, address: SocketAddr) -> Result<Dialled, JoinError> {
        let pin = Pin::new(self.expected);
        let endpoint = self.sockets.towards(address).map_err(|cause| self.unsendable(cause))?;
        let connecting = endpoint
            .connect_with(settings::client(pin.clone(), self.protocol), address, "myriad")
            .map_err(|cause| self.unsendable(cause))?;
        let quic = connecting.await.map_err(|error| self.explain(error, &pin))?;

        if !speaks(&quic, self.protocol) {
            let server = read_versions(&quic).await.ok_or_else(|| self.not_myriad())?;
            let (client, release) = (self.protocol, myriad_protocol::release());
            return Err(JoinError::WrongVersion { client, release, server });
        }
        Ok(Dialled { quic, server: pin.seen().ok_or_else(|| self.not_myriad())? })
    }

    fn explain(&self, error: ConnectionError, pin: &Pin) -> JoinError {
        let address = self.invite.address();
        match error {
            _ if pin.saw_a_stranger() => match self.invite.token() {
                Some(_) => JoinError::WrongIdentity { address },
                None => JoinError::ChangedIdentity { address },
            },
            ConnectionError::TimedOut => self.no_reply(),
            ConnectionError::ConnectionClosed(close)
                if close.error_code == TransportErrorCode::crypto(NO_COMMON_ALPN) =>
            {
                self.not_myriad()
            }
            ConnectionError::ConnectionClosed(close)
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                JoinError::Busy { address }
            }
            // Any other error of QUIC's may pass: a server that restarts in mid-handshake causes one.
            ConnectionError::TransportError(error) if is_from_tls(error.code) => self.not_myriad(),
            ConnectionError::VersionMismatch => self.not_myriad(),
            error => JoinError::lost(error),
        }
    }

    pub(super) fn no_reply(&self) -> JoinError {
        JoinError::NoReply { address: self.invite.address() }
    }

    fn not_myriad(&self) -> JoinError {
        JoinError::NotMyriad { address: self.invite.address() }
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
    let handshake =
        connection.handshake_data().and_then(|data| data.downcast::<HandshakeData>().ok());
    handshake.and_then(|data| data.protocol) == Some(protocol.alpn())
}

fn is_from_tls(code: TransportErrorCode) -> bool {
    code == TransportErrorCode::crypto(u64::from(code) as u8)
}

async fn read_versions(quic: &quinn::Connection) -> Option<Versions> {
    let bytes = quic.accept_uni().await.ok()?.read_to_end(4096).await.ok()?;
    match frame::read(&mut &bytes[..]).and_then(ServerMessage::read) {
        Ok(Some(ServerMessage::Versions(versions))) => Some(versions),
        _ => None,
    }
}

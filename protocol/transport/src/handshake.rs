//! What a client makes of a QUIC handshake, whoever drives it.

use std::any::Any;

use myriad_protocol::control::{Invite, ServerMessage, Version};
use myriad_protocol::frame;
use quinn_proto::crypto::rustls::HandshakeData;
use quinn_proto::{ConnectionError, TransportErrorCode};

use crate::{JoinError, Pin};

/// All that a server of another version says.
pub const MAX_VERSIONS_BYTES: usize = 4096;
/// TLS's `no_application_protocol` alert.
const NO_COMMON_ALPN: u8 = 120;

/// Whether the handshake that gave `data` has agreed on this version.
pub fn agreed_on(data: Option<Box<dyn Any>>, protocol: Version) -> bool {
    let data = data.and_then(|data| data.downcast::<HandshakeData>().ok());
    data.and_then(|data| data.protocol) == Some(protocol.alpn())
}

/// Why a server has not agreed on `protocol`, given all that it has said instead.
pub fn disagreement(said: &[u8], protocol: Version, invite: &Invite) -> JoinError {
    match frame::read(&mut &said[..]).and_then(ServerMessage::read) {
        Ok(Some(ServerMessage::Versions(server))) => JoinError::WrongVersion {
            client: protocol,
            release: myriad_protocol::release(),
            server,
        },
        _ => JoinError::NotMyriad { address: invite.address() },
    }
}

/// What it means to a player that the handshake ended in `error`.
pub fn failure(error: ConnectionError, pin: &Pin, invite: &Invite) -> JoinError {
    let address = invite.address();
    match error {
        _ if pin.saw_a_stranger() => match invite.token() {
            Some(_) => JoinError::WrongIdentity { address },
            None => JoinError::ChangedIdentity { address },
        },
        ConnectionError::TimedOut => JoinError::no_reply(invite),
        ConnectionError::ConnectionClosed(close)
            if close.error_code == TransportErrorCode::crypto(NO_COMMON_ALPN) =>
        {
            JoinError::NotMyriad { address }
        }
        ConnectionError::ConnectionClosed(close)
            if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
        {
            JoinError::Busy { address }
        }
        // Any other error of QUIC's may pass: a server that restarts in mid-handshake causes one.
        ConnectionError::TransportError(error) if is_from_tls(error.code) => {
            JoinError::NotMyriad { address }
        }
        ConnectionError::VersionMismatch => JoinError::NotMyriad { address },
        error => JoinError::lost(error),
    }
}

fn is_from_tls(code: TransportErrorCode) -> bool {
    code == TransportErrorCode::crypto(u64::from(code) as u8)
}

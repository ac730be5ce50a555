//! The first messages of a connection: who is joining, and in which version of the protocol.

use std::fmt;
use std::ops::RangeInclusive;

use bytes::Bytes;
use data_encoding::HEXLOWER;
use serde::{Deserialize, Serialize};

use super::{Name, OrderNumber, Secret};
use crate::{Epoch, PlayerId};

/// A version of the wire protocol, negotiated by ALPN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Version(pub u16);

impl Version {
    /// The version that this build speaks.
    pub const CURRENT: Self = Self(1);

    /// What both ends list last. A server that picks it sends [`Versions`] and nothing else.
    pub const FALLBACK_ALPN: &[u8] = b"myriad/versions";

    pub fn alpn(self) -> Vec<u8> {
        format!("myriad/{self}").into_bytes()
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a server tells a client that it cannot serve. Every version, for ever, can read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Versions {
    pub protocols: RangeInclusive<Version>,
    /// The server's release, such as `0.1.0`.
    pub release: Name,
}

/// A player's Ed25519 public key, which is all that a server knows them by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerKey(pub [u8; 32]);

impl fmt::Display for PlayerKey {
    /// Enough of it to tell players apart in a log.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&HEXLOWER.encode(&self.0[..8]))
    }
}

/// Keying material exported from one TLS session. A signature over it is worth nothing on any
/// other connection, so a server cannot pose as its players elsewhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Binding(pub [u8; 32]);

impl Binding {
    /// The TLS exporter's label. Its context is empty.
    pub const LABEL: &[u8] = b"EXPORTER-myriad-player";

    /// The bytes that a player signs.
    pub fn challenge(&self) -> Vec<u8> {
        [Self::LABEL, &self.0].concat()
    }
}

/// Tells one run of a client, with all its reconnections, from another run with the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SessionId(pub u64);

/// What a newcomer would like to do. Somebody who has a seat gets it back either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Take a free team in the lobby. In a running match, watch until asking for a seat.
    Player,
    Spectator,
}

/// The client's first message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub key: PlayerKey,
    /// The key's signature over [`Binding::challenge`].
    pub proof: Bytes,
    pub secret: Option<Secret>,
    pub name: Name,
    pub role: Role,
    /// The most snapshot bytes a second that the client wants, if fewer than the server's limit.
    pub budget: Option<u32>,
    pub session: SessionId,
    /// On an automatic reconnection, the epoch of the last lobby that the session saw. Such a one
    /// never takes the seat from a newer session, and is told what any restart has cost.
    pub resuming: Option<Epoch>,
    /// The client's release, for the server's log.
    pub release: Name,
}

/// What a server tells somebody whom it would admit, and who has only asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outlook {
    pub name: Name,
    pub release: Name,
    /// A [`Phase::name`](super::Phase::name).
    pub phase: Name,
    pub players: u16,
    pub spectators: u16,
    /// Whether they could play, and not only watch.
    pub seat: bool,
}

/// The server's first message to a client that it admits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub you: PlayerId,
    /// The last of this player's orders that the server has answered, or zero.
    pub last_order: OrderNumber,
    /// The snapshot bytes a second that the server will send at most.
    pub budget: u32,
    pub release: Name,
}

//! The names and secrets of the relay.

use std::fmt;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use myriad_protocol::control::Token;
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

/// What a host claims its room with. It never changes, so neither does the room's link.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct RoomKey(pub [u8; 32]);

impl RoomKey {
    /// Only this key gives this name, so a hub need not remember who owns a room.
    pub fn room(&self) -> RoomId {
        RoomId(*digest(&SHA256, &self.0).as_ref().first_chunk().expect("SHA-256 is longer"))
    }
}

/// The last part of a room's link. At 80 bits, an unlisted one cannot be found by guessing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomId([u8; 10]);

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&BASE32_NOPAD.encode(&self.0).to_ascii_lowercase())
    }
}

impl FromStr for RoomId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = BASE32_NOPAD.decode(text.to_ascii_uppercase().as_bytes()).unwrap_or_default();
        bytes.try_into().map(Self).map_err(|_| "this is not the name of a room")
    }
}

impl TryFrom<String> for RoomId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<RoomId> for String {
    fn from(room: RoomId) -> String {
        room.to_string()
    }
}

/// Shows a hub that a guest has the whole link, and so may learn where the host is. It is no clue
/// to the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DirectKey([u8; 16]);

impl DirectKey {
    pub fn of(token: Token) -> Self {
        let hash =
            digest(&SHA256, &[b"direct", &token.fingerprint.0[..], &token.secret.0].concat());
        Self(*hash.as_ref().first_chunk().expect("SHA-256 is longer"))
    }
}

/// Marks the frames of one registration. Whoever forges a sender's address cannot know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pass(pub [u8; 8]);

/// Sent to a UDP address, and sent back from it, to show that the address is the host's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cookie(pub u64);

/// One of a hub's guests, for as long as they stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GuestId(pub u32);

/// Lets a guest into a room over UDP. It travels as the connection ID of their first QUIC packet,
/// so they need no framing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ticket(pub [u8; 16]);

impl Ticket {
    /// The destination ID in a QUIC long header (RFC 8999), if it is as long as a ticket.
    pub fn in_packet(packet: &[u8]) -> Option<Self> {
        match packet {
            [0x80..=0xff, _, _, _, _, 16, id @ ..] => id.first_chunk().copied().map(Self),
            _ => None,
        }
    }
}

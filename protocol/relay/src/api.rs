//! A hub's paths, and the JSON at each. Readers ignore the fields that they lack.

use std::net::SocketAddr;
use std::time::Duration;

use myriad_protocol::control::{Invite, Name};
use serde::{Deserialize, Serialize};

use crate::{DirectKey, Pass, RoomId, RoomKey, Ticket};

/// Below a page or a room: a WebSocket, each of whose binary messages is one QUIC packet.
pub const SOCKET: &str = "socket";
/// Below a room: a `POST` of a [`DirectKey`], or of `null`, gives [`Directions`].
pub const DIRECTIONS: &str = "directions";
/// Below a hub: a `GET` gives [`ListedRoom`]s, and a `POST` of a [`NewMatch`] gives a [`Link`].
pub const ROOMS: &str = "api/rooms";
/// Below a hub: a host's WebSocket. It sends a [`Registration`], gets a [`Registered`], and then
/// sends an [`Offer`] every [`HEARTBEAT`].
pub const HOST: &str = "api/host";

/// Of the registration and the frames.
pub const VERSION: u16 = 1;
/// The longest packet for a guest who has asked for datagrams. It is the least that QUIC allows.
pub const DATAGRAM_BYTES: usize = 1200;
pub const HEARTBEAT: Duration = Duration::from_secs(2);
/// A host, a hub or a tunnel that has been silent for this long is gone. QUIC gives up sooner.
pub const SILENCE: Duration = Duration::from_secs(15);
/// After three lost probes, frames go through the WebSocket again.
pub const UDP_SILENCE: Duration = Duration::from_secs(7);

#[derive(Serialize, Deserialize)]
pub struct Registration {
    pub version: u16,
    pub key: RoomKey,
    pub offer: Offer,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Registered {
    pub pass: Pass,
    /// On UDP, at the address that the WebSocket reached.
    pub relay_port: u16,
}

/// What a host lets the hub tell others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Without it, the room is unlisted.
    pub listing: Option<Listing>,
    /// Without it, no guest learns where the host is.
    pub direct: Option<Direct>,
    /// Asks the hub for a broadcast. Only its token counts, which lets one watch and not play.
    #[serde(default)]
    pub feed: Option<Invite>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Direct {
    /// Where the host listens on its own network.
    pub listens: SocketAddr,
    /// What a guest must show.
    pub key: DirectKey,
}

/// How a match stands, in its host's words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub name: Name,
    pub preset: Name,
    /// A [`Phase::name`](myriad_protocol::control::Phase::name).
    pub phase: Name,
    pub teams: u16,
    pub players: u16,
    pub spectators: u16,
    pub ships: u32,
    /// Until the lobby stops waiting, if it has a deadline.
    pub starts_in_seconds: Option<u32>,
}

/// Who runs a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomKind {
    /// The hub's, which starts on a timer.
    Public,
    /// The hub's galaxy, which also starts on a timer.
    Galaxy,
    /// The hub's war of AIs.
    Live,
    /// The hub's, at a visitor's request.
    Created,
    /// Somebody's own server.
    #[serde(other)]
    Hosted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedRoom {
    pub room: RoomId,
    /// It has no token, since a listed room asks for none.
    pub link: String,
    pub kind: RoomKind,
    #[serde(flatten)]
    pub listing: Listing,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NewMatch {
    pub preset: Option<Name>,
    pub teams: Option<u8>,
    pub seed: Option<u32>,
    pub name: Option<Name>,
    pub listed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub link: String,
}

/// How a native client reaches a room over UDP.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Directions {
    /// Good for a short while, and only from the address that asked for it.
    pub ticket: Ticket,
    /// At the address that the request reached.
    pub relay_port: u16,
    /// Where the host may answer, once a packet through the relay has had it punch a hole.
    pub direct: Vec<SocketAddr>,
}

/// The first message on a room's WebSocket, if that was opened with the query `?datagrams`: where
/// the same packets can go as WebTransport datagrams.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DatagramOffer {
    /// On UDP, at the page's own host.
    pub port: u16,
    pub path: String,
    /// Of the certificate there.
    pub sha256: [u8; 32],
}

/// The body of any answer but a success.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    /// A [`Denial::code`](crate::Denial::code), or `invalid`.
    pub code: String,
    pub message: String,
}

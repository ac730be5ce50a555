//! What goes into a host, and what comes out.

use std::time::Duration;

use bytes::Bytes;
use myriad_feed::Parcel;
use myriad_protocol::control::{ClientDatagram, ClientMessage, Hello, ReplayWish, ServerMessage};

/// Names one connection. The driver never uses the same one twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// What happened on a connection.
#[derive(Clone, Debug)]
pub enum Input {
    /// A connection's first message. The driver has checked its proof and its secret.
    Hello(Hello),
    /// The same, from somebody who only asks whether they would get in.
    Knock(Hello),
    /// A reconnection whose secret is wrong, as it is for everybody after a new invite. It gets in
    /// only if the host knows its session.
    Rejoin(Hello),
    /// A first message with the feed's secret, which lets in a broadcast and no player.
    Broadcast(Hello),
    /// A first message from somebody who has come for a finished match.
    WatchReplay(Hello, ReplayWish),
    Message(ClientMessage),
    Datagram(ClientDatagram),
    /// The shortest round trip that the transport has measured, whenever that changes.
    MinRoundTrip(Duration),
    /// The client sent something undecodable.
    Malformed(String),
    /// The client has left on purpose.
    Left,
    /// The connection broke, and the client may come back.
    Dropped,
}

/// What to do on a connection.
#[derive(Clone, Debug)]
pub enum Output {
    /// Append these bytes to the control stream.
    Control(Bytes),
    Snapshot {
        /// For the snapshot stream.
        stream: Bytes,
        shots: Option<Bytes>,
        /// The bytes a second that this viewer has lately been taking.
        delivered_rate: u32,
    },
    /// Deliver what is on the control stream, then hang up.
    Close,
}

impl Output {
    pub fn last_words(to: ConnectionId, message: &ServerMessage) -> [(ConnectionId, Self); 2] {
        [(to, Self::Control(message.to_frame().into())), (to, Self::Close)]
    }
}

impl From<Parcel> for Output {
    fn from(Parcel { stream, shots, delivered_rate, .. }: Parcel) -> Self {
        Self::Snapshot { stream, shots, delivered_rate }
    }
}

//! What a session tells its owner.

use std::path::PathBuf;
use std::time::Duration;

use myriad_protocol::control::{Chat, MapPing, Phase, Referral, Refusal, ReplayPart, Reply, Text};
use myriad_protocol::shots::Volley;
use myriad_protocol::{PlayerId, Stamp};

use crate::JoinError;

/// Something that has happened. The session's getters already show its effect.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The server has let us in, and the lobby and its members are known.
    Joined {
        /// This is an automatic reconnection.
        again: bool,
    },
    /// The connection broke, and the session is getting it back.
    Dropped(JoinError),
    /// The session is over. No event follows.
    Closed(JoinError),
    /// The phase has changed or, just after the first [`Event::Joined`], become known.
    Phase(Phase),
    /// The lobby or the map preview has changed.
    Lobby,
    /// Somebody has arrived, changed or left.
    Member(PlayerId),
    /// What we may do has changed, or who waits for our consent.
    Rights,
    Chat(Chat),
    MapPing(MapPing),
    /// News in the server's own words.
    Notice(Text),
    /// A request changed nothing.
    Refused(Refusal),
    /// The answer to an order. Each order gets one, unless the session closes first.
    Reply(Reply),
    /// The answer to one call of `sync`.
    Synced,
    /// A new status has arrived.
    Status,
    /// A snapshot has been applied to the replica.
    Snapshot {
        stamp: Stamp,
        /// How long ago it was due on the server, once the server's clock is known.
        age: Option<Duration>,
    },
    Shots(Volley),
    /// Who casts has changed, or where they look.
    Casters,
    /// The server names a broadcast, and the session does not follow referrals.
    Referred(Referral),
    /// The next bytes of the replay that is being fetched.
    ReplayPart(ReplayPart),
    /// What came of [`keep_replay`](crate::Session::keep_replay), unless the server refused it.
    ReplayKept(Result<PathBuf, Text>),
}

/// The state of a session's link to its server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    Connecting,
    Joined,
    /// Holds why the connection, or the latest try for a new one, failed.
    Reconnecting(JoinError),
    Closed(JoinError),
}

/// Totals over all of a session's connections. Bytes are payload, without QUIC's overhead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    pub control_bytes: u64,
    pub snapshot_bytes: u64,
    pub datagram_bytes: u64,
    pub decode_errors: u64,
    /// Successful reconnections.
    pub rejoins: u64,
}

impl Traffic {
    /// Everything received.
    pub fn bytes(&self) -> u64 {
        self.control_bytes + self.snapshot_bytes + self.datagram_bytes
    }
}

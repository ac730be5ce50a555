//! Whether a match stands still because everybody has left.

use myriad_protocol::control::ServerTime;

#[derive(Clone, Copy, Default)]
pub(crate) struct Attendance {
    pub(crate) deserted_since: Option<ServerTime>,
    /// The match stands still.
    pub(crate) is_resting: bool,
    /// It has players, so that a spectator neither wakes it nor takes a team in it.
    pub(crate) is_for_players: bool,
}

impl Attendance {
    /// For a match that comes out of a save with nobody expected.
    pub(crate) fn resting(now: ServerTime) -> Self {
        Self { deserted_since: Some(now), is_resting: true, is_for_players: false }
    }
}

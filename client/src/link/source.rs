//! What a live match and a replay both have, for whatever shows either.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use myriad_protocol::Replica;

use super::{Link, Playback};

#[derive(SystemParam)]
pub(crate) struct MatchSource<'w> {
    pub(crate) link: Option<Res<'w, Link>>,
    pub(crate) playback: Option<Res<'w, Playback>>,
}

impl MatchSource<'_> {
    /// The war at its latest snapshot.
    pub(crate) fn replica(&self) -> Option<&Replica> {
        let live = self.link.as_ref().map(|link| link.replica());
        self.playback.as_ref().map(|playback| playback.replica()).or(live)
    }
}

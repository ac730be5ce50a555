//! What a live match and a replay both have, for whatever shows either.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use myriad_protocol::Replica;
use myriad_view::WarView;

use super::{Link, Playback};

#[derive(SystemParam)]
pub(crate) struct MatchSource<'w> {
    pub(crate) link: Option<Res<'w, Link>>,
    pub(crate) playback: Option<Res<'w, Playback>>,
}

impl MatchSource<'_> {
    /// The latest snapshot of `war`. `None` once another match has taken its place.
    pub(crate) fn replica_of(&self, war: &WarView) -> Option<&Replica> {
        let live = self.link.as_ref().map(|link| link.replica());
        let replica = self.playback.as_ref().map(|playback| playback.replica()).or(live);
        replica.filter(|replica| replica.epoch() == Some(war.epoch))
    }
}

//! What a live match and a replay both have, for whatever shows either.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use myriad_protocol::control::Name;
use myriad_protocol::{Replica, TeamId};
use myriad_server::replay::Summary;

use super::{Link, Playback};
use crate::words::{for_display, title};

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

    /// The names of a team's players, or else of its AI.
    pub(crate) fn commanders(&self, team: TeamId) -> String {
        match (&self.playback, &self.link) {
            (Some(playback), _) => recorded_commanders(playback.summary(), team),
            (None, Some(link)) => link.commanders(team),
            (None, None) => String::new(),
        }
    }
}

/// Everybody who commanded the team at some time.
pub(crate) fn recorded_commanders(summary: &Summary, team: TeamId) -> String {
    let players = summary.players.iter().filter(|player| player.team == team);
    let stand_in =
        |ai: &Option<Name>| ai.as_ref().map_or("autopilot".into(), |ai| format!("{ai} AI"));
    crew(players.map(|player| &player.name), summary.ais.get(team.index()).map(stand_in))
}

pub(super) fn crew<'a>(
    players: impl Iterator<Item = &'a Name>,
    stand_in: Option<String>,
) -> String {
    let names: Vec<_> = players.map(|name| for_display(name.as_str())).collect();
    match stand_in {
        Some(stand_in) if names.is_empty() => title(&stand_in),
        _ => names.join(", "),
    }
}

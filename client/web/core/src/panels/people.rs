//! Who is here.

use myriad_protocol::control::{Lobby, Member};
use myriad_protocol::{PlayerId, TeamId};
use myriad_session::SessionCore;
use myriad_view::seats::presence;
use serde::Serialize;
use tsify::Tsify;

use crate::command::Ask;
use crate::parts::{Choice, Phrase, Tone};
use crate::viewer::Viewer;

/// A crowd of spectators is counted beyond this, and not listed.
const MOST_LISTED: usize = 300;

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct People {
    /// Players, then spectators.
    listed: Vec<Person>,
    count: usize,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Person {
    id: PlayerId,
    name: String,
    team: Option<TeamId>,
    is_me: bool,
    tags: Vec<Phrase>,
    round_trip_ms: Option<u32>,
    /// What a host or a moderator can do to them.
    sanctions: Vec<Choice>,
}

impl People {
    pub(super) fn of(viewer: &Viewer) -> Option<Self> {
        let (session, lobby) = (&*viewer.session, viewer.session.lobby()?);
        let mut members: Vec<_> = session.members().collect();
        members.sort_by_key(|member| (member.team.is_none(), member.team));
        let listed = members.iter().take(MOST_LISTED).map(|it| Person::of(session, lobby, it));
        Some(Self { listed: listed.collect(), count: members.len() })
    }
}

impl Person {
    fn of(session: &SessionCore, lobby: &Lobby, member: &Member) -> Self {
        let (id, is_me) = (member.id, session.me().is_some_and(|me| me.id == member.id));
        let leads = lobby.leader == Some(id) && !lobby.phase.has_war();
        let leader = leads.then(|| Phrase::new("leader", Tone::Warning));
        let trips = session.status().map_or(&[][..], |status| &status.round_trips);
        let mut sanctions = Vec::new();
        if session.rights().moderates && !is_me && lobby.host != Some(id) {
            sanctions = vec![
                Choice::new("Kick", Ask::Kick(id))
                    .meaning("They can come back to watch this match, but not to play it."),
                Choice::new("Ban", Ask::Ban(id)).meaning("Their key is refused from now on."),
            ];
        }
        Self {
            id,
            name: member.name.to_string(),
            team: member.team,
            is_me,
            tags: leader.into_iter().chain(presence(member).map(Phrase::from)).collect(),
            round_trip_ms: trips.iter().find(|it| it.0 == id).map(|it| it.1.millis().ceil() as u32),
            sanctions,
        }
    }
}

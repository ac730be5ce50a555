//! What viewers are told of the source's lobby.

use std::collections::BTreeMap;
use std::sync::Arc;

use myriad_protocol::control::{
    Lobby, Member, ModLabel, Phase, ReplayName, ServerMessage, ServerTime, Terms,
};
use myriad_protocol::{Chart, PlayerId};
use myriad_session::SessionCore;

#[derive(Default)]
pub(crate) struct Bulletin {
    /// Only the players. A list of spectators would grow with the square of the audience.
    players: BTreeMap<PlayerId, Member>,
    preview: Option<Arc<Chart>>,
    mods: Vec<ModLabel>,
    terms: Terms,
    recorded: Option<ReplayName>,
    pub lobby: Option<Lobby>,
}

impl Bulletin {
    pub(crate) fn of(
        source: &SessionCore,
        recorded: Option<ReplayName>,
        own_time: impl Fn(ServerTime) -> ServerTime,
    ) -> Self {
        let lobby = source.lobby().map(|lobby| Lobby {
            phase: match lobby.phase {
                Phase::Countdown { until } => Phase::Countdown { until: own_time(until) },
                Phase::Paused { by, until } => Phase::Paused { by, until: own_time(until) },
                phase => phase,
            },
            deadline: lobby.deadline.map(&own_time),
            ..lobby.clone()
        });
        let players = source.members().filter(|it| it.team.is_some());
        Self {
            players: players.map(|it| (it.id, it.clone())).collect(),
            preview: source
                .chart()
                .filter(|_| source.phase().is_some_and(|it| !it.has_war()))
                .cloned(),
            mods: source.mods().to_vec(),
            terms: source.terms().clone(),
            recorded,
            lobby,
        }
    }

    /// The frames that bring a viewer here from `before`. The lobby goes last, as a host's does.
    pub(crate) fn since(&self, before: &Self) -> Vec<u8> {
        let left = before.players.keys().filter(|id| !self.players.contains_key(id));
        let changed = self.players.values().filter(|it| before.players.get(&it.id) != Some(it));
        let is_known =
            |chart: &&Arc<Chart>| before.preview.as_ref().is_some_and(|it| Arc::ptr_eq(it, chart));
        let mut frames = Vec::new();
        (left.copied().map(ServerMessage::MemberLeft))
            .chain(changed.cloned().map(ServerMessage::Member))
            .chain(
                self.preview
                    .as_ref()
                    .filter(|it| !is_known(it))
                    .cloned()
                    .map(ServerMessage::Preview),
            )
            .chain(news(&self.mods, &before.mods).map(ServerMessage::Mods))
            .chain(news(&self.terms, &before.terms).map(ServerMessage::Terms))
            .chain(news(&self.recorded, &before.recorded).map(ServerMessage::Recorded))
            .chain(news(&self.lobby, &before.lobby).flatten().map(ServerMessage::Lobby))
            .for_each(|message| message.write(&mut frames));
        frames
    }
}

fn news<T: Clone + PartialEq>(now: &T, before: &T) -> Option<T> {
    (now != before).then(|| now.clone())
}

//! What a save says about everything but the simulation.
//!
//! These are stored with their field names, so a new field needs only `#[serde(default)]`.

use std::collections::BTreeMap;
use std::time::Duration;

use myriad_protocol::control::{Name, PlayerKey, Reply, Role, SessionId};
use myriad_protocol::{Epoch, PlayerId, TeamId, Tick};
use myriad_sim::MatchSetup;
use serde::{Deserialize, Serialize};

use super::Number;

pub(crate) struct Records {
    pub(crate) game: Match,
    pub(crate) settings: Settings,
    pub(crate) register: Register,
    pub(crate) people: Vec<Person>,
    pub(crate) replies: Replies,
    /// The graphs and events, as the frames that a spectator is sent. Empty in the lobby.
    pub(crate) history: Vec<u8>,
}

/// What a list of saves shows. It comes first in the file, so that the rest need not be read.
#[derive(Serialize, Deserialize)]
pub(crate) struct About {
    /// Format 1 did not say.
    pub(crate) filed: Option<Filed>,
    pub(crate) preset: String,
    pub(crate) tick: Option<Tick>,
    pub(crate) has_ended: bool,
    pub(crate) players: Vec<Name>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Filed {
    pub(crate) number: Number,
    pub(crate) unix_seconds: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Match {
    /// The epoch in which it was set up, which names it across restarts.
    pub(crate) id: Epoch,
    /// The present epoch, after those that led to it with nothing lost.
    pub(crate) epochs: Vec<Epoch>,
    pub(crate) stage: Stage,
    /// `None` in the lobby.
    pub(crate) tick: Option<Tick>,
    /// What the simulation was last told about each team.
    pub(crate) crews: Vec<Crew>,
    #[serde(default)]
    pub(crate) pauses_used: BTreeMap<TeamId, u8>,
    /// The file in which the match is recorded. One that was rolled back has several.
    #[serde(default)]
    pub(crate) replay: Option<String>,
}

/// A phase, without times on a clock that stops with the server.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stage {
    Lobby,
    Playing,
    Paused { by: PlayerId, left: Duration },
    Ended,
}

/// Who has a team's controls. The later variant wins when several people share it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Crew {
    Ai,
    Absent,
    Present,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Settings {
    /// As the lobby left it, with an AI in every seat.
    pub(crate) setup: MatchSetup,
    /// What the lobby started from.
    pub(crate) flags: Flags,
    /// The place in the rotation.
    pub(crate) next_round: usize,
}

/// The effect of each match flag, by the flag's name, encoded only to be compared.
pub(crate) type Flags = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Register {
    pub(crate) last_id: PlayerId,
    /// The player who is the host because nobody was named.
    #[serde(default)]
    pub(crate) acting_host: Option<PlayerId>,
}

/// Lower is earlier.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Seniority(pub(crate) u64);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub(crate) id: PlayerId,
    pub(crate) key: PlayerKey,
    pub(crate) name: Name,
    pub(crate) session: Option<SessionId>,
    /// The time since their last input, or `None` if they are away.
    pub(crate) idle_for: Option<Duration>,
    pub(crate) role: Role,
    pub(crate) team: Option<TeamId>,
    pub(crate) played_for: Option<TeamId>,
    #[serde(default)]
    pub(crate) standing: Standing,
}

/// What somebody has earned or forfeited.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Standing {
    /// From when they sat down or, without a seat, from when they came or got up.
    pub(crate) seniority: Seniority,
    /// From when they joined their team.
    pub(crate) in_team: Seniority,
    /// When their team was taken over from an AI, unless it has had players from the start.
    pub(crate) took_over_at: Option<Tick>,
    /// From this match.
    pub(crate) was_kicked: bool,
    pub(crate) was_host: bool,
}

/// The answers to each player's latest orders, oldest first.
pub(crate) type Replies = BTreeMap<PlayerId, Vec<Reply>>;

impl Records {
    pub(super) fn about(&self, filed: Option<Filed>) -> About {
        let players = self.people.iter().filter(|person| person.team.is_some());
        About {
            filed,
            preset: self.settings.setup.rules.name().to_owned(),
            tick: self.game.tick,
            has_ended: self.game.stage == Stage::Ended,
            players: players.map(|person| person.name.clone()).collect(),
        }
    }

    pub(crate) fn is_unfinished(&self) -> bool {
        matches!(self.game.stage, Stage::Playing | Stage::Paused { .. })
    }

    /// Whether each person has an id of their own, which no newcomer will be given.
    pub(crate) fn ids_are_sound(&self) -> bool {
        let is_known = |id| self.people.iter().any(|person| person.id == id);
        self.people.is_sorted_by(|a, b| a.id < b.id)
            && self.people.iter().all(|person| person.id <= self.register.last_id)
            && self.register.acting_host.is_none_or(is_known)
    }
}

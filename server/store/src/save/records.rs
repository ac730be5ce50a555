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

pub struct Records {
    pub game: Match,
    pub settings: Settings,
    pub register: Register,
    pub people: Vec<Person>,
    pub replies: Replies,
    /// The graphs and events, as the frames that a spectator is sent. Empty in the lobby.
    pub history: Vec<u8>,
}

/// What a list of saves shows. It comes first in the file, so that the rest need not be read.
#[derive(Serialize, Deserialize)]
pub struct About {
    /// Format 1 did not say.
    pub filed: Option<Filed>,
    pub preset: String,
    pub tick: Option<Tick>,
    pub has_ended: bool,
    pub players: Vec<Name>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Filed {
    pub number: Number,
    pub unix_seconds: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Match {
    /// The epoch in which it was set up, which names it across restarts.
    pub id: Epoch,
    /// The present epoch, after those that led to it with nothing lost.
    pub epochs: Vec<Epoch>,
    pub stage: Stage,
    /// `None` in the lobby.
    pub tick: Option<Tick>,
    /// What the simulation was last told about each team.
    pub crews: Vec<Crew>,
    #[serde(default)]
    pub pauses_used: BTreeMap<TeamId, u8>,
    /// The file in which the match is recorded. One that was rolled back has several.
    #[serde(default)]
    pub replay: Option<String>,
}

/// A phase, without times on a clock that stops with the server.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Lobby,
    Playing,
    Paused { by: PlayerId, left: Duration },
    Ended,
}

/// Who has a team's controls. The later variant wins when several people share it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Crew {
    Ai,
    Absent,
    Present,
}

#[derive(Serialize, Deserialize)]
pub struct Settings {
    /// As the lobby left it, with an AI in every seat.
    pub setup: MatchSetup,
    /// What the lobby started from.
    pub flags: Flags,
    /// The place in the rotation.
    pub next_round: usize,
}

/// The effect of each match flag, by the flag's name, encoded only to be compared.
pub type Flags = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Register {
    pub last_id: PlayerId,
    /// The player who is the host because nobody was named.
    #[serde(default)]
    pub acting_host: Option<PlayerId>,
}

/// Lower is earlier.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seniority(pub u64);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub id: PlayerId,
    pub key: PlayerKey,
    pub name: Name,
    pub session: Option<SessionId>,
    /// The time since their last input, or `None` if they are away.
    pub idle_for: Option<Duration>,
    pub role: Role,
    pub team: Option<TeamId>,
    pub played_for: Option<TeamId>,
    #[serde(default)]
    pub standing: Standing,
}

/// What somebody has earned or forfeited.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// From when they sat down or, without a seat, from when they came or got up.
    pub seniority: Seniority,
    /// From when they joined their team.
    pub in_team: Seniority,
    /// When their team was taken over from an AI, unless it has had players from the start.
    pub took_over_at: Option<Tick>,
    /// From this match.
    pub was_kicked: bool,
    pub was_host: bool,
}

/// The answers to each player's latest orders, oldest first.
pub type Replies = BTreeMap<PlayerId, Vec<Reply>>;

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

    pub fn is_unfinished(&self) -> bool {
        matches!(self.game.stage, Stage::Playing | Stage::Paused { .. })
    }

    /// Whether each person has an id of their own, which no newcomer will be given.
    pub fn ids_are_sound(&self) -> bool {
        let is_known = |id| self.people.iter().any(|person| person.id == id);
        self.people.is_sorted_by(|a, b| a.id < b.id)
            && self.people.iter().all(|person| person.id <= self.register.last_id)
            && self.register.acting_host.is_none_or(is_known)
    }
}

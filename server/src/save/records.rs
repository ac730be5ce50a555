//! What a save says about everything but the simulation.
//!
//! bincode is positional, so a released record never changes. An addition is a new section.

use std::collections::BTreeMap;
use std::time::Duration;

use myriad_protocol::control::{Name, PlayerKey, Reply, Role, SessionId};
use myriad_protocol::{Epoch, PlayerId, TeamId, Tick};
use myriad_sim::MatchSetup;
use serde::{Deserialize, Serialize};

pub(crate) struct Records {
    pub(crate) game: Match,
    pub(crate) settings: Settings,
    pub(crate) register: Register,
    pub(crate) people: Vec<Person>,
    /// The graphs and events, as the frames that a spectator is sent. Empty in the lobby.
    pub(crate) history: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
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

#[derive(Serialize, Deserialize)]
pub(crate) struct Register {
    pub(crate) last_id: PlayerId,
    pub(crate) banned: Vec<PlayerKey>,
}

#[derive(Serialize, Deserialize)]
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
    pub(crate) pauses_left: u8,
    /// The answers to their latest orders, oldest first.
    pub(crate) replies: Vec<Reply>,
}

impl Register {
    /// Whether each of `people` has an id of their own, which no newcomer will be given.
    pub(crate) fn lists(&self, people: &[Person]) -> bool {
        people.is_sorted_by(|a, b| a.id < b.id) && people.iter().all(|it| it.id <= self.last_id)
    }
}

/// How far a server had got. It is kept beside the saves, and noted far more often.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Progress {
    Reached {
        game: Epoch,
        tick: Tick,
    },
    /// It stopped in good order, with the save of this number.
    Stopped {
        save: u64,
    },
}

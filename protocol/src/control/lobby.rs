//! The state that surrounds a match: its settings, its seats, its people and its phase.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Name, ServerTime, Text};
use crate::{AllianceId, Epoch, PlayerId, TeamId, Ticks};

/// Everything about the present match that is not the war itself. It is sent whole, in every
/// phase, whenever it changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// The match being set up, played or looked back on.
    pub epoch: Epoch,
    pub phase: Phase,
    pub preset: Name,
    pub seed: u64,
    /// One for each team, indexed by [`TeamId`].
    pub seats: Vec<Seat>,
    /// Who may change the settings and force a start. It passes on from somebody idle.
    pub leader: Option<PlayerId>,
    /// The host, if they are connected.
    pub host: Option<PlayerId>,
    /// When the lobby or the end screen stops waiting for those who are not ready.
    pub deadline: Option<ServerTime>,
    /// The presets that the leader can choose from.
    pub presets: Vec<Name>,
    /// The AIs that the leader can choose from.
    pub ais: Vec<Name>,
}

/// What the lobby's leader can add to a preset.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// When the clock decides the match, if it does.
    pub time_limit: Option<Ticks>,
    /// By team, the share of its supply and of its factories' speed that it gives up, in percent.
    pub handicaps: Vec<u8>,
}

impl Terms {
    /// In minutes.
    pub const TIME_LIMITS: RangeInclusive<u16> = 1..=600;
    pub const MOST_HANDICAP: u8 = 75;

    pub fn handicap(&self, team: TeamId) -> u8 {
        self.handicaps.get(team.index()).copied().unwrap_or(0)
    }
}

/// How a lobby names a mod.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModLabel {
    pub title: Name,
    pub description: Text,
}

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// People choose seats and get ready.
    Lobby,
    Countdown {
        until: ServerTime,
    },
    Playing,
    Paused {
        by: PlayerId,
        until: ServerTime,
    },
    /// The end screen. The outcome is in the strategic state.
    Ended,
}

impl Phase {
    /// The pause of the server's admin: no player made it, and it has no end of its own.
    pub const HELD: Self = Self::Paused { by: PlayerId(0), until: ServerTime(u64::MAX) };

    /// Whether this is a pause with no end of its own: the admin's, or a solo player's.
    pub fn is_open_ended(self) -> bool {
        matches!(self, Self::Paused { until: ServerTime(u64::MAX), .. })
    }

    /// Whether there is a war to look at.
    pub fn has_war(self) -> bool {
        !matches!(self, Self::Lobby | Self::Countdown { .. })
    }

    /// Whether orders are accepted.
    pub fn takes_orders(self) -> bool {
        matches!(self, Self::Playing | Self::Paused { .. })
    }

    /// The name in logs and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lobby => "lobby",
            Self::Countdown { .. } => "countdown",
            Self::Playing => "playing",
            Self::Paused { .. } => "paused",
            Self::Ended => "ended",
        }
    }
}

/// One team. Its people are the [`Member`]s whose `team` it is; several of them share it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// The AI that plays the team when nobody sits here.
    pub ai: Name,
    /// Teams with the same number are allies.
    pub alliance: AllianceId,
}

impl Seat {
    /// Stands for the AI in an endless war, where no AI gives orders.
    pub const AUTOPILOT: &str = "autopilot";

    /// Who plays when nobody sits here, in words: `easy AI`, or `autopilot`.
    pub fn stand_in(&self) -> String {
        match self.ai.as_str() {
            Self::AUTOPILOT => Self::AUTOPILOT.into(),
            ai => format!("{ai} AI"),
        }
    }
}

/// Somebody who is connected, or whose seat is being kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: Name,
    /// `None` for a spectator.
    pub team: Option<TeamId>,
    /// Ready to start or, on the end screen, asking for a rematch.
    pub ready: bool,
    pub presence: Presence,
    /// Their team's.
    pub pauses_left: u8,
}

/// Whether somebody is at the controls. The autopilot covers a team with nobody [`Presence::Here`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Here,
    /// A player who is connected but has given no input for a while.
    Idle,
    /// Not connected.
    Away,
}

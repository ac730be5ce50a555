//! What the server is busy with: a lobby, or a match.

mod attendance;
mod feeds;
mod pace;
mod settings;
mod visibility;
mod war;

use std::time::Duration;

use myriad_protocol::control::{Phase, ServerTime};

pub(crate) use self::attendance::Attendance;
pub use self::feeds::{SimulationFeeds, match_info};
pub(crate) use self::pace::TickPace;
pub(crate) use self::settings::{MatchChange, Settings};
pub use self::war::warn_of_failed_mods;
pub(crate) use self::war::{Play, SaveCheck, War, viewer};

pub(crate) enum Stage {
    /// `deadline` is when it stops waiting for those who are not ready.
    Lobby {
        deadline: Option<ServerTime>,
    },
    /// If the leader has forced it, nobody else can stop it.
    Countdown {
        until: ServerTime,
        is_forced: bool,
    },
    Match(Box<War>),
}

impl Stage {
    pub(crate) const LOBBY: Self = Self::Lobby { deadline: None };

    /// As clients know it.
    pub(crate) fn phase(&self) -> Phase {
        match self {
            Self::Lobby { .. } => Phase::Lobby,
            &Self::Countdown { until, .. } => Phase::Countdown { until },
            Self::Match(war) => match war.play {
                Play::Running => Phase::Playing,
                Play::Paused { by, until, .. } => Phase::Paused { by, until },
                Play::Ended { .. } => Phase::Ended,
            },
        }
    }

    pub(crate) fn deadline(&self) -> Option<ServerTime> {
        match self {
            &Self::Lobby { deadline } => deadline,
            Self::Countdown { .. } => None,
            Self::Match(war) => match war.play {
                Play::Ended { deadline } => deadline,
                Play::Running | Play::Paused { .. } => None,
            },
        }
    }

    /// How long the match has been waiting for its players, if it is.
    pub(crate) fn waited(&self, now: ServerTime) -> Option<Duration> {
        let Attendance { deserted_since, is_resting, is_for_players } = self.war()?.attendance;
        deserted_since.filter(|_| is_resting && is_for_players).map(|since| now.since(since))
    }

    pub(crate) fn war(&self) -> Option<&War> {
        match self {
            Self::Match(war) => Some(war),
            Self::Lobby { .. } | Self::Countdown { .. } => None,
        }
    }

    pub(crate) fn war_mut(&mut self) -> Option<&mut War> {
        match self {
            Self::Match(war) => Some(war),
            Self::Lobby { .. } | Self::Countdown { .. } => None,
        }
    }
}

//! What the server is busy with: a lobby, or a match.

pub(crate) mod attendance;
pub(crate) mod feeds;
pub(crate) mod pace;
pub(crate) mod settings;
mod visibility;
pub(crate) mod war;

use myriad_protocol::control::{Phase, ServerTime};

use self::war::{Play, War};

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

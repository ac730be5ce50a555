//! What the server is busy with: a lobby, or a match.

use myriad_protocol::control::{Phase, ServerTime};

use super::war::{Play, War};

pub(super) enum Stage {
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
    pub(super) const LOBBY: Self = Self::Lobby { deadline: None };

    /// As clients know it.
    pub(super) fn phase(&self) -> Phase {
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

    pub(super) fn deadline(&self) -> Option<ServerTime> {
        match self {
            &Self::Lobby { deadline } => deadline,
            Self::Countdown { .. } => None,
            Self::Match(war) => match war.play {
                Play::Ended { deadline } => deadline,
                Play::Running | Play::Paused { .. } => None,
            },
        }
    }

    pub(super) fn war(&self) -> Option<&War> {
        match self {
            Self::Match(war) => Some(war),
            Self::Lobby { .. } | Self::Countdown { .. } => None,
        }
    }

    pub(super) fn war_mut(&mut self) -> Option<&mut War> {
        match self {
            Self::Match(war) => Some(war),
            Self::Lobby { .. } | Self::Countdown { .. } => None,
        }
    }
}

//! The server's "no": a code for programs with a sentence for people.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Name, Text};

/// Why the server refused a join, a request or an order, or ended a connection.
///
/// It travels as words, not as an enum, so that a client can show a reason newer than itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// A [`Reason::code`], or the code of an order that the rules forbid.
    pub code: Name,
    pub message: Text,
}

impl Refusal {
    pub fn new(reason: Reason, message: impl fmt::Display) -> Self {
        Self::coded(reason.code(), message)
    }

    pub fn coded(code: &str, message: impl fmt::Display) -> Self {
        Self { code: Name::lossy(code), message: Text::lossy(&message.to_string()) }
    }

    pub fn unreadable(why: impl fmt::Display) -> Self {
        Self::new(
            Reason::Malformed,
            format!("The server cannot read this client ({why}); update both."),
        )
    }

    pub fn too_many_requests() -> Self {
        Self::new(Reason::TooFast, "That was too many requests; wait a moment.")
    }

    pub fn too_much_talk() -> Self {
        Self::new(Reason::TooFast, "That was too many messages; wait a second.")
    }

    pub fn is(&self, reason: Reason) -> bool {
        self.code.as_str() == reason.code()
    }
}

/// The refusals that come from the host of a match and not from the rules of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A bare address was used, and the server wants an invite.
    SecretNeeded,
    WrongSecret,
    /// The signature does not match the player's key.
    BadProof,
    Full,
    Banned,
    Kicked,
    /// The same player has joined from somewhere else.
    Replaced,
    ServerStopped,
    /// The server has saved and stopped. Alone among goodbyes, it asks the client to keep trying.
    Restarting,
    /// The client sent something that cannot be decoded.
    Malformed,
    /// The request makes no sense in this phase of the match.
    WrongPhase,
    NotLeader,
    NotHost,
    /// Only the player on whose computer the server runs may do that, or its admin.
    NotOwner,
    Spectator,
    /// The order is for a team that its sender does not command.
    OtherTeam,
    /// The order is for an earlier match.
    OtherMatch,
    /// The order was answered so long ago that the answer is forgotten.
    Forgotten,
    SeatTaken,
    /// There is no such team, player, preset or AI, or the settings make no map.
    Invalid,
    NoPausesLeft,
    TooFast,
    /// A player has been asked, and it will be done as soon as they agree.
    ConsentNeeded,
    /// The vote to surrender is counted, and is not yet a majority.
    VotesNeeded,
    /// Somebody who has just taken a team cannot surrender it.
    Latecomer,
    Muted,
    /// The match has no replay of that moment.
    NoReplay,
    /// The server has no finished replay of that name to hand out.
    NotKept,
    /// The seat is kept for somebody else, or the lobby is the admin's.
    Reserved,
}

impl Reason {
    /// The name on the wire and in JSON.
    pub fn code(self) -> &'static str {
        match self {
            Self::SecretNeeded => "secret_needed",
            Self::WrongSecret => "wrong_secret",
            Self::BadProof => "bad_proof",
            Self::Full => "full",
            Self::Banned => "banned",
            Self::Kicked => "kicked",
            Self::Replaced => "replaced",
            Self::ServerStopped => "server_stopped",
            Self::Restarting => "restarting",
            Self::Malformed => "malformed",
            Self::WrongPhase => "wrong_phase",
            Self::NotLeader => "not_leader",
            Self::NotHost => "not_host",
            Self::NotOwner => "not_owner",
            Self::Spectator => "spectator",
            Self::OtherTeam => "other_team",
            Self::OtherMatch => "other_match",
            Self::Forgotten => "forgotten",
            Self::SeatTaken => "seat_taken",
            Self::Invalid => "invalid",
            Self::NoPausesLeft => "no_pauses_left",
            Self::TooFast => "too_fast",
            Self::ConsentNeeded => "consent_needed",
            Self::VotesNeeded => "votes_needed",
            Self::Latecomer => "latecomer",
            Self::Muted => "muted",
            Self::NoReplay => "no_replay",
            Self::NotKept => "not_kept",
            Self::Reserved => "reserved",
        }
    }
}

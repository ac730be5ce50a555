//! What one person may do, and what waits for their consent.

use serde::{Deserialize, Serialize};

use crate::{PlayerId, TeamId};

/// Sent to each person on joining, and whenever theirs change. It tells a client what to offer;
/// the server judges each request all the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rights {
    /// They may kick and ban.
    pub moderates: bool,
    /// They play alone, so their pauses are neither counted nor timed.
    pub pauses_freely: bool,
    /// They may surrender their team, or vote to. A latecomer may only hand it back.
    pub surrenders: bool,
    /// The match stands still until one of its players is back.
    pub is_waiting: bool,
    /// It has waited so long that [`Rematch`](super::Request::Rematch) shelves it.
    pub starts_anew: bool,
    /// Those whom they are to answer with [`Consent`](super::Request::Consent), oldest first.
    pub applicants: Vec<Applicant>,
}

/// Somebody who has asked to join a player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Applicant {
    pub player: PlayerId,
    pub wish: Wish,
}

/// What needs a player's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    /// A seat on this team: the player's own or, under fog, an ally's.
    Sit(TeamId),
    /// To make the applicant's team an ally of this one.
    Ally(TeamId),
}

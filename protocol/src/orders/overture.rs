//! What one team can do towards another, and why it may be refused.

use serde::{Deserialize, Serialize};

use crate::{Chart, TeamId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overture {
    /// Offers a truce, or accepts the one on offer.
    Truce,
    Refuse,
    Break,
    /// Half of the treasury.
    Tribute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OvertureRefusal {
    NoDiplomacy,
    /// It is an ally, is out, or has no seat.
    NoRival(TeamId),
    AlreadyAsked(TeamId),
    TooManyOffers,
    NoOffer(TeamId),
    NoTruce(TeamId),
    TruceHolds(TeamId),
    NothingToGive,
    PaidJustNow,
}

impl OvertureRefusal {
    /// A stable name for programs and metrics.
    pub fn code(self) -> &'static str {
        match self {
            Self::NoDiplomacy => "no_diplomacy",
            Self::NoRival(_) => "no_rival",
            Self::AlreadyAsked(_) => "already_asked",
            Self::TooManyOffers => "too_many_offers",
            Self::NoOffer(_) => "no_offer",
            Self::NoTruce(_) => "no_truce",
            Self::TruceHolds(_) => "truce_holds",
            Self::NothingToGive => "nothing_to_give",
            Self::PaidJustNow => "paid_just_now",
        }
    }

    /// The reason in a player's words.
    pub fn explain(self, chart: &Chart) -> String {
        let name = |id: TeamId| chart.teams.get(id.index()).map_or("?", |team| team.name.as_str());
        match self {
            Self::NoDiplomacy => "This match has no diplomacy.".into(),
            Self::NoRival(team) => format!("You are not at war with {}.", name(team)),
            Self::AlreadyAsked(team) => format!("You have only just asked {}.", name(team)),
            Self::TooManyOffers => "You have made too many offers just now.".into(),
            Self::NoOffer(team) => format!("There is no offer from {}.", name(team)),
            Self::NoTruce(team) => format!("You have no truce with {} to break.", name(team)),
            Self::TruceHolds(team) => format!("You have a truce with {}.", name(team)),
            Self::NothingToGive => "Your treasury is empty.".into(),
            Self::PaidJustNow => "You have only just paid tribute.".into(),
        }
    }
}

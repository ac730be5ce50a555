//! What one team can do towards another, and why it may be refused.

use serde::{Deserialize, Serialize};

use crate::{Chart, FleetId, PlanetId, TeamId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overture {
    /// Offers a truce, or accepts the one on offer.
    Truce,
    Refuse,
    Break,
    /// Half of the treasury.
    Tribute,
    GivePlanet(PlanetId),
    GiveFleet(FleetId),
}

impl Overture {
    pub fn is_gift(self) -> bool {
        matches!(self, Self::Tribute | Self::GivePlanet(_) | Self::GiveFleet(_))
    }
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
    NotYours,
    /// A team keeps its home, and its last planet.
    Inalienable(PlanetId),
    NoBorder(PlanetId, TeamId),
    /// It would be among the giver's ships and turrets, as their enemy.
    TooNearHome,
    NoRoom(TeamId),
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
            Self::NotYours => "not_yours",
            Self::Inalienable(_) => "inalienable",
            Self::NoBorder(..) => "no_border",
            Self::TooNearHome => "too_near_home",
            Self::NoRoom(_) => "no_room",
        }
    }

    /// The reason in a player's words.
    pub fn explain(self, chart: &Chart) -> String {
        let name = |id: TeamId| chart.teams.get(id.index()).map_or("?", |team| team.name.as_str());
        let place = |id: PlanetId| chart.planets.get(id.index()).map_or("?", |it| it.name.as_str());
        match self {
            Self::NoDiplomacy => "This match has no diplomacy.".into(),
            Self::NoRival(team) => format!("You are not at war with {}.", name(team)),
            Self::AlreadyAsked(team) => format!("You have only just asked {}.", name(team)),
            Self::TooManyOffers => "You have made too many offers just now.".into(),
            Self::NoOffer(team) => format!("There is no offer from {}.", name(team)),
            Self::NoTruce(team) => format!("You have no truce with {} to break.", name(team)),
            Self::TruceHolds(team) => format!("You have a truce with {}.", name(team)),
            Self::NothingToGive => "Your treasury is empty.".into(),
            Self::PaidJustNow => "You have only just made a gift.".into(),
            Self::NotYours => "That is not yours to give.".into(),
            Self::Inalienable(planet) => format!(
                "You cannot give up {}: it is your home, or all that you have.",
                place(planet)
            ),
            Self::NoBorder(planet, team) => {
                format!("{} has no lane to a planet of {}.", place(planet), name(team))
            }
            Self::TooNearHome => {
                "It would turn on you there. Send it out of your space first.".into()
            }
            Self::NoRoom(team) => format!("There is too little supply for it in {}.", name(team)),
        }
    }
}

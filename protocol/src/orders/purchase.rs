//! What a treasury can be told to buy, and why it may refuse.

use serde::{Deserialize, Serialize};

use crate::{Chart, PlanetId};

/// Metal, crystal and fuel.
pub type Funds = [u32; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purchase {
    /// The planet's next level.
    Develop(PlanetId),
    Starbase(PlanetId),
    /// A wormhole for good, between the planet and the capital.
    Gate(PlanetId),
    Titan,
    /// The next age, with this doctrine.
    Age(Doctrine),
    /// It costs nothing, but has to be earned by outlasting a wave.
    Boon(Boon),
    /// Fighters at the capital, at once. It can be bought again and again.
    Levy,
}

/// An upgrade in an onslaught. Each can be taken again and again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Boon {
    Reserves,
    Plating,
    Windfall,
    Quarters,
    Industry,
}

impl Boon {
    pub const ALL: [Self; 5] =
        [Self::Reserves, Self::Plating, Self::Windfall, Self::Quarters, Self::Industry];
}

/// A way of playing, chosen on entering an age and kept for the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doctrine {
    Salvage,
    Tithe,
    Colonists,
    Drydocks,
    Raiders,
    Militia,
    Armada,
    Bastions,
    Mobilisation,
}

impl Doctrine {
    /// The choices of the second, third and fourth age.
    pub const BY_AGE: [[Self; 3]; 3] = [
        [Self::Salvage, Self::Tithe, Self::Colonists],
        [Self::Drydocks, Self::Raiders, Self::Militia],
        [Self::Armada, Self::Bastions, Self::Mobilisation],
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PurchaseRefusal {
    NoTreasury,
    /// By this much.
    TooDear(Funds),
    FullyDeveloped(PlanetId),
    HasStarbase(PlanetId),
    NoMoon(PlanetId),
    HasGate(PlanetId),
    TooNearForGate(PlanetId),
    TooManyGates,
    NoCapital,
    TitanUnderWay,
    TooManyTitans,
    NotThisAge,
    NoSuchBoon,
    NoSupply,
}

impl Purchase {
    /// The planet that must be the buyer's.
    pub fn planet(self) -> Option<PlanetId> {
        match self {
            Self::Develop(planet) | Self::Starbase(planet) | Self::Gate(planet) => Some(planet),
            Self::Titan | Self::Age(_) | Self::Boon(_) | Self::Levy => None,
        }
    }
}

impl PurchaseRefusal {
    /// A stable name for programs and metrics.
    pub fn code(self) -> &'static str {
        match self {
            Self::NoTreasury => "no_treasury",
            Self::TooDear(_) => "too_dear",
            Self::FullyDeveloped(_) => "fully_developed",
            Self::HasStarbase(_) => "has_starbase",
            Self::NoMoon(_) => "no_such_moon",
            Self::HasGate(_) => "has_gate",
            Self::TooNearForGate(_) => "too_near_for_gate",
            Self::TooManyGates => "too_many_gates",
            Self::NoCapital => "no_capital",
            Self::TitanUnderWay => "titan_under_way",
            Self::TooManyTitans => "too_many_titans",
            Self::NotThisAge => "not_this_age",
            Self::NoSuchBoon => "no_such_boon",
            Self::NoSupply => "no_supply",
        }
    }

    /// The reason in a player's words.
    pub fn explain(self, chart: &Chart) -> String {
        let name = |id: PlanetId| chart.planets.get(id.index()).map_or("?", |p| p.name.as_str());
        match self {
            Self::NoTreasury => "This match has no treasuries.".into(),
            Self::TooDear(short) => format!("The treasury lacks {}.", crate::words::funds(short)),
            Self::FullyDeveloped(planet) => format!("{} is fully developed.", name(planet)),
            Self::HasStarbase(planet) => format!("{} has its starbase.", name(planet)),
            Self::NoMoon(planet) => format!("{} has no moon for a starbase.", name(planet)),
            Self::HasGate(planet) => format!("{} has a gate.", name(planet)),
            Self::TooNearForGate(planet) => {
                format!("{} is too near to your capital.", name(planet))
            }
            Self::TooManyGates => "There is no room for another gate.".into(),
            Self::NoCapital => "You have no capital.".into(),
            Self::TitanUnderWay => "Your capital is building one already.".into(),
            Self::TooManyTitans => "You have all the titans that you may.".into(),
            Self::NotThisAge => "That is no doctrine of your next age.".into(),
            Self::NoSuchBoon => "That boon is not on offer now.".into(),
            Self::NoSupply => "Your supply has no room for it.".into(),
        }
    }
}

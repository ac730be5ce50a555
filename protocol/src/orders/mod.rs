//! What a player can ask of a team, and why the answer may be no.

mod overture;
mod purchase;

pub use overture::{Overture, OvertureRefusal};
pub use purchase::{Boon, Doctrine, Funds, Purchase, PurchaseRefusal};
use serde::{Deserialize, Serialize};

use crate::{BuildingTypeId, Chart, FleetId, PlanetId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// A share of each source's fighters becomes a fleet. It takes the hostile planets on its way
    /// one by one, and holds at `to`.
    Send {
        from: Vec<Source>,
        share: Share,
        to: PlanetId,
        timing: Timing,
    },
    /// Break off at once and run for the nearest friendly planet that is out of the fight.
    Recall {
        from: Vec<Source>,
    },
    /// Hand fleets back to the autopilot. A planet stands for the fleets that are at it.
    Release {
        from: Vec<Source>,
    },
    /// New fighters flow from these planets to that one; `None` stops the flow.
    Rally {
        from: Vec<PlanetId>,
        to: Option<PlanetId>,
    },
    Role {
        planets: Vec<PlanetId>,
        role: PlanetRole,
    },
    /// Choose one moon's building, replacing what stands there; `None` leaves it to the role.
    Build {
        planet: PlanetId,
        moon: u8,
        building: Option<BuildingTypeId>,
    },
    Mix(Mix),
    Autopilot(Autopilot),
    Surrender,
    Buy(Purchase),
    Treat(TeamId, Overture),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The team's unclaimed fighters in the planet's zone, and its fleets that have stopped there.
    Planet(PlanetId),
    Fleet(FleetId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Share {
    Quarter,
    Half,
    ThreeQuarters,
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    #[default]
    Now,
    /// A source fleet goes there, whole, after the targets that it already has.
    Queued,
    /// The nearer sources wait, so that all arrive at once.
    Together,
}

/// What a planet builds on its moons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlanetRole {
    #[default]
    Auto,
    Forge,
    Fortress,
    Lab,
}

/// Which fighters a team's factories favour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mix {
    Swarm,
    #[default]
    Balanced,
    Heavy,
}

/// What the AI does with everything that no order has claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Autopilot {
    /// Builds on moons of planets that have no role, trades, and spends what a treasury has to spare.
    pub economy: bool,
    /// Takes neutral planets.
    pub expansion: bool,
    /// Moves fighters to the border and to planets under attack.
    pub defence: bool,
    /// Attacks other teams.
    pub offence: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OrderRefusal {
    MatchOver,
    Defeated,
    NoSuchTeam(TeamId),
    NothingSelected,
    NoSuchPlanet(PlanetId),
    NoSuchMoon {
        planet: PlanetId,
        moon: u8,
    },
    NoSuchBuilding(BuildingTypeId),
    FleetGone(FleetId),
    NotYourFleet(FleetId),
    NotYourPlanet(PlanetId),
    NoFighters(PlanetId),
    NoFleet(PlanetId),
    NoLane {
        to: PlanetId,
        take_first: Option<PlanetId>,
    },
    NowhereToRun,
    TooManyFleets {
        limit: u16,
    },
    QueueFull {
        limit: u16,
    },
    Unsupported,
    Purchase(PurchaseRefusal),
    /// Workers cannot build this type. It has to be bought.
    OnlyBought(BuildingTypeId),
    Overture(OvertureRefusal),
}

impl Share {
    pub const ALL: [Self; 4] = [Self::Quarter, Self::Half, Self::ThreeQuarters, Self::All];

    pub fn percent(self) -> u32 {
        25 * (self as u32 + 1)
    }

    pub fn from_percent(percent: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|share| share.percent() == percent)
    }

    /// Rounds up, so that any share of something is something.
    pub fn of(self, count: u32) -> u32 {
        (u64::from(count) * u64::from(self.percent())).div_ceil(100) as u32
    }
}

impl Autopilot {
    pub const FULL: Self = Self { economy: true, expansion: true, defence: true, offence: true };
    /// The AI does the chores, and the player picks the wars.
    pub const CHORES: Self = Self { offence: false, ..Self::FULL };
    pub const OFF: Self = Self { economy: false, expansion: false, defence: false, offence: false };
}

impl OrderRefusal {
    /// A stable name for programs and metrics.
    pub fn code(&self) -> &'static str {
        match self {
            Self::MatchOver => "match_over",
            Self::Defeated => "defeated",
            Self::NoSuchTeam(_) => "no_such_team",
            Self::NothingSelected => "nothing_selected",
            Self::NoSuchPlanet(_) => "no_such_planet",
            Self::NoSuchMoon { .. } => "no_such_moon",
            Self::NoSuchBuilding(_) => "no_such_building",
            Self::FleetGone(_) => "fleet_gone",
            Self::NotYourFleet(_) => "not_your_fleet",
            Self::NotYourPlanet(_) => "not_your_planet",
            Self::NoFighters(_) => "no_fighters",
            Self::NoFleet(_) => "no_fleet",
            Self::NoLane { .. } => "no_lane",
            Self::NowhereToRun => "nowhere_to_run",
            Self::TooManyFleets { .. } => "too_many_fleets",
            Self::QueueFull { .. } => "queue_full",
            Self::Unsupported => "unsupported",
            Self::Purchase(why) => why.code(),
            Self::OnlyBought(_) => "only_bought",
            Self::Overture(why) => why.code(),
        }
    }

    /// The reason in a player's words.
    pub fn explain(&self, chart: &Chart) -> String {
        let name = |id: &PlanetId| chart.planets.get(id.index()).map_or("?", |p| p.name.as_str());
        match self {
            Self::MatchOver => "The match is over.".into(),
            Self::Defeated => "Your team is out of the match.".into(),
            Self::NoSuchTeam(team) => format!("There is no team {}.", team.0),
            Self::NothingSelected => "Select a planet or a fleet first.".into(),
            Self::NoSuchPlanet(planet) => format!("There is no planet {}.", planet.0),
            Self::NoSuchMoon { planet, .. } => format!("{} has no such moon.", name(planet)),
            Self::NoSuchBuilding(kind) => format!("There is no building type {}.", kind.0),
            Self::FleetGone(_) => "That fleet is gone.".into(),
            Self::NotYourFleet(_) => "That fleet is another team's.".into(),
            Self::NotYourPlanet(planet) => format!("{} is not yours.", name(planet)),
            Self::NoFighters(planet) => format!("You have no fighters at {}.", name(planet)),
            Self::NoFleet(planet) => format!("You have no fleet at {}.", name(planet)),
            Self::NoLane { to, take_first: Some(first) } => {
                format!("No lane to {}. Take {} first.", name(to), name(first))
            }
            Self::NoLane { to, take_first: None } => format!("No lane leads to {}.", name(to)),
            Self::NowhereToRun => "There is no other friendly planet to run to.".into(),
            Self::TooManyFleets { limit } => {
                format!("A team has at most {limit} fleets. Release one first.")
            }
            Self::QueueFull { limit } => format!("A fleet queues at most {limit} targets."),
            Self::Unsupported => "This server does not know that order.".into(),
            Self::Purchase(why) => why.explain(chart),
            Self::OnlyBought(_) => "Only the treasury can buy that.".into(),
            Self::Overture(why) => why.explain(chart),
        }
    }
}

//! What the AI tells each team's ships and factories to choose from.

mod markets;
mod options;

pub(crate) use markets::{Market, Markets};
use myriad_protocol::PlanetId;
pub(crate) use options::Options;
use serde::{Deserialize, Serialize};

/// By team.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TeamPlans(pub Vec<TeamPlan>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct TeamPlan {
    pub fighters: Options,
    pub workers: Options,
    pub markets: Markets,
    /// A weight for each type of ship.
    pub production: Vec<f32>,
    pub rally_points: Vec<PlanetId>,
    /// The enemy planet that the autopilot has set its mind on.
    pub offensive: Option<PlanetId>,
}

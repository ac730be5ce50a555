//! Finds a fleet's way over the lanes. The server and the order preview share it, so they agree.

use pathfinding::directed::astar::astar;

use crate::{Chart, PlanetId, Strategic, TeamId};

/// A planet that must be taken on the way counts as this much extra flying, in units.
const NEUTRAL_DETOUR: u32 = 200;
const ENEMY_DETOUR: u32 = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// From the start to the goal, both included. Empty if no lanes connect them.
    pub planets: Vec<PlanetId>,
    /// The work that the search did: planets whose lanes it looked at.
    pub expanded: u32,
}

/// The shortest route by A*, preferring friendly planets.
pub fn route(
    chart: &Chart,
    state: &Strategic,
    team: TeamId,
    from: PlanetId,
    to: PlanetId,
) -> Route {
    let length = |a, b| (chart.distance(a, b) as u32).min(1 << 15);
    let detour = |planet| match state.owner(planet) {
        None => NEUTRAL_DETOUR,
        Some(owner) if chart.allied(owner, team) => 0,
        Some(_) => ENEMY_DETOUR,
    };
    let mut expanded = 0;
    let onward = |&here: &PlanetId| {
        expanded += 1;
        // The extra unit keeps the estimate below the true cost although lengths round down.
        let lanes = state.lanes[here.index()].iter();
        lanes.map(move |&next| (next, length(here, next) + 1 + detour(next)))
    };
    let found = astar(&from, onward, |&here| length(here, to), |&here| here == to);
    Route { planets: found.map(|(planets, _)| planets).unwrap_or_default(), expanded }
}

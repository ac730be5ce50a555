//! Finds a fleet's way over the lanes. The server and the order preview share it, so they agree.

use std::collections::BTreeSet;

use pathfinding::directed::astar::astar;
use pathfinding::directed::bfs::bfs_reach;

use crate::{Chart, Mouth, OrderRefusal, OvertureRefusal, PlanetId, Strategic, TeamId};

/// A planet that must be taken on the way counts as this much extra flying, in units.
const NEUTRAL_DETOUR: u32 = 200;
const ENEMY_DETOUR: u32 = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// From the start to the goal, both included. Empty if no lanes connect them.
    pub planets: Vec<PlanetId>,
    /// The work that the search did: planets and wormholes whose lanes it looked at.
    pub expanded: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Planet(PlanetId),
    /// Inside an open wormhole, bound for this mouth.
    Wormhole(Mouth),
}

fn partners(state: &Strategic, team: TeamId) -> Vec<TeamId> {
    state.truces_of(team).filter_map(|truce| truce.partner_of(team)).collect()
}

/// Refuses a send that could reach `to` from one of `starts` only by breaking a truce.
pub fn check_truces(
    state: &Strategic,
    team: TeamId,
    starts: impl IntoIterator<Item = PlanetId>,
    to: PlanetId,
) -> Result<(), OrderRefusal> {
    let partners = partners(state, team);
    if partners.is_empty() {
        return Ok(());
    }
    let barred_by = |planet| state.owner(planet).filter(|owner| partners.contains(owner));
    let onward = |&here: &PlanetId| {
        state.lanes[here.index()].iter().copied().filter(move |_| barred_by(here).is_none())
    };
    // It has the barred planets at its edge, which a fleet may leave.
    let reach: BTreeSet<_> = bfs_reach(to, onward).collect();
    let is_blocked = barred_by(to).is_some() || starts.into_iter().any(|it| !reach.contains(&it));
    match reach.into_iter().find_map(barred_by).filter(|_| is_blocked) {
        Some(partner) => Err(OrderRefusal::Overture(OvertureRefusal::TruceHolds(partner))),
        None => Ok(()),
    }
}

/// The shortest route by A*, preferring friendly planets and entering none that a truce covers. It
/// expands each planet at most once, and each open wormhole at most twice.
pub fn route(
    chart: &Chart,
    state: &Strategic,
    team: TeamId,
    from: PlanetId,
    to: PlanetId,
) -> Route {
    let whole = |length: f32| (length as u32).min(1 << 15);
    // The extra unit keeps the estimate below the true cost although lengths round down.
    let arrive = |planet, length| {
        let detour = match state.owner(planet) {
            None => NEUTRAL_DETOUR,
            Some(owner) if chart.allied(owner, team) => 0,
            Some(_) => ENEMY_DETOUR,
        };
        (Node::Planet(planet), whole(length) + 1 + detour)
    };
    let (partners, mut expanded) = (partners(state, team), 0);
    let onward = |&node: &Node| {
        expanded += 1;
        let (here, lanes, exit) = match node {
            Node::Planet(here) => (here, &state.lanes[here.index()][..], None),
            Node::Wormhole(exit) => {
                (exit.planet, &[][..], Some(arrive(exit.planet, exit.offset(chart))))
            }
        };
        let along = move |&next: &PlanetId| match state.wormhole_between(here, next) {
            Some([entry, exit]) => (Node::Wormhole(exit), whole(entry.offset(chart))),
            None => arrive(next, chart.distance(here, next)),
        };
        let is_open =
            |&&next: &&PlanetId| state.owner(next).is_none_or(|it| !partners.contains(&it));
        lanes.iter().filter(is_open).map(along).chain(exit)
    };
    // With a wormhole about, the straight line is no longer the least that is left.
    let estimate = |node: &Node| match node {
        Node::Planet(here) if state.wormholes.is_empty() => whole(chart.distance(*here, to)),
        _ => 0,
    };
    let found = astar(&Node::Planet(from), onward, estimate, |&node| node == Node::Planet(to));
    let planets = found.into_iter().flat_map(|(nodes, _)| nodes).filter_map(|node| match node {
        Node::Planet(planet) => Some(planet),
        Node::Wormhole(_) => None,
    });
    Route { planets: planets.collect(), expanded }
}

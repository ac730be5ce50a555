//! Terrain and wormholes, as they bear on a planet.

use std::fmt;

use myriad_protocol::terrain::{Ground, Tile};
use myriad_protocol::{PlanetId, Strategic, Tick, Wormhole};
use serde::Serialize;

use super::War;
use super::table::seconds;

#[derive(Debug, Serialize)]
pub(super) struct Surroundings {
    /// It has a belt of its own, so it can be reached and seen only along its lanes.
    ringed: bool,
    /// The neighbours to which the lane leads through a nebula.
    nebula_lanes: Vec<String>,
    wormholes: Vec<WormholeRow>,
}

#[derive(Debug, Serialize)]
pub(crate) struct WormholeRow {
    between: [String; 2],
    state: State,
    /// Until its state changes.
    seconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Announced,
    Open,
    Closed,
}

impl Surroundings {
    pub(super) fn of(war: War, id: PlanetId) -> Self {
        let (chart, here) = (war.chart, war.chart.planet(id).position);
        let is_misty = |&other: &PlanetId| {
            let middle = Tile::at(here.midpoint(chart.planet(other).position));
            war.state.wormhole_between(id, other).is_none()
                && chart.terrain.ground(middle) == Ground::Nebula
        };
        let misty = war.state.lanes[id.index()].iter().copied().filter(is_misty);
        let wormholes = war.state.wormholes.iter().filter(|it| it.planets().contains(&id));
        Self {
            ringed: chart.terrain.belts.iter().any(|belt| belt.centre == here),
            nebula_lanes: misty.map(|other| war.planet_name(other)).collect(),
            wormholes: wormholes.map(|wormhole| WormholeRow::of(war, wormhole)).collect(),
        }
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let ringed = self.ringed.then(|| "ringed by rock".to_owned());
        let misty = self.nebula_lanes.iter().map(|other| format!("nebula towards {other}"));
        let wormholes =
            self.wormholes.iter().map(|WormholeRow { between: [a, b], state, seconds }| {
                let does = if *state == State::Open { "closes" } else { "opens" };
                format!("wormhole {a}-{b} {does} in {seconds} s")
            });
        ringed.into_iter().chain(misty).chain(wormholes)
    }
}

impl WormholeRow {
    /// The wormholes that have been announced, have opened or have closed since `then`.
    pub(crate) fn changes(before: &Strategic, then: Tick, war: War) -> Vec<Self> {
        let gone = before.wormholes.iter().filter(|it| !war.state.wormholes.contains(it));
        let changed = (war.state.wormholes.iter()).filter(|it| {
            !before.wormholes.contains(it) || (then < it.opens && it.opens <= war.now)
        });
        gone.chain(changed).map(|wormhole| Self::of(war, wormhole)).collect()
    }

    fn of(war: War, wormhole: &Wormhole) -> Self {
        let (state, until) = match war.now {
            now if now < wormhole.opens => (State::Announced, wormhole.opens),
            now if now < wormhole.closes => (State::Open, wormhole.closes),
            now => (State::Closed, now),
        };
        let between = wormhole.planets().map(|planet| war.planet_name(planet));
        Self { between, state, seconds: seconds(until.since(war.now)) }
    }
}

impl fmt::Display for WormholeRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { between: [a, b], seconds, .. } = self;
        match self.state {
            State::Announced => write!(f, "A wormhole will join {a} and {b} in {seconds} s."),
            State::Open => write!(f, "A wormhole joins {a} and {b} for {seconds} s."),
            State::Closed => write!(f, "The wormhole between {a} and {b} has closed."),
        }
    }
}

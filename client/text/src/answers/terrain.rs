//! Terrain and wormholes, as they bear on a planet.

use myriad_protocol::PlanetId;
use myriad_protocol::terrain::{Ground, Tile};
use myriad_view::WarView;
use myriad_view::news::WormholeState;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(super) struct Surroundings {
    /// It has a belt of its own, so it can be reached and seen only along its lanes.
    ringed: bool,
    /// The neighbours to which the lane leads through a nebula.
    nebula_lanes: Vec<String>,
    wormholes: Vec<WormholeState>,
}

impl Surroundings {
    pub(super) fn of(war: &WarView, id: PlanetId) -> Self {
        let (chart, here) = (&war.chart, war.chart.planet(id).position);
        let is_misty = |&other: &PlanetId| {
            let middle = Tile::at(here.midpoint(chart.planet(other).position));
            war.state.wormhole_between(id, other).is_none()
                && chart.terrain.ground(middle) == Ground::Nebula
        };
        let misty = war.state.lanes[id.index()].iter().copied().filter(is_misty);
        let wormholes = war.state.wormholes.iter().filter(|it| it.planets().contains(&id));
        Self {
            ringed: chart.terrain.belts.iter().any(|belt| belt.centre == here),
            nebula_lanes: misty.map(|other| war.name(other).to_owned()).collect(),
            wormholes: wormholes.map(|wormhole| WormholeState::of(war, wormhole)).collect(),
        }
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let ringed = self.ringed.then(|| "ringed by rock".to_owned());
        let misty = self.nebula_lanes.iter().map(|other| format!("nebula towards {other}"));
        let note =
            |it: &WormholeState| format!("wormhole {} {}", it.between.join("-"), it.next_change());
        ringed.into_iter().chain(misty).chain(self.wormholes.iter().map(note))
    }
}

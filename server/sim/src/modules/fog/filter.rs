//! Cuts the sighting log down to what one alliance sees.

use legion::IntoQuery;
use myriad_protocol::{AllianceId, Creature, PlanetId, ShipSlot, Shot, Sighting, Strategic};

use super::watch::{ShipId, Watch};
use crate::Simulation;
use crate::schedule::columns;
use crate::ships::Body;
use crate::teams::{Side, Views};

/// One alliance's sighting log in a match with fog. It affects nothing in the match.
///
/// The simulation works through ships by slot, and which slot a ship has depends on every birth
/// and death in the galaxy. So whatever a fog filter passes on, it first puts in an order of its own.
pub struct FogFilter {
    side: Side,
    /// By slot: the ship that it has reported there. Empty before its first look.
    reported: Vec<Option<ShipId>>,
    /// With whether the ship is still in sight, so that those that have gone sort first.
    news: Vec<((bool, ShipId), Sighting)>,
}

impl FogFilter {
    /// `None` unless the match has fog, and that alliance.
    pub fn new(simulation: &Simulation, alliance: AllianceId) -> Option<Self> {
        let side = simulation.resource::<Views>().side_of_alliance(alliance)?;
        Some(Self { side, reported: Vec::new(), news: Vec::new() })
    }

    /// The strategic view that the alliance's AI reads, with the creatures in sight and the
    /// modules' tables, which no AI does.
    pub fn view(&self, simulation: &Simulation) -> Strategic {
        let (mut view, truth) =
            (simulation.resource::<Views>()[self.side].clone(), simulation.strategic());
        let is_lit = |it: &Creature| view.lit(it.leg.origin()) && view.lit(it.leg.destination());
        view.wildlife.creatures = truth.wildlife.creatures.iter().copied().filter(is_lit).collect();
        view.tables = simulation.tables_for(Some(&view));
        view
    }

    /// What has changed for the alliance, given all the sightings since the last call. The first
    /// call reports every ship in sight.
    pub fn sightings(&mut self, simulation: &Simulation, all: &[Sighting]) -> Vec<Sighting> {
        let (views, watch) = (simulation.resource::<Views>(), simulation.resource::<Watch>());
        let bodies = columns!(<&Body>::query(), simulation.world());
        let everywhere =
            (0..if self.reported.is_empty() { bodies.len() } else { 0 }).map(ShipSlot::at);
        self.reported.resize(bodies.len(), None);
        for slot in everywhere.chain(all.iter().map(Sighting::slot)) {
            let body = &bodies[slot.index()];
            let living = body.is_alive().then(|| ShipId::of(body));
            let in_sight = living.filter(|_| {
                views.side(body.ship.team) == self.side || watch.watchers(slot, body).has(self.side)
            });
            let before = std::mem::replace(&mut self.reported[slot.index()], in_sight);
            if let Some(id) = before.filter(|_| before != in_sight) {
                self.news.push(((false, id), Sighting::Gone { slot, died: before != living }));
            }
            self.news.extend(in_sight.map(|id| ((true, id), body.sighting(slot))));
        }
        self.news.sort_unstable_by_key(|&(key, _)| key);
        self.news.dedup_by_key(|&mut (key, _)| key);
        self.news.drain(..).map(|(_, sighting)| sighting).collect()
    }

    /// Those of the shots that have both ends in the light.
    pub fn shots(
        &self,
        simulation: &Simulation,
        all: &[(PlanetId, Shot)],
    ) -> Vec<(PlanetId, Shot)> {
        let view = &simulation.resource::<Views>()[self.side];
        let is_lit = |(_, shot): &(_, Shot)| view.lit(shot.from) && view.lit(shot.to);
        let mut shots: Vec<_> = all.iter().copied().filter(is_lit).collect();
        // The low bits come first, so that an even sample of these is not a line across the map.
        let bits = |point: glam::Vec3| point.to_array().map(|it| it.to_bits().reverse_bits());
        shots.sort_by_cached_key(|(_, shot)| (bits(shot.from), bits(shot.to)));
        shots
    }
}

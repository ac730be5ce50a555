//! The queue for every search: first come first served, within a fixed amount of work per tick.

use std::collections::VecDeque;

use myriad_protocol::FleetId;
use serde::{Deserialize, Serialize};

use super::FleetRecord;
use crate::tiles::WayRequest;

/// Nodes expanded per tick. A search over tiles stops when it is spent. One over lanes cannot stop,
/// so it begins only if enough is left for any such search.
const BUDGET: u32 = 1024;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct RouteQueue {
    requests: VecDeque<Request>,
    gathering: Gathering,
}

/// The planned members of the party at the head of the queue, with the length of their way.
type Gathering = Vec<(FleetId, f32)>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Request {
    /// Over the lanes.
    Route(FleetId, Party),
    /// Over the tiles.
    Way(WayRequest),
}

/// Fleets that are to arrive together are queued one after another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Party {
    Alone,
    Member,
    LastMember,
}

impl RouteQueue {
    /// A fleet waits in the queue at most once, which bounds the queue. It is planned for the
    /// targets that it has when its turn comes.
    pub(crate) fn request(&mut self, fleet: &mut FleetRecord, party: Party) {
        if std::mem::replace(&mut fleet.awaits_route, true) {
            if party == Party::Alone {
                return;
            }
            self.requests.retain(|it| !matches!(it, Request::Route(id, _) if *id == fleet.id));
        }
        self.requests.push_back(Request::Route(fleet.id, party));
    }

    pub(crate) fn request_way(&mut self, request: WayRequest) {
        self.requests.push_back(Request::Way(request));
    }

    /// Gives requests to `work_on`, which takes its work off the budget and says whether it has
    /// finished. No search over the lanes expands more than `nodes`. In a galaxy with more of them
    /// than the budget, one such search is the budget.
    pub(super) fn serve(
        &mut self,
        nodes: u32,
        mut work_on: impl FnMut(Request, &mut u32, &mut Gathering) -> bool,
    ) {
        let mut budget = BUDGET.max(nodes);
        while let Some(&request) = self.requests.front() {
            let needed = if matches!(request, Request::Route(..)) { nodes } else { 1 };
            if budget < needed || !work_on(request, &mut budget, &mut self.gathering) {
                return;
            }
            self.requests.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::terrain::Tile;
    use myriad_protocol::{PlanetId, Strategic, TeamId, Tick, route};

    use super::*;
    use crate::fleets::Fleets;
    use crate::tiles::{TileMap, Trip};
    use crate::{MatchSetup, Rules};

    #[test]
    fn five_hundred_requests_in_one_tick_are_answered_in_order_and_within_the_budget() {
        let setup = MatchSetup::new(Rules::preset("frontier").unwrap(), 4, 5).unwrap();
        let (chart, mut map) = (setup.chart().unwrap(), TileMap::default());
        let view = Strategic::new(&chart);
        let tile_of = |planet| Tile::at(chart.planet(planet).position);
        let (mut fleets, mut queue) = (Fleets::default(), RouteQueue::default());
        let trips: Vec<_> =
            (0..250).map(|n| Trip { from: PlanetId(n % 48), to: PlanetId(47 - n / 48) }).collect();
        for (&trip, team) in trips.iter().zip(0..) {
            let slot = fleets.form(TeamId(team), trip.from, Tick(0));
            queue.request(&mut fleets[slot], Party::Alone);
            queue.request(&mut fleets[slot], Party::Alone);
            queue.request_way(WayRequest { trip, start: tile_of(trip.from) });
        }
        let asked = Vec::from(queue.requests.clone());
        assert_eq!(asked.len(), 500);

        let (mut answered, mut ticks) = (Vec::new(), 0);
        while !queue.requests.is_empty() {
            let (mut lane_work, mut tile_work) = (0, 0);
            queue.serve(48, |request, budget, _| {
                let is_done = match request {
                    Request::Way(it) => {
                        let before = *budget;
                        let is_done = map.work_on(&chart, it, budget);
                        tile_work += before - *budget;
                        is_done
                    }
                    Request::Route(id, _) => {
                        let Trip { from, to } =
                            trips[fleets[fleets.find(id).unwrap()].shown.team.index()];
                        let work = route(&chart, &view, TeamId(0), from, to).expanded;
                        (lane_work, *budget) = (lane_work + work, budget.saturating_sub(work));
                        true
                    }
                };
                answered.extend(is_done.then_some(request));
                is_done
            });
            let work = lane_work + tile_work;
            assert!((1..=BUDGET).contains(&work), "{work} on tick {ticks}");
            ticks += 1;
        }
        assert_eq!(answered, asked);
        assert!(
            ticks > 20 && trips.iter().all(|&trip| !map.ways.get(trip).unwrap().posts.is_empty())
        );
    }
}

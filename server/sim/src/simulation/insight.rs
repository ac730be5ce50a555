//! Answers questions about a match's inner workings. Asking changes nothing.

use legion::IntoQuery;
use myriad_protocol::insight::{Finding, Probe, ProbeKind, Reasoning};
use myriad_protocol::{Empires, PlanetId, TeamId};

use super::Simulation;
use crate::ai::Explainer;
use crate::constants::MatchConstants;
use crate::pilots::Survey;
use crate::planets::Building;
use crate::plans::TeamPlans;
use crate::schedule::columns;
use crate::sensors::{Grids, Sensors};
use crate::ships::{Body, Census, Pilot};
use crate::teams::{Teams, Views};
use crate::tiles::{ChunkSlot, TileMap};

impl Simulation {
    /// What the commanders have ordered, to be carried out before the next tick.
    pub fn orders_of_ais(&self) -> Vec<(TeamId, myriad_protocol::Order)> {
        let orders = self.resource::<crate::schedule::Outbox<crate::ai::AiOrder>>();
        orders.waiting().iter().map(|it| (it.team, it.order.clone())).collect()
    }

    /// The team's options, where its free ships have gone, and its commander's orders. It tells
    /// nothing that the team does not know. `None` if there is no such seat.
    pub fn reasoning(&self, team: TeamId) -> Option<Reasoning> {
        let (bodies, pilots) = columns!(<(&Body, &Pilot)>::query(), &self.world);
        let (teams, plans) = (self.resource::<Teams>(), self.resource::<TeamPlans>());
        let (views, truth) = (self.resource::<Views>(), self.strategic());
        let record = teams.0.get(team.index()).filter(|_| self.chart.has_seat(team))?;
        let explainer = Explainer {
            now: self.tick(),
            constants: &self.resource::<MatchConstants>(),
            view: views.of(team, &truth),
            empires: &self.resource::<Empires>(),
            team,
            record,
            plan: &plans.0[team.index()],
            census: &self.resource::<Census>(),
            bodies,
            pilots,
        };
        Some(explainer.reasoning())
    }

    /// What a probe finds for a player of the team `asker`, or for a spectator. `None` if it names
    /// a kind or a planet that does not exist.
    pub fn probe(&self, probe: Probe, asker: Option<TeamId>) -> Option<Finding> {
        let centre = self.chart.planets.get(probe.around.index())?.position;
        let distance = |&zone: &PlanetId| self.chart.distance(zone, probe.around);
        let mut zones: Vec<_> = self.chart.planet_ids().collect();
        zones.retain(|zone| distance(zone) <= probe.reach.into());
        zones.sort_by_key(|zone| distance(zone).to_bits());

        let (constants, grids) = (self.resource::<MatchConstants>(), self.resource::<Grids>());
        let (views, truth) = (self.resource::<Views>(), self.strategic());
        let view = asker.map_or(&*truth, |team| views.of(team, &truth));
        let blind_side = asker.filter(|_| view.fog.is_some());
        match probe.kind {
            ProbeKind::NEAREST_GRID => {
                Some(Finding::NearestSlice(constants.nearest.slice(centre.y)))
            }
            ProbeKind::UNIT_GRID => {
                // That a zone has a grid at all says that enemies are in it.
                zones.retain(|&zone| {
                    blind_side.is_none_or(|team| view.enemies_at(&self.chart, zone, team).ships > 0)
                });
                let only = blind_side.map(|team| constants.alliance(team));
                Some(Finding::UnitGrid(grids.occupied(&zones, only)))
            }
            kind => {
                let (bodies, pilots) = columns!(<(&Body, &Pilot)>::query(), &self.world);
                let buildings = columns!(<&Building>::query(), &self.world);
                let (now, constants, grids) = (self.tick(), &*constants, &*grids);
                let map = self.resource::<TileMap>();
                let tiles = map.cursor(&constants.chart, ChunkSlot::default());
                let survey = Survey {
                    sensors: Sensors { now, constants, grids, bodies, buildings, tiles },
                    census: &self.resource::<Census>(),
                    pilots,
                    view,
                    sees_enemies: blind_side.is_none(),
                };
                let team = asker.or(probe.team);
                Some(Finding::Intentions(survey.intentions(kind.role()?, team, &zones)))
            }
        }
    }
}

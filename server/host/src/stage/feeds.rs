//! Reads a simulation into the plain data that the feeds take.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use myriad_feed::{Changes, Feeds, MatchInfo, Parcel, Question, TickData};
use myriad_protocol::insight::Finding;
use myriad_protocol::{AllianceId, Epoch, PlanetId, Shot, Sighting};
use myriad_sim::{FogFilter, Simulation};

/// The [`Feeds`] of a match that is simulated in this process.
pub struct SimulationFeeds {
    feeds: Feeds,
    /// Under fog, one for each alliance that has viewers.
    fog_filters: BTreeMap<AllianceId, FogFilter>,
    /// These change places with the simulation's, so that a snapshot allocates neither.
    sightings: Vec<Sighting>,
    shots: Vec<(PlanetId, Shot)>,
}

impl SimulationFeeds {
    /// From here on, nothing else may drain the simulation's sightings and shots.
    pub fn new(simulation: &mut Simulation, epoch: Epoch) -> Self {
        // Not kept: these are every ship, and far more than a snapshot will need room for.
        let mut sightings = Vec::new();
        simulation.watch();
        simulation.drain_sightings(&mut sightings);
        let strategic = simulation.strategic();
        let first = TickData {
            tick: simulation.tick(),
            whole: Changes::new(&sightings, &[], &strategic).with_tables(&simulation.tables()),
            sides: BTreeMap::new(),
            all_ships: Vec::new(),
        };
        let feeds = Feeds::new(match_info(simulation), epoch, &first);
        Self { feeds, fog_filters: BTreeMap::new(), sightings: Vec::new(), shots: Vec::new() }
    }

    /// Call it as often as [`Feeds::next_snapshot`] asks.
    pub fn publish(&mut self, simulation: &mut Simulation, now: Duration) -> Vec<Parcel> {
        let Self { feeds, fog_filters, sightings, shots } = self;
        let Some(wanted) = feeds.next_snapshot(now) else { return Vec::new() };
        simulation.drain_sightings(sightings);
        simulation.drain_shots(shots);
        let (simulation, strategic) = (&*simulation, simulation.strategic());
        let tables = simulation.tables();

        fog_filters.retain(|alliance, _| wanted.sides.contains(alliance));
        for alliance in wanted.sides {
            if let Some(new) = FogFilter::new(simulation, alliance) {
                fog_filters.entry(alliance).or_insert(new);
            }
        }
        let sides = fog_filters.iter_mut().map(|(&alliance, fog_filter)| {
            let changes = Changes {
                sightings: fog_filter.sightings(simulation, sightings).into(),
                shots: fog_filter.shots(simulation, shots).into(),
                strategic: Cow::Owned(fog_filter.view(simulation)),
            };
            (alliance, changes)
        });
        let data = TickData {
            tick: simulation.tick(),
            whole: Changes::new(sightings, shots, &strategic).with_tables(&tables),
            sides: sides.collect(),
            all_ships: if wanted.all_ships { simulation.survey().collect() } else { Vec::new() },
        };
        feeds.publish(&data, now, |question| match question {
            Question::Reasoning(team) => simulation.reasoning(team).map(Finding::Reasoning),
            Question::Probe(probe, asker) => simulation.probe(probe, asker),
        })
    }
}

pub fn match_info(simulation: &Simulation) -> MatchInfo {
    let (chart, rules) = (simulation.chart().clone(), &simulation.setup().rules);
    MatchInfo { chart, has_fog: rules.has_fog(), has_wildlife: rules.has_wildlife() }
}

impl Deref for SimulationFeeds {
    type Target = Feeds;

    fn deref(&self) -> &Feeds {
        &self.feeds
    }
}

impl DerefMut for SimulationFeeds {
    fn deref_mut(&mut self) -> &mut Feeds {
        &mut self.feeds
    }
}

//! How the server stands, for its admin and its metrics.

use std::time::Duration;

use myriad_feed::Budget;
use myriad_protocol::control::Name;
use myriad_sim::Simulation;

use crate::admin::Vitals;
use crate::stage::War;
use crate::{DEFAULT_NAME, Host, Measurement, Telemetry};

/// What each system has cost since the last report. The simulation's own means span the match.
#[derive(Default)]
pub(crate) struct SystemCosts {
    totals: Vec<Duration>,
    ticks: u32,
}

impl SystemCosts {
    pub(crate) fn add_tick(&mut self, simulation: &Simulation) {
        self.ticks += 1;
        for (index, (_, timing)) in simulation.timings().enumerate() {
            match self.totals.get_mut(index) {
                Some(total) => *total += timing.last,
                None => self.totals.push(timing.last),
            }
        }
    }

    pub(super) fn report(&mut self, simulation: Option<&Simulation>, telemetry: &Telemetry) {
        let Self { totals, ticks } = std::mem::take(self);
        let systems = simulation.into_iter().flat_map(Simulation::timings).zip(totals);
        let means: Vec<_> = systems.map(|((name, _), total)| (name, total / ticks)).collect();
        telemetry.record(Measurement::Systems(&means));
    }
}

impl Host {
    pub fn vitals(&self) -> Vitals {
        let (simulation, chart) = (self.simulation(), self.settings.preview());
        let running = self.stage.war().is_some_and(War::is_running);
        let (speed, tick_ms) = if running { self.meter.recent() } else { (0.0, None) };
        let deadline = self.stage.deadline().filter(|_| simulation.is_none());
        Vitals {
            name: self.name(),
            release: myriad_protocol::release(),
            uptime_seconds: Duration::from((self.clock)()).as_secs(),
            matches: self.matches_begun,
            phase: self.stage.phase().name().into(),
            starts_in_seconds: deadline.map(|it| it.since(self.now).as_secs() as u32),
            resting: self.stage.war().is_some_and(|war| war.attendance.is_resting),
            preset: self.settings.preset(),
            teams: chart.seat_ids().len(),
            seed: chart.seed,
            tick: simulation.map_or(0, |simulation| simulation.tick().0),
            ships: simulation.map_or(0, Simulation::ships),
            players: self.roster.players().count(),
            spectators: self.roster.spectators(),
            speed,
            tick_ms,
            disk: self.disk.clone(),
            short_of: self.rationing.shortage,
            spectator_kbit: self.rationing.ration.map(Budget::kbit),
        }
    }

    pub(crate) fn name(&self) -> Name {
        self.options.name.clone().unwrap_or_else(|| Name::lossy(DEFAULT_NAME))
    }
}

//! How the server stands, for its admin and its metrics, and when it may rest.

use std::time::Duration;

use myriad_protocol::control::{Name, Phase};
use myriad_sim::Simulation;
use tracing::info;

use super::Host;
use super::pace::Pace;
use crate::vitals::Vitals;
use crate::{DEFAULT_NAME, Metrics};

/// How long a match goes on with nobody connected before it stands still.
const REST_AFTER: Duration = Duration::from_secs(10);

/// What each system has cost since the last report. The simulation's own means span the match.
#[derive(Default)]
pub(super) struct SystemCosts {
    totals: Vec<Duration>,
    ticks: u32,
}

impl SystemCosts {
    pub(super) fn add_tick(&mut self, simulation: &Simulation) {
        self.ticks += 1;
        for (index, (_, timing)) in simulation.timings().enumerate() {
            match self.totals.get_mut(index) {
                Some(total) => *total += timing.last,
                None => self.totals.push(timing.last),
            }
        }
    }

    fn report(&mut self, simulation: Option<&Simulation>, metrics: &Metrics) {
        let Self { totals, ticks } = std::mem::take(self);
        let Some(simulation) = simulation.filter(|_| ticks > 0) else {
            return metrics.forget_systems();
        };
        for ((name, _), total) in simulation.timings().zip(totals) {
            metrics.set_system(name, total / ticks);
        }
    }
}

impl Host {
    pub(crate) fn vitals(&self) -> Vitals {
        let (simulation, chart) = (self.simulation(), self.settings.preview());
        let running =
            simulation.is_some() && !self.resting && !matches!(self.phase, Phase::Paused { .. });
        let (speed, tick_ms) = if running { self.meter.recent() } else { (0.0, None) };
        Vitals {
            name: self.name(),
            release: myriad_session::release(),
            uptime_seconds: Duration::from((self.clock)()).as_secs(),
            matches: self.options.metrics.figures().matches.get(),
            phase: self.phase.name().into(),
            resting: self.resting,
            preset: self.settings.preset(),
            teams: chart.seat_ids().len(),
            seed: chart.seed,
            tick: simulation.map_or(0, |simulation| simulation.tick().0),
            ships: simulation.map_or(0, Simulation::ships),
            players: self.people.players().count(),
            spectators: self.people.spectators(),
            speed,
            tick_ms,
        }
    }

    pub(super) fn name(&self) -> Name {
        self.options.name.clone().unwrap_or_else(|| Name::lossy(DEFAULT_NAME))
    }

    pub(super) fn report_costs(&mut self) {
        self.costs.report(self.war.as_ref().map(|war| &war.simulation), &self.options.metrics);
    }

    /// Stops the ticks of a match that everybody has left, and starts them when somebody is back.
    pub(super) fn follow_attendance(&mut self) {
        let deserted = self.people.empty_for(self.now).is_some_and(|time| time >= REST_AFTER);
        let resting = deserted && self.war.is_some() && !self.options.start.is_unbidden();
        match (std::mem::replace(&mut self.resting, resting), resting, &mut self.war) {
            (false, true, _) => info!("nobody is connected, so the match stands still"),
            (true, false, Some(war)) => {
                info!("the match goes on");
                war.pace = Pace::new(self.options.speed, self.now);
                self.meter.restart(self.now);
            }
            _ => {}
        }
    }
}

//! Holds the order preview to its word, on the attacks that the AIs make.

use myriad_protocol::{FleetTask, Odds, Order, PlanetId, TeamId, Tick, Ticks, forecast};
use myriad_sim::{FogFilter, Simulation};
use serde::Serialize;

/// By then, the fleets of an order are in the view.
const SETTING_OUT: Ticks = Ticks::SECOND;

/// The attacks that a player would have seen marked "likely win".
#[derive(Default, Serialize)]
pub(super) struct LikelyWins {
    /// The target was taken.
    pub won: u32,
    /// Before that, the last fleet that was bound for it was destroyed or recalled.
    pub lost: u32,
    #[serde(skip)]
    open: Vec<(TeamId, PlanetId, Tick)>,
}

impl LikelyWins {
    /// Call it after each tick.
    pub(super) fn follow(&mut self, simulation: &Simulation) {
        let (chart, now) = (simulation.chart(), simulation.tick());
        let state = simulation.strategic();
        self.open.retain(|&(team, to, since)| {
            let mut bound = state.fleets.values().filter(|it| it.team == team && it.target() == to);
            let goes_on = bound.any(|it| it.task != FleetTask::Retreating);
            let is_won = state.is_friendly(chart, to, team);
            let is_over = is_won || (!goes_on && now.since(since) > SETTING_OUT);
            // One that a truce has called off was neither.
            self.won += u32::from(is_won);
            self.lost += u32::from(is_over && !is_won && state.truce_over(to, team).is_none());
            !is_over
        });
        for (team, order) in simulation.orders_of_ais() {
            let Order::Send { from, share, to, timing } = order else { continue };
            let fog = FogFilter::new(simulation, chart.team(team).alliance);
            let mut view = fog.map_or_else(|| state.clone(), |fog| fog.view(simulation));
            if view.fog.is_none() {
                view.tables = simulation.tables();
            }
            let foreseen = forecast(chart, &view, team, (&from, share), to, timing);
            if foreseen.is_ok_and(|it| it.odds == Odds::LikelyWin)
                && !view.is_friendly(chart, to, team)
            {
                self.open.push((team, to, now));
            }
        }
    }
}

//! The waves' only tactic: take the planet at hand, then make for the nearest home.

use legion::system;
use myriad_protocol::{
    Chart, FleetTask, Order, PlanetId, Share, Source, Strategic, TeamId, Timing,
};

use crate::Command;
use crate::constants::MatchConstants;
use crate::schedule::Outbox;
use crate::teams::Views;

/// It gives a player's orders, so its fleets are routed, shown and foreseen like any others.
#[system]
pub(super) fn march_waves(
    #[resource] constants: &MatchConstants,
    #[resource] truth: &Strategic,
    #[resource] views: &Views,
    #[resource] commands: &mut Outbox<Command>,
) {
    let chart = &constants.chart;
    let Some(team) = chart.outsider() else { return };
    let view = views.of(team, truth);
    let mut send = |from, at| {
        if let Some(to) = objective(chart, view, team, at) {
            let order =
                Order::Send { from: vec![from], share: Share::All, to, timing: Timing::Now };
            commands.send(Command::Order { team, author: None, order });
        }
    };
    for planet in chart.planet_ids().filter(|&it| view.force(it, team).unclaimed.ships > 0) {
        send(Source::Planet(planet), planet);
    }
    for (&id, fleet) in &view.fleets {
        // One whose home has fallen to another has no reason to go on there.
        let is_idle = fleet.task == FleetTask::Holding
            || (fleet.task == FleetTask::Travelling
                && view.owner(fleet.target()) == Some(team)
                && !fleet.onward.is_empty());
        if fleet.team == team && is_idle {
            send(Source::Fleet(id), fleet.next);
        }
    }
}

fn objective(chart: &Chart, view: &Strategic, waves: TeamId, at: PlanetId) -> Option<PlanetId> {
    if view.owner(at) != Some(waves) {
        return Some(at);
    }
    let distance = |&home: &PlanetId| chart.distance(at, home).to_bits();
    // Out of sight, an ally may have taken over the home of a team that has fallen.
    let unvisited = || homes(chart).filter(|&home| view.owner(home) != Some(waves));
    homes_held(chart, view).min_by_key(distance).or_else(|| unvisited().min_by_key(distance))
}

fn homes(chart: &Chart) -> impl Iterator<Item = PlanetId> {
    chart.seat_ids().map(|team| chart.team(team).home)
}

/// The homes that are in the hands of any defender.
pub(super) fn homes_held(chart: &Chart, view: &Strategic) -> impl Iterator<Item = PlanetId> {
    homes(chart).filter(|&home| view.owner(home).is_some_and(|owner| chart.has_seat(owner)))
}

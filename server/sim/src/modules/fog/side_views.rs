//! Keeps each side's strategic view: its own affairs in full, and of the rest what it sees or saw.
//!
//! Nothing is copied from the truth unless a line here says so. A row that is left alone is the
//! side's memory.

use legion::system;
use myriad_protocol::{
    Chart, Force, Might, MoonState, PlanetId, PlanetState, Score, Seen, Strategic, TeamId, Tick,
};

use super::contacts::{self, Aliases};
use super::watch::Watch;
use super::{fog_of, fog_of_mut};
use crate::constants::MatchConstants;
use crate::teams::{Side, Views};

#[system]
pub(super) fn brief_sides(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] truth: &Strategic,
    #[resource] watch: &Watch,
    #[resource] aliases: &mut Aliases,
    #[resource] views: &mut Views,
) {
    let chart = &*constants.chart;
    for side in views.sides() {
        let view = &mut views[side];
        view.copy_public(chart, truth);
        chart.planet_ids().for_each(|id| note_planet(view, id, side, truth, watch, chart, *now));
        contacts::note_ships(view, side, truth, watch, aliases, chart, *now);
        note_teams(view, truth, chart);
    }
}

/// Routes and orders rely on the lanes, on truces and on what is friendly, so those cannot wait for the next
/// briefing.
#[system]
pub(super) fn break_news(
    #[resource] constants: &MatchConstants,
    #[resource] truth: &Strategic,
    #[resource] views: &mut Views,
) {
    let chart = &*constants.chart;
    for side in views.sides() {
        let view = &mut views[side];
        if view.lanes != truth.lanes
            || view.wormholes != truth.wormholes
            || view.relations() != truth.relations()
        {
            view.copy_public(chart, truth);
        }
        for id in chart.planet_ids() {
            let has_changed = view.owner(id) != truth.owner(id);
            if has_changed && (view.sees(id) || concerns(view, id, truth, chart)) {
                view.planets[id.index()].owner = truth.owner(id);
                fog_of_mut(view).seen[id.index()] = Seen::Now;
            }
        }
    }
}

/// The planet is the side's own, or was until now.
fn concerns(view: &Strategic, planet: PlanetId, truth: &Strategic, chart: &Chart) -> bool {
    let owners = [view.owner(planet), truth.owner(planet)];
    owners.into_iter().flatten().any(|owner| view.knows(chart, owner))
}

fn note_planet(
    view: &mut Strategic,
    id: PlanetId,
    side: Side,
    truth: &Strategic,
    watch: &Watch,
    chart: &Chart,
    now: Tick,
) {
    let row = id.index();
    if !watch.zones[row].planet_seen_by.has(side) && !concerns(view, id, truth, chart) {
        return forget(view, id, chart, now);
    }
    let is_own = truth.owner(id).is_some_and(|owner| view.knows(chart, owner));
    let PlanetState { owner, capture, .. } = truth.planets[row];
    let outside = PlanetState { owner, capture, ..PlanetState::default() };
    view.planets[row] = if is_own { truth.planets[row] } else { outside };
    view.stocks[row] = if is_own { truth.stocks[row] } else { [0; 3] };
    for (known, moon) in view.moons[row].iter_mut().zip(&truth.moons[row]) {
        *known = MoonState { planned: moon.planned.filter(|_| is_own), ..*moon };
    }
    view.wildlife.zones[row] = truth.wildlife.zones[row];
    fog_of_mut(view).seen[row] = Seen::Now;
}

/// What is left of a planet that is out of sight. The view still has the ships that were there.
fn forget(view: &mut Strategic, id: PlanetId, chart: &Chart, now: Tick) {
    let row = id.index();
    if view.sees(id) {
        let hostile = view.forces[row].iter().filter(|force| !view.knows(chart, force.team));
        let enemies = hostile.map(|force| force.fighters).sum();
        fog_of_mut(view).seen[row] = Seen::Last { at: now, enemies };
        view.planets[row].capture = None;
    }
    // Everybody hears of a defeat, and a beaten team has nothing left.
    if view.owner(id).is_some_and(|owner| view.teams[owner.index()].defeated) {
        view.planets[row].owner = None;
        view.moons[row].fill(MoonState::default());
        if let Seen::Last { enemies, .. } = &mut fog_of_mut(view).seen[row] {
            *enemies = Might::default();
        }
    }
}

/// An enemy's score adds up what the other tables have of it.
fn note_teams(view: &mut Strategic, truth: &Strategic, chart: &Chart) {
    view.scores.fill(Score::default());
    for (row, planet) in view.planets.iter().enumerate() {
        if let Some(score) = planet.owner.map(|team| &mut view.scores[team.index()]) {
            score.planets += 1;
            score.buildings +=
                view.moons[row].iter().flat_map(|it| it.holds.standing()).count() as u32;
        }
        for &Force { team, fighters, workers, traders, .. } in &view.forces[row] {
            let score = &mut view.scores[team.index()];
            score.fighters += fighters;
            score.workers += workers;
            score.traders += traders;
        }
    }
    let alliance = fog_of(view).alliance;
    for row in chart.team_ids().filter(|&it| chart.team(it).alliance == alliance).map(TeamId::index)
    {
        (view.teams[row], view.scores[row]) = (truth.teams[row], truth.scores[row]);
    }
}

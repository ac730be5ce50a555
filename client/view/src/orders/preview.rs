//! What an order would do, before it is given.

use glam::Vec3;
use myriad_protocol::{Order, PlanetId, Source, Timing, route};

use super::selection::Selection;
use crate::WarView;
use crate::words::Tone;

const TARGETS_LISTED: usize = 7;

pub struct Preview {
    /// "send to", before the target's name.
    pub verb: &'static str,
    pub text: String,
    pub tone: Tone,
    /// The line that each source would fly.
    pub ways: Vec<Vec<Vec3>>,
}

impl Preview {
    pub fn send(war: &WarView, selection: &Selection, to: PlanetId, timing: Timing) -> Self {
        let verb = match timing {
            Timing::Now => "send to",
            Timing::Queued => "queue",
            Timing::Together => "arrive together at",
        };
        let way = |&source: &Source| {
            let stops =
                route(&war.chart, &war.state, war.team?, next_stop(war, source)?, to).planets;
            let mut way = vec![war.place_of(source)?];
            way.extend(stops.into_iter().map(|stop| war.place(stop)));
            way.dedup();
            Some(way)
        };
        let (text, tone, ways) = match selection.plan(war, to, timing) {
            Ok((order, foreseen)) => {
                let from = if let Order::Send { from, .. } = &order { &from[..] } else { &[] };
                let ways = from.iter().filter_map(way).collect();
                (foreseen.describe(&war.chart) + &opponents(war, to), foreseen.odds.into(), ways)
            }
            Err(refusal) => (refusal.explain(&war.chart), Tone::Bad, Vec::new()),
        };
        Self { verb, text, tone, ways }
    }

    pub fn rally(war: &WarView, selection: &Selection, to: PlanetId) -> Self {
        let way = |from| vec![war.place(from), war.place(to)];
        let ways = selection.own_planets(war).into_iter().map(way).collect();
        let text = format!("New fighters will fly to {}.", war.name(to));
        Self { verb: "rally at", text, tone: Tone::Warning, ways }
    }
}

/// " They are 60% frigates, 40% interceptors.", or nothing.
fn opponents(war: &WarView, planet: PlanetId) -> String {
    let hostile = war.state.forces[planet.index()].iter().filter(|it| !war.is_ally(it.team));
    let strongest =
        hostile.filter(|it| it.fighters.ships > 0).max_by_key(|it| it.fighters.strength);
    let makeup = strongest.and_then(|force| war.makeup(Source::Planet(planet), force.team));
    makeup.map(|it| format!(" They are {it}.")).unwrap_or_default()
}

/// The planets nearest to the selection that are the player's, or have a lane to one that is.
pub fn send_targets(war: &WarView, selection: &Selection) -> Vec<PlanetId> {
    let borders = |planet: PlanetId| war.state.lanes[planet.index()].iter().any(|&it| war.owns(it));
    nearest(war, selection, |planet| war.owns(planet) || borders(planet))
}

pub fn rally_targets(war: &WarView, selection: &Selection) -> Vec<PlanetId> {
    nearest(war, selection, |planet| war.owns(planet))
}

fn nearest(
    war: &WarView,
    selection: &Selection,
    suits: impl Fn(PlanetId) -> bool,
) -> Vec<PlanetId> {
    let from = selection.sources(war).first().and_then(|&source| next_stop(war, source));
    let Some(from) = from else { return Vec::new() };
    let others = war.chart.planet_ids().filter(|&planet| !selection.has(Source::Planet(planet)));
    let mut planets: Vec<_> = others.filter(|&planet| suits(planet)).collect();
    planets.sort_by_key(|&planet| war.chart.distance(from, planet).to_bits());
    planets.truncate(TARGETS_LISTED);
    planets
}

fn next_stop(war: &WarView, source: Source) -> Option<PlanetId> {
    match source {
        Source::Planet(planet) => Some(planet),
        Source::Fleet(id) => Some(war.state.fleets.get(&id)?.next),
    }
}

//! Keeps the autopilot's fighters out of enemy zones that are only on their way.
//!
//! They would stop there, and feed a battle that nobody has ordered, a few at a time.

use std::collections::{BTreeMap, VecDeque};

use myriad_protocol::PlanetId;

use super::TeamView;

/// Well under the width of a zone.
const STRIDE: f32 = 30.0;

/// For each friendly planet whose straight way to `goal` is unsafe: the next planet on a way by
/// friendly lanes or, where there is none, itself.
pub(super) fn to(
    team_view: &TeamView,
    friendly: &[PlanetId],
    goal: PlanetId,
) -> Vec<(PlanetId, PlanetId)> {
    let (mut next, mut open) = (BTreeMap::from([(goal, goal)]), VecDeque::from([goal]));
    while let Some(nearer) = open.pop_front() {
        for planet in team_view.neighbours(nearer).filter(|&it| team_view.is_friendly(it)) {
            next.entry(planet).or_insert_with(|| {
                open.push_back(planet);
                nearer
            });
        }
    }
    let steps = friendly.iter().map(|&from| (from, next.get(&from).copied().unwrap_or(from)));
    steps.filter(|&(from, step)| step != goal && crosses_an_enemy(team_view, from, goal)).collect()
}

fn crosses_an_enemy(team_view: &TeamView, from: PlanetId, to: PlanetId) -> bool {
    let TeamView { constants, chart, view, .. } = *team_view;
    let [start, end] = [from, to].map(|planet| chart.planet(planet).position);
    let (strides, mut zone) = ((start.distance(end) / STRIDE) as u32, from);
    (1..strides).any(|stride| {
        zone = constants.nearest.zone_of(start.lerp(end, stride as f32 / strides as f32), zone);
        zone != to && view.owner(zone).is_some() && !team_view.is_friendly(zone)
    })
}

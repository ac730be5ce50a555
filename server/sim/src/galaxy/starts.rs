//! The planets that each team starts with, and the landmarks that lie between them.

use myriad_protocol::{Chart, Landmark, PlanetId, TeamId};

use crate::rules::Figures;

/// Each team has its home, and then the nearest of the planets that are nearer to it than to another.
pub(crate) fn heartlands(chart: &Chart, planets: u8) -> Vec<Option<TeamId>> {
    let mut owners = homes(chart);
    let distance = |team, planet| chart.distance(chart.team(team).home, planet);
    for team in chart.seat_ids() {
        // The margin leaves a planet on a line of symmetry to nobody, whatever the rounding.
        let is_nearest = |&planet: &PlanetId| {
            let mut others = chart.seat_ids().filter(|&other| other != team);
            others.all(|other| distance(team, planet) + 1.0 < distance(other, planet))
        };
        let mut near: Vec<_> = chart.planet_ids().filter(is_nearest).collect();
        near.sort_by_key(|&planet| distance(team, planet).to_bits());
        near.truncate(planets.into());
        near.into_iter().for_each(|planet| owners[planet.index()] = Some(team));
    }
    owners
}

pub(crate) fn homes(chart: &Chart) -> Vec<Option<TeamId>> {
    let mut owners: Vec<_> = chart.seat_ids().map(Some).collect();
    owners.resize(chart.planets.len(), None);
    owners
}

/// By planet, where two teams have the same way to go. In a lens they are the turned copies of one
/// planet, and the seed says which is which.
pub(crate) fn place_landmarks(chart: &Chart, figures: &Figures) -> Vec<Option<Landmark>> {
    let mut landmarks = vec![None; chart.planets.len()];
    if !(figures.treasury.enabled && figures.treasury.landmarks.enabled) {
        return landmarks;
    }
    let head_start = |&planet: &PlanetId| {
        let homes = chart.seat_ids().map(|team| chart.team(team).home);
        let mut ways: Vec<_> = homes.map(|home| chart.distance(home, planet)).collect();
        ways.sort_by(f32::total_cmp);
        (ways.get(1).unwrap_or(&0.0) - ways[0]).abs().to_bits()
    };
    let owners = heartlands(chart, figures.start.planets);
    let mut free: Vec<_> = chart.planet_ids().filter(|it| owners[it.index()].is_none()).collect();
    free.sort_by_cached_key(head_start);
    free.truncate(chart.seat_ids().count());
    free.sort_unstable();
    let kinds = Landmark::ALL.into_iter().cycle().skip((chart.seed % 4) as usize);
    free.into_iter().zip(kinds).for_each(|(planet, kind)| landmarks[planet.index()] = Some(kind));
    landmarks
}

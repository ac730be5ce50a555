//! Checks a chart that came off the wire or out of a file.

use super::{Chart, Planet};
use crate::DecodeError;
use crate::limits::{
    MAX_DISTANCE, MAX_LANES, MAX_MOONS, MAX_PLANETS, MAX_TEAMS, MAX_TYPES, is_label, is_place,
    is_size,
};

impl Chart {
    /// After this, its ids can index, its names be printed, and its figures size loops and buffers.
    pub fn validate(&self) -> Result<(), DecodeError> {
        self.flaw().map_or(Ok(()), |flaw| Err(DecodeError::malformed(format!("the map {flaw}"))))
    }

    /// What is wrong with it, in words that follow "the map".
    pub fn flaw(&self) -> Option<&'static str> {
        let counts = [
            (self.planets.len(), MAX_PLANETS),
            (self.teams.len(), MAX_TEAMS),
            (self.ship_types.len(), MAX_TYPES),
            (self.building_types.len(), MAX_TYPES),
        ];
        let mut names = (self.planets.iter().map(|planet| &planet.name))
            .chain(self.teams.iter().map(|team| &team.name))
            .chain(self.ship_types.iter().map(|ship| &ship.name))
            .chain(self.building_types.iter().map(|building| &building.name))
            .chain([&self.preset]);
        let checks = [
            (
                counts.iter().all(|(count, most)| (1..=*most).contains(count)),
                "has too few or too many planets, teams or types",
            ),
            (self.has_sound_teams(), "has a team without a home, or seats out of order"),
            (self.has_sound_lanes(), "has a lane to nowhere, or too many at one planet"),
            (self.has_sound_figures(), "has a size or a place that is out of range"),
            (names.all(|name| is_label(name)), "has a name that cannot be shown"),
            (self.terrain.is_valid(), "has too much terrain, or some that is out of range"),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map(|(_, flaw)| flaw)
    }

    fn has_sound_teams(&self) -> bool {
        self.teams.first().is_some_and(|team| team.seated)
            && self.teams.is_sorted_by_key(|team| !team.seated)
            && self.teams.iter().all(|team| team.home.index() < self.planets.len())
    }

    fn has_sound_lanes(&self) -> bool {
        let mut lanes = vec![0; self.planets.len()];
        self.lanes.iter().flatten().all(|end| {
            lanes.get_mut(end.index()).is_some_and(|count| {
                *count += 1;
                *count <= MAX_LANES
            })
        })
    }

    fn has_sound_figures(&self) -> bool {
        (0.0..=MAX_DISTANCE).contains(&self.radius)
            && self.storage > 0
            && is_size(self.fleet_speed)
            && self.ship_types.iter().all(|ship| is_size(ship.length))
            && self.planets.iter().all(Planet::is_sound)
    }
}

impl Planet {
    fn is_sound(&self) -> bool {
        is_place(self.position)
            && is_size(self.radius)
            && self.income.iter().all(|income| (0.0..=1e9).contains(income))
            && self.moons.len() <= MAX_MOONS
            && self.moons.iter().all(|moon| is_place(moon.position) && is_size(moon.radius))
    }
}

//! What a mod sees of the match: all of it, fog or no fog.
//!
//! Saves hold mods, so a field here keeps its name and its meaning in every later release.

use serde::{Deserialize, Serialize};

/// A place in [`War::planets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlanetId(pub u16);

/// A place in [`War::teams`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TeamId(pub u8);

/// The match at one tick. A list that the manifest's `reads` leaves out is empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct War {
    pub tick: u32,
    /// Whole seconds of game time.
    pub seconds: u32,
    /// Drawn anew for each run, from the match's seed.
    pub random: u32,
    pub planets: Vec<Planet>,
    pub teams: Vec<Team>,
    pub fleets: Vec<Fleet>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Planet {
    pub id: PlanetId,
    pub name: String,
    /// The galaxy's centre is the origin.
    pub position: [i32; 3],
    /// Those that are open now.
    pub lanes: Vec<PlanetId>,
    pub owner: Option<TeamId>,
    pub capture: Option<Capture>,
    /// Resources A, B and C.
    pub stock: [u32; 3],
    pub buildings: u32,
    /// Of each team that has ships in its zone.
    pub forces: Vec<Force>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Capture {
    pub by: TeamId,
    pub percent: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Force {
    pub team: TeamId,
    pub fighters: u32,
    /// The fighters' worth in a fight; an interceptor is 1.
    pub strength: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Team {
    pub id: TeamId,
    pub name: String,
    /// Teams with the same number are allies.
    pub alliance: u8,
    /// `None` for a team that the rules play, such as the waves of an onslaught.
    pub home: Option<PlanetId>,
    /// An AI commands it, and no person or bot.
    pub is_ai: bool,
    pub is_defeated: bool,
    pub planets: u32,
    pub ships: u32,
    pub strength: u32,
    pub kills: u32,
    pub losses: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fleet {
    pub force: Force,
    /// Where it is, or is flying to.
    pub planet: PlanetId,
    /// The tick at which it gets there, or did.
    pub arrives: u32,
}

impl War {
    pub fn planet(&self, id: PlanetId) -> &Planet {
        &self.planets[usize::from(id.0)]
    }

    pub fn team(&self, id: TeamId) -> &Team {
        &self.teams[usize::from(id.0)]
    }

    /// The team and its allies.
    pub fn side(&self, id: TeamId) -> impl Iterator<Item = &Team> {
        let alliance = self.team(id).alliance;
        self.teams.iter().filter(move |team| team.alliance == alliance)
    }

    /// One of `choices`, by [`Self::random`].
    pub fn pick<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get((self.random as usize).checked_rem(choices.len())?)
    }
}

impl Planet {
    pub fn strength_of(&self, team: TeamId) -> u32 {
        self.forces.iter().find(|force| force.team == team).map_or(0, |force| force.strength)
    }
}

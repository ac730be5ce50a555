//! What does not change during a match: the map, the teams, the types of ship and building.

mod check;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::terrain::Terrain;
use crate::{AllianceId, BuildingTypeId, PlanetId, ShipTypeId, TeamId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub preset: String,
    pub seed: u64,
    /// Every planet's centre is within this distance of the origin.
    pub radius: f32,
    /// The galaxy is a lens around the plane y = 0, rather than a ball.
    pub flat: bool,
    pub planets: Vec<Planet>,
    /// The two-way lanes at the start; [`Strategic::lanes`](crate::Strategic::lanes) has today's.
    pub lanes: Vec<[PlanetId; 2]>,
    pub teams: Vec<Team>,
    pub ship_types: Vec<ShipType>,
    pub building_types: Vec<BuildingType>,
    /// The most that a planet can stock of each resource.
    pub storage: u32,
    /// The pace at which fleets travel, in units per second.
    pub fleet_speed: f32,
    pub terrain: Terrain,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Planet {
    /// Short, ASCII, and unique in any letter case.
    pub name: String,
    pub position: Vec3,
    pub radius: f32,
    /// Metal, crystal and fuel per second, before research.
    pub income: [f32; 3],
    pub moons: Vec<Moon>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moon {
    pub position: Vec3,
    pub radius: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Team {
    pub name: String,
    /// In sRGB.
    pub colour: [u8; 3],
    pub home: PlanetId,
    pub alliance: AllianceId,
    /// False for an *outsider*, such as the waves of an onslaught: the rules play it, nobody can
    /// join it, and its `home` means nothing. Outsiders come last.
    pub seated: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShipType {
    /// The key in the rules file: `interceptor`, `frigate`, `capital_ship`, `drone`,
    /// `constructor`, `courier`, `freighter`, or a name of the host's own.
    pub name: String,
    pub role: ShipRole,
    /// From nose to tail, for drawing.
    pub length: f32,
    /// Its worth in a fight; an interceptor is 1.
    pub strength: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShipRole {
    Fighter,
    Worker,
    Trader,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuildingType {
    /// The key in the rules file: `factory`, `light_turret`, `heavy_turret`, `engine_lab`,
    /// `combat_lab`, `industry_lab`, or a name of the host's own.
    pub name: String,
    pub kind: BuildingKind,
    /// Its worth in a fight, on the scale of [`ShipType::strength`].
    pub strength: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BuildingKind {
    Factory,
    Turret,
    Lab,
}

/// The accessors panic on an id from another chart. A replica checks every id that it receives.
impl Chart {
    pub fn planet(&self, id: PlanetId) -> &Planet {
        &self.planets[id.index()]
    }

    pub fn team(&self, id: TeamId) -> &Team {
        &self.teams[id.index()]
    }

    pub fn ship_type(&self, id: ShipTypeId) -> &ShipType {
        &self.ship_types[id.index()]
    }

    pub fn building_type(&self, id: BuildingTypeId) -> &BuildingType {
        &self.building_types[id.index()]
    }

    pub fn planet_ids(&self) -> impl ExactSizeIterator<Item = PlanetId> + Clone + use<> {
        (0..self.planets.len() as u16).map(PlanetId)
    }

    pub fn team_ids(&self) -> impl ExactSizeIterator<Item = TeamId> + Clone + use<> {
        (0..self.teams.len() as u8).map(TeamId)
    }

    /// The teams that people or AIs can command.
    pub fn seat_ids(&self) -> impl ExactSizeIterator<Item = TeamId> + Clone + use<> {
        self.team_ids().take(self.teams.partition_point(|team| team.seated))
    }

    /// False for an outsider, and for a team that does not exist.
    pub fn has_seat(&self, team: TeamId) -> bool {
        self.teams.get(team.index()).is_some_and(|team| team.seated)
    }

    /// The first team without a seat. Where there is one, the seats are all allied against it.
    pub fn outsider(&self) -> Option<TeamId> {
        self.team_ids().nth(self.seat_ids().len())
    }

    /// A team is allied with itself.
    pub fn allied(&self, a: TeamId, b: TeamId) -> bool {
        self.team(a).alliance == self.team(b).alliance
    }

    pub fn distance(&self, a: PlanetId, b: PlanetId) -> f32 {
        self.planet(a).position.distance(self.planet(b).position)
    }

    /// The height at which ships pass this (x, z): that of the planets around it.
    pub fn level(&self, point: Vec2) -> f32 {
        let weighed = self.planets.iter().map(|planet| {
            let square = planet.position.xz().distance_squared(point).max(1.0);
            Vec2::new(planet.position.y, 1.0) / (square * square)
        });
        let sum: Vec2 = weighed.sum();
        sum.x / sum.y
    }
}

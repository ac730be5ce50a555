//! Bounded copies of the simulation's lookups and its pilots' goals, for the debug views.

use glam::{I16Vec3, Vec3};
use serde::{Deserialize, Serialize};

use super::Aim;
use crate::limits::{MAX_TEAMS, is_size};
use crate::{AllianceId, Chart, Course, PlanetId, ShipRole, TeamId};

/// Of cells or of ships, and far more than a server sends.
const MAX_SHOWN: usize = 8192;

/// What a viewer asks to see, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Probe {
    pub kind: ProbeKind,
    /// Whose intentions; `None` is everybody's. A player gets their own team's whatever this says.
    pub team: Option<TeamId>,
    /// It covers the zones of the planets within `reach` units of this one, nearest first.
    pub around: PlanetId,
    pub reach: u16,
}

/// A server answers a kind that it does not know with nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ProbeKind(pub u8);

impl ProbeKind {
    pub const UNIT_GRID: Self = Self(0);
    pub const NEAREST_GRID: Self = Self(1);
    pub const FIGHTERS: Self = Self(2);
    pub const WORKERS: Self = Self(3);
    pub const TRADERS: Self = Self(4);

    /// The ships whose intentions it asks for, if it does.
    pub fn role(self) -> Option<ShipRole> {
        match self {
            Self::FIGHTERS => Some(ShipRole::Fighter),
            Self::WORKERS => Some(ShipRole::Worker),
            Self::TRADERS => Some(ShipRole::Trader),
            _ => None,
        }
    }
}

/// The occupied cells of the grids in which fighters search. Only a contested zone has one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitGrid {
    /// The length of a cell's edge.
    pub cell: f32,
    pub zones: Vec<(PlanetId, Vec<GridCell>)>,
    /// More zones within reach have a grid than are listed.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridCell {
    /// Its lowest corner, in cells from the origin.
    pub corner: I16Vec3,
    /// The ships and buildings in it when the grid was last rebuilt.
    pub units: Vec<(AllianceId, u32)>,
}

/// One horizontal layer of the nearest-planet grid, which is a cube around the origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NearestSlice {
    /// The length of a cell's edge.
    pub cell: f32,
    /// Cells along each axis.
    pub side: u8,
    /// Counted from the bottom.
    pub layer: u8,
    /// By z, then by x.
    pub cells: Vec<SliceCell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SliceCell {
    /// What the lookup answers for the cell's middle.
    pub nearest: PlanetId,
    /// How many planets the cell lists, each of which a lookup there has to measure.
    pub candidates: u16,
}

/// What an even sample of the ships of one role is up to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intentions {
    pub role: ShipRole,
    /// How many ships the sample was drawn from.
    pub out_of: u32,
    pub ships: Vec<Intention>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intention {
    pub team: TeamId,
    #[serde(with = "words")]
    pub course: Course,
    pub aim: Aim,
    pub planet: PlanetId,
    /// The moon that it builds on or the enemy that it chases, in eighths of a unit from `planet`.
    pub spot: Option<I16Vec3>,
    /// Where a trader will take what it fetches.
    pub then: Option<PlanetId>,
}

impl UnitGrid {
    pub(super) fn fits(&self, chart: &Chart) -> bool {
        let cells = || self.zones.iter().flat_map(|(_, cells)| cells);
        is_size(self.cell)
            && self.zones.len().max(cells().count()) <= MAX_SHOWN
            && self.zones.iter().all(|it| it.0.index() < chart.planets.len())
            && cells().all(|cell| cell.units.len() <= MAX_TEAMS)
    }
}

impl NearestSlice {
    pub(super) fn fits(&self, chart: &Chart) -> bool {
        is_size(self.cell)
            && self.cells.len() == usize::from(self.side).pow(2)
            && self.cells.iter().all(|cell| cell.nearest.index() < chart.planets.len())
    }

    /// The middle of the cell with this index.
    pub fn middle(&self, index: usize) -> Vec3 {
        let side = usize::from(self.side);
        let at = Vec3::new((index % side) as f32, self.layer.into(), (index / side) as f32);
        (at + 0.5 - side as f32 / 2.0) * self.cell
    }
}

impl Intentions {
    pub(super) fn fits(&self, chart: &Chart) -> bool {
        self.ships.len() <= MAX_SHOWN
            && self.ships.iter().all(|ship| {
                let mut planets = ship.then.into_iter().chain([ship.planet]);
                ship.team.index() < chart.teams.len()
                    && planets.all(|planet| planet.index() < chart.planets.len())
            })
    }
}

impl Intention {
    const SPOTS_PER_UNIT: f32 = 8.0;

    /// `point` as the `spot` of an intention at `planet`.
    pub fn spot_of(chart: &Chart, planet: PlanetId, point: Vec3) -> I16Vec3 {
        ((point - chart.planet(planet).position) * Self::SPOTS_PER_UNIT).round().as_i16vec3()
    }

    /// The point that it is making for.
    pub fn target(&self, chart: &Chart) -> Vec3 {
        let offset = self.spot.unwrap_or_default().as_vec3() / Self::SPOTS_PER_UNIT;
        chart.planet(self.planet).position + offset
    }
}

mod words {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::Course;

    pub(super) fn serialize<S: Serializer>(course: &Course, to: S) -> Result<S::Ok, S::Error> {
        course.words().serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Course, D::Error> {
        Deserialize::deserialize(from).map(Course::from_words)
    }
}

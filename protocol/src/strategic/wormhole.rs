//! A wormhole as viewers see it.

use glam::IVec3;
use serde::{Deserialize, Serialize};

use super::changes::check;
use crate::frame::{Frame, Kind};
use crate::limits::{MAX_LISTED, is_place};
use crate::{Chart, DecodeError, PlanetId, Tick};

pub(super) const WORMHOLES: Kind = Kind(40);

/// A lane between two far planets that takes no time to cross, from its announcement until it
/// closes. While it is open it is in [`Strategic::lanes`](crate::Strategic::lanes) too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wormhole {
    pub mouths: [Mouth; 2],
    pub opens: Tick,
    pub closes: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mouth {
    pub planet: PlanetId,
    /// In whole units, at the edge of the planet's orbits.
    pub position: IVec3,
}

impl Wormhole {
    pub fn planets(&self) -> [PlanetId; 2] {
        self.mouths.map(|mouth| mouth.planet)
    }

    /// A jump gate is a wormhole that never closes.
    pub fn is_gate(&self) -> bool {
        self.closes == Tick::NEVER
    }

    pub fn is_open(&self, now: Tick) -> bool {
        (self.opens..self.closes).contains(&now)
    }

    /// The way in and the way out, in each direction.
    pub fn ways_through(&self) -> [[Mouth; 2]; 2] {
        let [a, b] = self.mouths;
        [[a, b], [b, a]]
    }
}

impl Mouth {
    pub(super) fn fits(&self, chart: &Chart) -> bool {
        self.planet.index() < chart.planets.len() && is_place(self.position.as_vec3())
    }

    /// How far it is from its planet.
    pub fn offset(&self, chart: &Chart) -> f32 {
        self.position.as_vec3().distance(chart.planet(self.planet).position)
    }
}

pub(super) fn read(frame: Frame, chart: &Chart) -> Result<Vec<Wormhole>, DecodeError> {
    let wormholes: Vec<Wormhole> = frame.decode()?;
    check(wormholes.iter().flat_map(|it| it.mouths).all(|mouth| mouth.fits(chart)))?;
    check(wormholes.len() <= MAX_LISTED)?;
    Ok(wormholes)
}

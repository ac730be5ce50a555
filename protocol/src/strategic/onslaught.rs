//! The waves of an onslaught, and the defenders' score.

use glam::IVec3;
use serde::{Deserialize, Serialize};

use crate::{Might, Mix, PlanetId, Tick};

/// A wave that has been announced and has not come yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wave {
    /// The first is 1.
    pub number: u32,
    pub arrives: Tick,
    pub mix: Mix,
    /// How many times the usual health and damage its ships have, in percent.
    pub toughness: u32,
    pub fronts: Vec<Front>,
}

/// One part of a wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Front {
    /// Where on the rim it appears, in whole units.
    pub gate: IVec3,
    /// The planet that it comes to first.
    pub planet: PlanetId,
    pub might: Might,
}

/// How well the defenders have done so far, all together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survival {
    pub seconds: u32,
    /// The waves that they have outlasted, by still standing when the next came.
    pub waves: u32,
    pub kills: u32,
    /// What those three earn, in that order.
    pub points: [u32; 3],
    /// The homes that they hold. The match ends when there is none.
    pub homes: u32,
}

impl Wave {
    pub fn might(&self) -> Might {
        self.fronts.iter().map(|front| front.might).sum()
    }
}

impl Survival {
    pub fn score(&self) -> u32 {
        self.points.into_iter().fold(0, u32::saturating_add)
    }
}

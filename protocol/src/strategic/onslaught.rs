//! The waves of an onslaught, and the defenders' score.

use glam::IVec3;
use serde::{Deserialize, Serialize};

use super::Table;
use super::changes::check;
use crate::frame::{Frame, Kind};
use crate::limits::{MAX_LISTED, is_place};
use crate::words::grouped;
use crate::{Chart, DecodeError, Might, Mix, PlanetId, Tick};

pub(super) const NEXT_WAVE: Kind = Kind(50);
pub(super) const SURVIVAL: Kind = Kind(51);

/// More names than this are too many to read, and the map shows them anyway.
const MOST_NAMED: usize = 3;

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

/// What the defenders can strike at. Everybody knows it, fog or no fog.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Horde {
    /// The planets that waves still come from.
    pub nests: Vec<PlanetId>,
    pub fallen_nests: u32,
    /// How much weaker the waves are for each that falls, in percent.
    pub nest_percent: u32,
    pub queen: Option<Queen>,
}

/// The last enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Queen {
    Awaited { wave: u32 },
    Abroad { planet: PlanetId, percent_health: u8 },
    Slain { at: Tick },
}

impl Table for Horde {
    const KIND: Kind = Kind(71);

    fn fits(&self, chart: &Chart) -> bool {
        let exists = |planet: &PlanetId| planet.index() < chart.planets.len();
        self.nests.iter().all(exists)
            && !matches!(&self.queen, Some(Queen::Abroad { planet, .. }) if !exists(planet))
    }
}

impl Wave {
    pub fn might(&self) -> Might {
        self.fronts.iter().map(|front| front.might).sum()
    }

    /// "1,240 strong, in light ships, at Mira and Vega"
    pub fn describe(&self, chart: &Chart) -> String {
        let kind = match self.mix {
            Mix::Swarm => " in light ships,",
            Mix::Balanced => "",
            Mix::Heavy => " in heavy ships,",
        };
        let mut names: Vec<_> =
            self.fronts.iter().map(|it| &*chart.planet(it.planet).name).collect();
        names.sort_unstable();
        names.dedup();
        let place = match &names[..] {
            [one] => format!("at {one}"),
            [most @ .., last] if names.len() <= MOST_NAMED => {
                format!("at {} and {last}", most.join(", "))
            }
            _ => format!("on {} fronts", self.fronts.len()),
        };
        let toughness = match self.toughness {
            ..105 => String::new(),
            percent => format!(", {:.1} times as tough", percent as f32 / 100.0),
        };
        format!("{} strong,{kind} {place}{toughness}", grouped(self.might().strength))
    }
}

impl Survival {
    pub fn score(&self) -> u32 {
        self.points.into_iter().fold(0, u32::saturating_add)
    }
}

pub(super) fn read_wave(frame: Frame, chart: &Chart) -> Result<Option<Wave>, DecodeError> {
    let wave: Option<Wave> = frame.decode()?;
    let fits = |it: &Front| it.planet.index() < chart.planets.len() && is_place(it.gate.as_vec3());
    check(wave.iter().all(|wave| wave.fronts.len() <= MAX_LISTED && wave.fronts.iter().all(fits)))?;
    Ok(wave)
}

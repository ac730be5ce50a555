//! An onslaught's next wave and score.

use std::fmt;

use myriad_protocol::{Might, Mix, Survival};
use serde::Serialize;

use super::War;
use super::table::{clock, seconds};

#[derive(Debug, Serialize)]
pub(crate) struct NextWave {
    number: u32,
    seconds: u32,
    mix: Mix,
    /// In percent of a ship's usual health and damage.
    toughness: u32,
    fronts: Vec<Front>,
    #[serde(skip)]
    words: String,
}

#[derive(Debug, Serialize)]
struct Front {
    planet: String,
    force: Might,
}

#[derive(Debug, Serialize)]
pub(crate) struct Tally {
    score: u32,
    #[serde(flatten)]
    pub(super) survival: Survival,
}

impl NextWave {
    pub(crate) fn of(war: War) -> Option<Self> {
        let wave = war.state.next_wave.as_ref()?;
        let fronts = wave
            .fronts
            .iter()
            .map(|it| Front { planet: war.planet_name(it.planet), force: it.might });
        Some(Self {
            number: wave.number,
            seconds: seconds(wave.arrives.since(war.now)),
            mix: wave.mix,
            toughness: wave.toughness,
            fronts: fronts.collect(),
            words: wave.describe(war.chart),
        })
    }
}

impl Tally {
    pub(super) fn of(war: War) -> Option<Self> {
        war.state.survival.map(|survival| Self { score: survival.score(), survival })
    }
}

impl fmt::Display for NextWave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wave {} in {}: {}.", self.number, clock(self.seconds), self.words)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Survival { seconds, waves, kills, .. } = self.survival;
        write!(
            f,
            "Score {}: {} held, waves outlasted {waves}, kills {kills}.",
            self.score,
            clock(seconds)
        )
    }
}

//! An onslaught's next wave and score.

use std::fmt;

use myriad_protocol::{Might, Mix, Queen, Survival};
use serde::Serialize;

use crate::WarView;
use crate::words::{Phrase, Tone, counted, grouped, minutes};

#[derive(Debug, Serialize)]
pub struct NextWave {
    number: u32,
    pub seconds: u32,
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
pub struct Tally {
    score: u32,
    #[serde(flatten)]
    pub survival: Survival,
}

impl NextWave {
    pub fn of(war: &WarView) -> Option<Self> {
        let wave = war.state.next_wave.as_ref()?;
        let front = |planet, force| Front { planet: war.name(planet).into(), force };
        Some(Self {
            number: wave.number,
            seconds: war.seconds_until(wave.arrives),
            mix: wave.mix,
            toughness: wave.toughness,
            fronts: wave.fronts.iter().map(|it| front(it.planet, it.might)).collect(),
            words: wave.describe(&war.chart),
        })
    }
}

impl Tally {
    pub fn of(war: &WarView) -> Option<Self> {
        war.state.survival.map(|survival| Self { score: survival.score(), survival })
    }

    /// "Score 1,240"
    pub fn heading(&self) -> String {
        format!("Score {}", grouped(self.score))
    }

    pub fn homes(&self, war: &WarView) -> Phrase {
        let all = war.chart.seat_ids().len() as u32;
        match self.survival.homes {
            homes if homes < all => {
                (format!("{homes} of {} left", counted(all, "home")), Tone::Bad)
            }
            1 => ("Keep your home".into(), Tone::Quiet),
            homes => (format!("{homes} homes stand"), Tone::Quiet),
        }
    }

    /// "2 nests · The queen comes with wave 14"
    pub fn goal(war: &WarView) -> Option<String> {
        let horde = war.horde.as_ref()?;
        let nests = (!horde.nests.is_empty()).then(|| counted(horde.nests.len() as u32, "nest"));
        let queen = horde.queen.map(|queen| match queen {
            Queen::Awaited { wave } => format!("The queen comes with wave {wave}"),
            Queen::Abroad { .. } => "Slay the queen".into(),
            Queen::Slain { at } => format!("Queen slain at {}", at.clock()),
        });
        Some(Vec::from_iter(nests.into_iter().chain(queen)).join(" · "))
    }

    /// What the score is made of.
    pub(super) fn story(&self) -> String {
        let [time, waves, kills] = self.survival.points.map(grouped);
        format!(
            "The last home fell at {} (+{time}), with {} outlasted (+{waves}) and {} destroyed (+{kills}).",
            minutes(self.survival.seconds),
            counted(self.survival.waves, "wave"),
            counted(self.survival.kills, "ship"),
        )
    }
}

impl fmt::Display for NextWave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wave {} in {}: {}.", self.number, minutes(self.seconds), self.words)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, survival: Survival { seconds, waves, kills, .. } } = *self;
        write!(
            f,
            "Score {score}: {} held, waves outlasted {waves}, kills {kills}.",
            minutes(seconds)
        )
    }
}

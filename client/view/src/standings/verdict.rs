//! How a match ended.

use std::fmt;

use myriad_protocol::{Ending, LESSONS, ModText, TeamId, lesson_number};
use serde::Serialize;

use super::mods::final_points;
use super::onslaught::Tally;
use crate::WarView;
use crate::words::{Named, Phrase, Tone, listed, title, word};

#[derive(Debug, Serialize)]
pub struct Verdict {
    pub winners: Vec<Named<TeamId>>,
    pub ended_by: Ending,
    /// `None` for a spectator.
    pub won: Option<bool>,
    pub survival: Option<Tally>,
    /// In the words of the mod that has ended it.
    pub reason: Option<ModText>,
}

/// A match that the player has won, for a client to remember.
#[derive(Clone, Debug, PartialEq)]
pub struct Feat {
    pub preset: String,
    pub seed: u64,
    pub seconds: u32,
}

impl Feat {
    pub fn of(war: &WarView) -> Option<Self> {
        let (preset, seed) = (war.chart.preset.clone(), war.chart.seed);
        Verdict::of(war)?.won?.then(|| Self { preset, seed, seconds: war.time().seconds() as u32 })
    }
}

impl Verdict {
    pub fn of(war: &WarView) -> Option<Self> {
        let outcome = war.state.standing.outcome.as_ref()?;
        Some(Self {
            winners: outcome.winners.iter().map(|&team| war.named_team(team)).collect(),
            ended_by: outcome.ended_by,
            won: war.team.map(|team| outcome.winners.contains(&team)),
            survival: Tally::of(war),
            reason: war.mods.iter().find_map(|board| board.verdict.clone()),
        })
    }

    /// A mod can end an onslaught in other ways.
    fn overrun(&self) -> Option<&Tally> {
        self.survival.as_ref().filter(|_| self.ended_by != Ending::Mod)
    }

    fn regicide(&self) -> &'static str {
        if self.winners.is_empty() { "" } else { "The queen was slain. " }
    }

    /// What the button that goes on should say.
    pub fn encore(&self, war: &WarView) -> &'static str {
        match (lesson_number(&war.chart.preset), self.won) {
            (Some(number), Some(true)) if number + 1 < LESSONS.len() => "Next lesson",
            (Some(_), Some(true)) => "Play a blitz",
            (Some(_), _) => "Try again",
            (None, _) => "Rematch",
        }
    }

    pub fn heading(&self) -> Phrase {
        match (self.overrun(), self.winners.first(), self.won) {
            (Some(tally), Some(_), _) => (format!("Victory · {}", tally.heading()), Tone::Good),
            (Some(tally), ..) => (tally.heading(), Tone::Warning),
            (_, None, _) => ("Draw".into(), Tone::Normal),
            (.., Some(true)) => ("Victory".into(), Tone::Good),
            (.., Some(false)) => ("Defeat".into(), Tone::Bad),
            (_, Some(team), None) => (format!("{} wins", title(&team.name)), Tone::Team(team.id)),
        }
    }

    /// The sentence under the heading.
    pub fn story(&self, war: &WarView) -> String {
        if let Some(reason) = &self.reason {
            return format!("{reason}{}", final_points(war));
        }
        if let Some(tally) = self.overrun() {
            return format!("{}{}", self.regicide(), tally.story());
        }
        let who = listed(self.winners.iter().map(|team| title(&team.name)));
        let time = war.time().clock();
        match self.ended_by {
            _ if self.winners.is_empty() => format!("Nobody was ahead at {time}."),
            Ending::Conquest => format!("{who} took the last rival planet at {time}."),
            Ending::Surrender => format!("{who} won at {time}, when the last rival gave up."),
            Ending::Domination => {
                format!("{who} held the galaxy through the countdown, and won at {time}.")
            }
            Ending::Clock => format!("{who} had the most planets when time ran out at {time}."),
            Ending::Overrun | Ending::Mod => format!("{who} won at {time}."),
        }
    }
}

/// All of it in one line.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(tally) = self.overrun() {
            return write!(f, "{}The last home has fallen. {tally}", self.regicide());
        }
        let how = match self.ended_by {
            Ending::Clock => " on the clock".into(),
            Ending::Mod => String::new(),
            ending => format!(" by {}", word(ending)),
        };
        match (listed(&self.winners).as_str(), self.won) {
            ("", _) => write!(f, "The match is a draw."),
            (winners, Some(true)) => write!(f, "Victory! {winners} won{how}."),
            (winners, Some(false)) => write!(f, "Defeat. {winners} won{how}."),
            (winners, None) => write!(f, "{winners} won{how}."),
        }?;
        self.reason.iter().try_for_each(|reason| write!(f, " {reason}"))
    }
}

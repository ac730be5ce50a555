//! The pieces that panels and cues are made of.

use myriad_protocol::TeamId;
use myriad_protocol::history::Word;
use myriad_view::{WarView, words};
use serde::Serialize;
use tsify::Tsify;

use crate::command::Command;

/// [`words::Tone`], as the page reads it.
#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Tone {
    Quiet,
    Normal,
    Strong,
    Good,
    Warning,
    Bad,
    Team(TeamId),
    Resource(usize),
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct Phrase {
    text: String,
    pub(crate) tone: Tone,
}

/// A button, or one option among several. The page sends its command back as it is.
#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Choice {
    label: String,
    meaning: Option<String>,
    is_chosen: bool,
    command: Command,
}

impl From<words::Tone> for Tone {
    fn from(tone: words::Tone) -> Self {
        match tone {
            words::Tone::Quiet => Self::Quiet,
            words::Tone::Normal => Self::Normal,
            words::Tone::Strong => Self::Strong,
            words::Tone::Good => Self::Good,
            words::Tone::Warning => Self::Warning,
            words::Tone::Bad => Self::Bad,
            words::Tone::Team(team) => Self::Team(team),
            words::Tone::Resource(index) => Self::Resource(index),
        }
    }
}

impl From<words::Phrase> for Phrase {
    fn from((text, tone): words::Phrase) -> Self {
        Self { text, tone: tone.into() }
    }
}

impl Phrase {
    pub(crate) fn new(text: impl ToString, tone: Tone) -> Self {
        Self { text: text.to_string(), tone }
    }

    /// With each team in its colour.
    pub(crate) fn sentence(war: &WarView, words: Vec<Word>) -> Vec<Self> {
        let phrase = |word| match word {
            Word::Text(text) => Self::new(text, Tone::Normal),
            Word::Team(team) => Self::new(war.team_title(team), Tone::Team(team)),
        };
        words.into_iter().map(phrase).collect()
    }
}

impl Choice {
    pub(crate) fn new(label: impl ToString, command: impl Into<Command>) -> Self {
        Self { label: label.to_string(), meaning: None, is_chosen: false, command: command.into() }
    }

    pub(crate) fn chosen_if(self, is_chosen: bool) -> Self {
        Self { is_chosen, ..self }
    }

    pub(crate) fn meaning<'a>(self, meaning: impl Into<Option<&'a str>>) -> Self {
        Self { meaning: meaning.into().map(String::from), ..self }
    }

    /// From one of the view's tables of values, labels and meanings.
    pub(crate) fn among<T: Copy + PartialEq, M: AsRef<str>, C: Into<Command>>(
        table: &[(T, &str, M)],
        chosen: Option<T>,
        command: impl Fn(T) -> C,
    ) -> Vec<Self> {
        let choice = |&(value, label, ref meaning): &(T, &str, M)| {
            Self::new(label, command(value))
                .meaning(meaning.as_ref())
                .chosen_if(Some(value) == chosen)
        };
        table.iter().map(choice).collect()
    }
}

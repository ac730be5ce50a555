//! Text from other people, checked so that it is safe to print to a terminal or a log.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Why a string is not a [`Name`] or a [`Text`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("it has nothing visible in it; type at least one character")]
    Blank,
    #[error("it is {length} characters long; shorten it to {limit}")]
    TooLong { length: usize, limit: usize },
    #[error("it contains the control code U+{:04X}; remove that", u32::from(*.0))]
    ControlCode(char),
}

/// One line of visible text in any script, of at most `MAX` characters.
///
/// It never holds a control code, a line break or a bidirectional override. Decoding checks that
/// too, so a value from the wire can be printed as it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Line<const MAX: usize>(String);

/// The name of a player, a preset or an AI.
pub type Name = Line<32>;

/// A chat message, or a sentence from the server.
pub type Text = Line<400>;

impl<const MAX: usize> Line<MAX> {
    /// The most characters that one can hold.
    pub const MAX_CHARS: usize = MAX;

    /// Checks `text`, dropping white space at either end.
    pub fn new(text: &str) -> Result<Self, TextError> {
        let text = text.trim();
        if let Some(code) = text.chars().find(|&c| is_control(c)) {
            return Err(TextError::ControlCode(code));
        }
        match text.chars().count() {
            length if length > MAX => Err(TextError::TooLong { length, limit: MAX }),
            _ if text.chars().all(is_blank) => Err(TextError::Blank),
            _ => Ok(Self(text.to_owned())),
        }
    }

    /// Makes any string fit: breaks become spaces, other control codes become U+FFFD, and the
    /// excess is cut off.
    pub fn lossy(text: &str) -> Self {
        let printable = |c: char| match c {
            _ if !is_control(c) => c,
            _ if c.is_whitespace() => ' ',
            _ => char::REPLACEMENT_CHARACTER,
        };
        let text: String = text.trim().chars().map(printable).take(MAX).collect();
        Self::new(&text).unwrap_or_else(|_| Self(char::REPLACEMENT_CHARACTER.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Whether `c` acts on the text around it, or on the terminal, in place of being shown.
fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{061C}' | '\u{200E}' | '\u{200F}' // bidirectional marks
            | '\u{2028}' | '\u{2029}' // line and paragraph separators
            | '\u{202A}'..='\u{202E}' // bidirectional embeddings and overrides
            | '\u{2066}'..='\u{206F}' // bidirectional isolates, deprecated shaping switches
            | '\u{FFF9}'..='\u{FFFB}' // interlinear annotation
        )
}

/// Whether `c` draws nothing. Such characters are allowed among others, because Persian, Indic
/// scripts and emoji need joiners and selectors.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c,
            '\u{00AD}' | '\u{034F}' | '\u{115F}' | '\u{1160}' | '\u{180B}'..='\u{180F}' | '\u{17B4}' | '\u{17B5}' | '\u{1D159}' | '\u{1D173}'..='\u{1D17A}' | '\u{1BCA0}'..='\u{1BCA3}' | '\u{2800}' | '\u{3164}'
            | '\u{FEFF}' | '\u{FFA0}'
            | '\u{200B}'..='\u{200D}' | '\u{2060}'..='\u{2064}' | '\u{FE00}'..='\u{FE0F}'
            | '\u{E0000}'..='\u{E01EF}'
        )
}

impl<const MAX: usize> TryFrom<String> for Line<MAX> {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        Self::new(&text)
    }
}

impl<const MAX: usize> FromStr for Line<MAX> {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::new(text)
    }
}

impl<const MAX: usize> Deref for Line<MAX> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize> fmt::Display for Line<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_script_is_welcome() {
        for name in ["Zoë", "Александра", "李小龍", "محمد", "می\u{200C}روم", "शर्मा", "👩\u{200D}🚀"]
        {
            assert_eq!(Name::new(name).unwrap().as_str(), name);
        }
    }

    #[test]
    fn control_codes_are_refused_by_name() {
        for code in ['\0', '\x07', '\n', '\r', '\x1b', '\x7f', '\u{9b}', '\u{202E}', '\u{2067}'] {
            assert_eq!(Text::new(&format!("a{code}b")), Err(TextError::ControlCode(code)));
        }
        assert!(TextError::ControlCode('\x1b').to_string().contains("U+001B"));
    }

    #[test]
    fn a_name_must_be_visible() {
        for name in ["", "  ", "\u{200B}\u{3164}"] {
            assert_eq!(Name::new(name), Err(TextError::Blank));
        }
    }

    #[test]
    fn length_counts_characters() {
        assert!(Name::new(&"龍".repeat(32)).is_ok());
        assert_eq!(Name::new(&"a".repeat(33)), Err(TextError::TooLong { length: 33, limit: 32 }));
    }

    #[test]
    fn lossy_repairs_anything() {
        assert_eq!(Text::lossy("a\nb\x1b[2J\u{202E}").as_str(), "a b\u{FFFD}[2J\u{FFFD}");
        assert_eq!(Name::lossy(&"x".repeat(99)).len(), 32);
        assert_eq!(Name::lossy("\n").as_str(), "\u{FFFD}");
    }
}

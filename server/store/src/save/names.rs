//! What the files in `saves/` are called.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(super) const FOLDER: &str = "saves";
pub(super) const EXTENSION: &str = ".save";
/// Far above any count of saves, and far below an overflow.
const MAX_DIGITS: usize = 15;

/// Counts a folder's saves. A journal has the number of the save that it follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Number(pub u64);

/// What an admin calls a save. It is part of a file's name on every system.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Label(String);

impl Number {
    /// The number that a file's name starts with.
    pub(super) fn of(name: &str) -> Option<Self> {
        let digits = name.split(['.', '-']).next().filter(|it| it.len() <= MAX_DIGITS)?;
        digits.parse().ok().map(Self).filter(|number| number.to_string() == digits)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub(super) fn autosave(self) -> String {
        format!("{self}{EXTENSION}")
    }

    pub(super) fn labelled(self, label: &Label) -> String {
        format!("{self}-{label}{EXTENSION}")
    }

    pub(super) fn journal(self) -> String {
        format!("{self}.journal")
    }

    /// A journal's name once a later autosave holds all that it says.
    pub(super) fn old_journal(self) -> String {
        format!("{self}.journal.old")
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06}", self.0)
    }
}

impl Label {
    const MAX_CHARS: usize = 48;

    pub(super) fn shelved() -> Self {
        Self("shelved".into())
    }
}

impl Default for Label {
    fn default() -> Self {
        Self("manual".into())
    }
}

impl FromStr for Label {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let text = text.strip_suffix(EXTENSION).unwrap_or(text).trim_end();
        let is_unfit = |&c: &char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
        match text.chars().find(is_unfit) {
            Some(c) => Err(format!("a save's name is a file's, and cannot have {c:?} in it")),
            None if (1..=Self::MAX_CHARS).contains(&text.chars().count()) => Ok(Self(text.into())),
            None => Err(format!("a save's name has 1 to {} characters", Self::MAX_CHARS)),
        }
    }
}

impl TryFrom<String> for Label {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A file of `saves/`, as [`Storage`](crate::disk::Storage) knows it.
pub(super) fn within(name: &str) -> String {
    format!("{FOLDER}/{name}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_number_as_the_server_writes_it_counts() {
        let names = ["000007.save", "1000007-a.b.save", "7.save", "+00007.save", "final.save"];
        assert_eq!(
            names.map(Number::of),
            [Some(Number(7)), Some(Number(1_000_007)), None, None, None]
        );
    }

    #[test]
    fn a_label_cannot_leave_the_folder() {
        assert_eq!(" Säuberung 2.save ".parse(), Ok(Label("Säuberung 2".into())));
        for text in ["", ".save", "../up", r"a\b", "c:", "a\nb", &"x".repeat(49)] {
            assert!(text.parse::<Label>().is_err(), "{text}");
        }
    }
}

//! Reads TOML that people have typed, and blames a mistake on its line.
//!
//! It is public so that other files get the messages of rules and AI files.

mod deserialize;
pub(crate) mod numbers;

use std::fs::File;
use std::path::Path;

use myriad_protocol::text_file::{self, NOT_UTF_8, TextFileError, line_number, typing_slip};
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

pub(crate) use self::deserialize::{any_case, deserialize, deserialize_part};
use crate::SetupError;
pub use crate::spelling::suggest;

/// A key that is wrong, as a dotted path, and what is wrong with it.
#[derive(Debug)]
pub struct Fault {
    pub key: String,
    pub problem: String,
}

impl Fault {
    /// With `reason` at the end of its sentence.
    pub(crate) fn because(self, reason: &str) -> Self {
        Self { problem: self.problem + reason, ..self }
    }
}

/// Blames `key` unless the condition holds. `problem` follows the key in a sentence.
pub fn require(holds: bool, key: impl ToString, problem: impl ToString) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault { key: key.to_string(), problem: problem.to_string() }) }
}

/// Blames `key` unless its value is from `low` to `high`.
pub fn within(value: impl Into<f64>, low: f64, high: f64, key: impl ToString) -> Result<(), Fault> {
    // Figures are `f32`, whose 0.01 is less than an `f64`'s.
    let [value, low, high] = [value.into(), low, high].map(|number| number as f32);
    require((low..=high).contains(&value), key, format_args!("must be from {low} to {high}"))
}

/// Refuses a top-level key of `changes` that `base` lacks.
pub(crate) fn refuse_strangers(changes: &Table, base: &Table) -> Result<(), Fault> {
    let Some(key) = changes.keys().find(|&key| !base.contains_key(key)) else { return Ok(()) };
    let known: Vec<_> = base.keys().map(String::as_str).collect();
    Err(Fault { key: key.clone(), problem: unknown_key(key, &known) })
}

/// Some TOML, and what to call it in a message.
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    pub(crate) fn built_in(text: &str) -> Self {
        Self::text("a built-in file", text)
    }

    pub(crate) fn text(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned() }
    }

    /// Reads UTF-8, or the UTF-16 that a byte order mark announces.
    pub fn read(path: &Path) -> Result<Self, SetupError> {
        let file = path.display().to_string();
        match File::open(path).map_err(TextFileError::from).and_then(text_file::read) {
            Ok(text) => Ok(Self { name: file, text }),
            Err(TextFileError::Encoding { line }) => {
                Err(SetupError::Invalid { file, line: Some(line), problem: NOT_UTF_8.into() })
            }
            Err(cause) => Err(SetupError::Unreadable { file, cause: cause.to_string() }),
        }
    }

    pub fn parse(&self) -> Result<Table, SetupError> {
        self.text.parse().map_err(|error: toml::de::Error| {
            let offset = error.span().map(|span| span.start);
            let slip = offset.and_then(|offset| typing_slip(&self.text, offset));
            self.error(offset, slip.unwrap_or_else(|| error.message().replace('\n', "; ")))
        })
    }

    /// The error that names the line on which the key is written.
    pub fn blame(&self, fault: Fault) -> SetupError {
        self.error(self.offset_of(&fault.key), format!("`{}` {}", fault.key, fault.problem))
    }

    /// Where as much of the dotted key as this source has is written.
    fn offset_of(&self, key: &str) -> Option<usize> {
        let root = DeValue::Table(DeTable::parse(&self.text).ok()?.into_inner());
        let (mut value, mut offset) = (&root, None);
        for part in key.split(['.', '[']) {
            let Some(inner) = value.get(part) else { break };
            (value, offset) = (inner.get_ref(), Some(inner.span().start));
        }
        offset
    }

    fn error(&self, offset: Option<usize>, problem: String) -> SetupError {
        let line = offset.map(|offset| line_number(&self.text, offset));
        // The message may quote the file, and goes to a terminal.
        let problem = problem.replace(char::is_control, "\u{fffd}");
        SetupError::Invalid { file: self.name.clone(), line, problem }
    }
}

/// Tables merge key by key; anything else is replaced.
pub(crate) fn merge(base: &mut Table, changes: Table) {
    for (key, value) in changes {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(changes)) => merge(inner, changes),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

pub(crate) fn unknown_key(typed: &str, known: &[&str]) -> String {
    format!("is not a known key; {}", suggest(typed, known))
}

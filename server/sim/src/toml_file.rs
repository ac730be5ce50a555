//! Reads TOML as people save it, and blames a mistake on its line.
//!
//! It is public so that other files get the tolerance and the messages of rules and AI files.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use myriad_protocol::limits::{MAX_TEXT_FILE_BYTES, read_within};
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use crate::SetupError;
use crate::spelling::nearest;
pub use crate::spelling::suggest;

/// A key that is wrong, as a dotted path, and what is wrong with it.
#[derive(Debug)]
pub struct Fault {
    pub key: String,
    pub problem: String,
}

/// Blames `key` unless the condition holds. `problem` follows the key in a sentence.
pub fn require(holds: bool, key: impl ToString, problem: impl ToString) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault { key: key.to_string(), problem: problem.to_string() }) }
}

/// Blames `key` unless its value is from `low` to `high`.
pub fn within(value: impl Into<f64>, low: f64, high: f64, key: impl ToString) -> Result<(), Fault> {
    require((low..=high).contains(&value.into()), key, format_args!("must be from {low} to {high}"))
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
        Self { name: name.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    /// Reads UTF-8 or UTF-16, with or without a byte order mark.
    pub fn read(path: &Path) -> Result<Self, SetupError> {
        let file = path.display().to_string();
        match File::open(path).and_then(|file| read_within(file, MAX_TEXT_FILE_BYTES)) {
            Ok(bytes) => Ok(Self::text(&file, &decode(&bytes)).mended()),
            Err(cause) => Err(SetupError::Unreadable { file, cause: cause.to_string() }),
        }
    }

    /// Undoes what pasting from a web page or a chat does, if that is all that is wrong.
    fn mended(self) -> Self {
        let lines = self.text.replace("\r\n", "\n").replace('\r', "\n");
        let lines = lines.lines().map(|line| if line.starts_with("```") { "" } else { line });
        let text = lines.collect::<Vec<_>>().join("\n");
        let text = text.replace('\u{a0}', " ").replace(['“', '”'], "\"");
        let parses = |text: &str| DeTable::parse(text).is_ok();
        if !parses(&self.text) && parses(&text) { Self { text, ..self } } else { self }
    }

    pub fn parse(&self) -> Result<Table, SetupError> {
        self.text.parse().map_err(|error: toml::de::Error| {
            let (offset, problem) = (error.span().map(|span| span.start), error.message());
            let before = offset.and_then(|offset| self.text.get(..offset)).unwrap_or_default();
            let hint = match before.rsplit('\n').next().is_some_and(|line| line.contains('\\')) {
                true => "; put a path with backslashes in 'single quotes'",
                false => "",
            };
            self.error(offset, problem.replace('\n', "; ") + hint)
        })
    }

    /// `merged` holds this source's keys on top of valid ones, so any fault is this source's.
    pub(crate) fn deserialize<T: DeserializeOwned>(&self, merged: &Table) -> Result<T, SetupError> {
        let mut merged = Value::Table(merged.clone());
        loop {
            let error = match serde_path_to_error::deserialize(merged.clone()) {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
            let (key, message) = (error.path().to_string(), error.inner().message());
            // A word from a fixed list may be in any letter case.
            match key.split('.').try_fold(&mut merged, |value, part| value.get_mut(part)) {
                Some(Value::String(word))
                    if message.starts_with("unknown variant") && *word != word.to_lowercase() =>
                {
                    *word = word.to_lowercase();
                }
                _ => {
                    let mut problem = plain_words(message);
                    if message.starts_with("missing field") {
                        problem += &misspelt_table(&merged, &key).unwrap_or_default();
                    }
                    return Err(self.blame(Fault { key, problem }));
                }
            }
        }
    }

    /// The same for one of `merged`'s tables.
    pub(crate) fn deserialize_part<T: DeserializeOwned>(
        &self,
        merged: &Table,
        name: &str,
    ) -> Result<T, SetupError> {
        // Reading it under its name keeps that in the path of a fault.
        let part = merged.get(name).cloned().unwrap_or_else(|| Table::new().into());
        let read: BTreeMap<String, T> =
            self.deserialize(&Table::from_iter([(name.into(), part)]))?;
        Ok(read.into_values().next().expect("one table went in"))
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
        let line = |offset| self.text.bytes().take(offset).filter(|&b| b == b'\n').count() + 1;
        // The message may quote the file, and goes to a terminal.
        let problem = problem.replace(char::is_control, "\u{fffd}");
        SetupError::Invalid { file: self.name.clone(), line: offset.map(line), problem }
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

/// UTF-8, or the UTF-16 that Notepad writes. Keys are ASCII, so the first character tells which,
/// and a comment in a legacy code page does no harm.
fn decode(bytes: &[u8]) -> String {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes).into_owned(),
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// Rewords serde's message to follow the key's name, and suggests the nearest valid word.
fn plain_words(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let typed = quoted.next().unwrap_or_default();
    let known: Vec<_> = quoted.collect();
    if message.starts_with("unknown field") {
        unknown_key(typed, &known)
    } else if message.starts_with("unknown variant") {
        format!("cannot be `{typed}`; {}", suggest(typed, &known))
    } else if message.starts_with("missing field") {
        format!("lacks the key `{typed}`")
    } else {
        let wanted = [
            ("f32", "a number"),
            ("u8", "a whole number from 0 to 255"),
            ("u16", "a whole number from 0 to 65535"),
            ("u32", "a whole number from 0"),
            ("u64", "a whole number from 0"),
        ];
        let named =
            wanted.iter().find_map(|(rust, plain)| Some((message.strip_suffix(rust)?, plain)));
        match named {
            Some((start, plain)) => format!("has an {start}{plain}"),
            None => format!("has an {message}"),
        }
    }
}

fn unknown_key(typed: &str, known: &[&str]) -> String {
    format!("is not a known key; {}", suggest(typed, known))
}

/// A new type that lacks keys is most often an old one, misspelt.
fn misspelt_table(all: &Value, key: &str) -> Option<String> {
    let (parent, typed) = key.split_once('.').filter(|(_, name)| !name.contains('.'))?;
    let others = all.get(parent)?.as_table()?.keys().map(String::as_str);
    let meant = nearest(typed, &others.filter(|&name| name != typed).collect::<Vec<_>>())?;
    Some(format!("; did you mean `{meant}`?"))
}

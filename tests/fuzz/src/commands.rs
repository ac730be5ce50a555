//! The text client's commands, in words and in JSON.

use myriad_text::command;

use crate::Subject;

pub const SUBJECT: Subject = Subject { name: "commands", examples, exercise };

fn exercise(input: &[u8]) -> bool {
    match command::parse(&String::from_utf8_lossy(input)) {
        Some((_, Err(mistake))) => {
            assert!(!mistake.code.is_empty() && !mistake.message.is_empty());
            false
        }
        parsed => parsed.is_some(),
    }
}

fn examples() -> Vec<Vec<u8>> {
    let json = [
        r#"{"id":7,"cmd":"send","from":["mira"],"to":"vega","share":50,"timing":"queued"}"#,
        r#"{"cmd":"wait","seconds":1.5}"#,
    ];
    command::help::ENTRIES.iter().map(|entry| entry.example).chain(json).map(Vec::from).collect()
}

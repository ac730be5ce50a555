//! The only way to standard output, so that nothing can put a control code on it.

use std::io::{self, Write};

use myriad_protocol::control::Line;
use serde::Serialize;
use serde_json::Value;

use crate::answers::Message;

pub(crate) struct Output {
    pub(crate) json: bool,
}

#[derive(Serialize)]
struct Envelope<'a> {
    #[serde(flatten)]
    message: &'a Message,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    answer: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
}

impl Output {
    /// Something that nobody asked for.
    pub(crate) fn tell(&self, message: &Message) -> io::Result<()> {
        self.write(Envelope { message, answer: false, id: None })
    }

    /// The one answer to the command that carried `id`.
    pub(crate) fn answer(&self, message: &Message, id: Option<&Value>) -> io::Result<()> {
        self.write(Envelope { message, answer: true, id })
    }

    fn write(&self, envelope: Envelope) -> io::Result<()> {
        let text = match self.json {
            true => replace_controls(&serde_json::to_string(&envelope)?, |c| {
                format!("\\u{:04x}", u32::from(c))
            }),
            false => printable(envelope.message.to_string().trim_end()),
        };
        if text.is_empty() { Ok(()) } else { writeln!(io::stdout(), "{text}") }
    }
}

/// What comes from the server was checked as it was decoded, but an error may quote the input.
pub(crate) fn printable(text: &str) -> String {
    let lines = text.split('\n').map(|line| replace_controls(line, |_| '\u{FFFD}'.into()));
    lines.collect::<Vec<_>>().join("\n")
}

/// A control code is whatever the protocol refuses as one, bidirectional overrides included.
fn replace_controls(text: &str, with: impl Fn(char) -> String) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if matches!(c, ' '..='~') || Line::<3>::new(&format!("a{c}a")).is_ok() {
            out.push(c);
        } else {
            out += &with(c);
        }
    }
    out
}

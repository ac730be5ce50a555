//! Turns messages into lines. It is the only way out, so that none can hold a control code.

use myriad_protocol::control::Line;
use serde::Serialize;
use serde_json::Value;

use crate::answers::Message;

pub(crate) struct Output {
    json: bool,
    unsent: String,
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
    pub(crate) fn new(json: bool) -> Self {
        Self { json, unsent: String::new() }
    }

    /// Something that nobody asked for.
    pub(crate) fn tell(&mut self, message: &Message) {
        self.write(Envelope { message, answer: false, id: None });
    }

    /// The one answer to the command that carried `id`.
    pub(crate) fn answer(&mut self, message: &Message, id: Option<&Value>) {
        self.write(Envelope { message, answer: true, id });
    }

    /// The lines since the last call.
    pub(crate) fn take(&mut self) -> String {
        std::mem::take(&mut self.unsent)
    }

    fn write(&mut self, envelope: Envelope) {
        let text = if self.json {
            let json = serde_json::to_string(&envelope).expect("a message is plain data");
            replace_controls(&json, |c| format!("\\u{:04x}", u32::from(c)))
        } else {
            printable(envelope.message.to_string().trim_end())
        };
        if !text.is_empty() {
            self.unsent.extend([&text, "\n"]);
        }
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

//! Why a command did nothing: a code for programs with a sentence for people.

use myriad_protocol::control::Refusal;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Mistake {
    pub(crate) code: String,
    pub(crate) message: String,
}

impl Mistake {
    pub(crate) fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into() }
    }

    /// The line is not a well-formed command.
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new("usage", message)
    }
}

impl From<Refusal> for Mistake {
    fn from(refusal: Refusal) -> Self {
        Self::new(&refusal.code, refusal.message.as_str())
    }
}

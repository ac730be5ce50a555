//! Why a command did nothing: a code for programs with a sentence for people.

use myriad_protocol::control::{Reason, Refusal};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mistake {
    pub code: String,
    pub message: String,
}

impl Mistake {
    pub(crate) fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into() }
    }

    /// The line is not a well-formed command.
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new("usage", message)
    }

    /// Whether it will yet be done, if others agree.
    pub(crate) fn is_pending(&self) -> bool {
        [Reason::ConsentNeeded, Reason::VotesNeeded].iter().any(|reason| self.code == reason.code())
    }
}

impl From<Refusal> for Mistake {
    fn from(refusal: Refusal) -> Self {
        let hint = if refusal.is(Reason::Latecomer) { " Type spectate for that." } else { "" };
        Self::new(&refusal.code, format!("{}{hint}", refusal.message))
    }
}

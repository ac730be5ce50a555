//! Why a file cannot be resumed.

use myriad_protocol::DecodeError;
use myriad_sim::{RestoreError, SetupError};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Damaged(String),
    Newer { version: u32 },
}

impl Flaw {
    pub(crate) fn damaged(how: impl ToString) -> Self {
        Self::Damaged(how.to_string())
    }
}

impl From<DecodeError> for Flaw {
    fn from(error: DecodeError) -> Self {
        Self::damaged(error)
    }
}

impl From<RestoreError> for Flaw {
    fn from(error: RestoreError) -> Self {
        Self::damaged(error)
    }
}

impl From<SetupError> for Flaw {
    fn from(error: SetupError) -> Self {
        Self::damaged(error)
    }
}

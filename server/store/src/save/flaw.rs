//! Why a file cannot be resumed.

use myriad_protocol::DecodeError;
use myriad_sim::{RestoreError, SetupError};

use super::format::VERSION;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveFlaw {
    /// These are not the bytes that were written. Only the checksum can show that.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// They are, and this release can make nothing of them. Another release may.
    #[error("{0}")]
    Unreadable(String),
    #[error("it has save format {version}, and this release reads up to {VERSION}")]
    Newer { version: u32 },
}

impl SaveFlaw {
    pub fn unreadable(why: impl ToString) -> Self {
        Self::Unreadable(why.to_string())
    }
}

impl From<DecodeError> for SaveFlaw {
    fn from(error: DecodeError) -> Self {
        Self::unreadable(error)
    }
}

impl From<myriad_schema::Error> for SaveFlaw {
    fn from(error: myriad_schema::Error) -> Self {
        Self::unreadable(error)
    }
}

impl From<RestoreError> for SaveFlaw {
    fn from(error: RestoreError) -> Self {
        Self::unreadable(error)
    }
}

impl From<SetupError> for SaveFlaw {
    fn from(error: SetupError) -> Self {
        Self::unreadable(error)
    }
}

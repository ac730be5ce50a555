//! Why the client ends other than by being told to.

use std::io;

use myriad_protocol::control::Reason;
use myriad_session::local::ServerError;
use myriad_session::{JoinError, ProfileError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error("This profile has no match to rejoin; give an invite instead.")]
    NothingToRejoin,
    #[error(transparent)]
    Server(#[from] ServerError),
    #[error("{0}{hint}", hint = hint(.0))]
    Join(#[from] JoinError),
    #[error("The system refused this client a thread or its output ({0}).")]
    System(#[from] io::Error),
}

fn hint(error: &JoinError) -> &'static str {
    match error {
        JoinError::Refused(why) if why.is(Reason::Replaced) => {
            " To play twice on one computer, give each client its own --profile DIR."
        }
        _ => "",
    }
}

//! Why the client ends other than by being told to.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use myriad_local::{LockstepError, ServerError};
use myriad_protocol::control::{Reason, Text};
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
    #[error(transparent)]
    Lockstep(#[from] LockstepError),
    #[error("cannot start the bot {program:?}: {cause}")]
    Unstartable { program: String, cause: io::Error },
    #[error("The bot has failed: {0}.")]
    Bot(#[from] BotFault),
    #[error("The match has been stopped.")]
    RefereeGone,
}

/// Why a bot forfeits.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BotFault {
    #[error("it crashed ({status}){}", last_remark.as_ref().map(|it| format!(": {it}")).unwrap_or_default())]
    Crash { status: ExitStatus, last_remark: Option<Text> },
    #[error("it left before the end")]
    Left,
    #[error("it hung: it took over {} s for one turn", .0.as_secs())]
    Hang(Duration),
    #[error("it flooded: it sent over {0} lines in one turn")]
    Flood(u32),
    #[error("it flooded: it sent a line of over {0} KiB")]
    LongLine(u64),
    #[error("it flooded: it left over {0} MiB of answers unread")]
    Deaf(usize),
}

fn hint(error: &JoinError) -> &'static str {
    match error {
        JoinError::Refused(why) if why.is(Reason::Replaced) => {
            " To play twice on one computer, give each client its own --profile DIR."
        }
        _ => "",
    }
}

//! Matches that wait for their bots, and so repeat exactly on any machine under any load.
//!
//! The [`Referee`] sends each seat the frames of a live match. What a bot reads and writes is the
//! text client's business, so each bot's seat is a `myriad-text` in a process of its own. This crate
//! knows no sockets, no JSON and no clock.

mod entrant;
mod error;
mod local;
mod pipe;
mod recorder;
mod referee;

pub use self::entrant::{Entrant, Program};
pub use self::error::LockstepError;
pub use self::local::LocalMatch;
pub use self::referee::{Forfeit, Referee};

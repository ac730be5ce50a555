//! The program around the game: its command line, how Bevy is started, and how it ends.

pub(crate) mod cli;
pub(crate) mod engine;
pub(crate) mod offscreen;
mod recovery;
pub(crate) mod screenshot;
pub(crate) mod signals;

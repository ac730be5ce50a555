//! A [`Broadcast`] takes one spectators' feed of a match, and serves it to viewers of its own.
//!
//! It is a spectator like any other to its source, so it cannot know more than one. It passes
//! nothing that its viewers say upstream. Like a host, it has no sockets and no clock.

mod broadcast;
mod bulletin;
mod options;
mod programme;
mod source_clock;

pub use broadcast::Broadcast;
pub use options::BroadcastOptions;

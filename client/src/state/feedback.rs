//! Feedback for the player, which any part of the client may give.

use bevy::prelude::*;

/// One line of feedback on something that the player did.
#[derive(Message, Clone)]
pub(crate) enum Feedback {
    Done(String),
    /// Neither done nor refused, such as a vote that is counted.
    Noted(String),
    Refused(String),
}

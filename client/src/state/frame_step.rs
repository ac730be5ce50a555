//! The order of a frame.

use bevy::prelude::*;

/// The steps of `Update`. The interface is drawn after them, and what it asks for is done next frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FrameStep {
    /// Take in what the server sent, and the keys.
    Receive,
    /// Work out what it means to the player.
    Review,
    /// Do what the player asked for.
    Act,
    /// Bring the ships to the moment being drawn.
    Play,
    /// Move the camera.
    Aim,
    /// Fill in the `Scene`.
    Stage,
}

//! The resources and messages that every other part of the window shares.

mod failure;
mod feedback;
mod frame_step;
mod player;
mod viewport;
mod war;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

pub(crate) use self::failure::Failure;
pub(crate) use self::feedback::Feedback;
pub(crate) use self::frame_step::FrameStep;
pub(crate) use self::player::{Alerts, News, Selection};
pub(crate) use self::viewport::{ScreenPoint, Viewport};
pub(crate) use self::war::{ShownWar, WarChange, in_match};

/// A system that puts a resource back as it began.
pub(crate) fn reset<R: Resource<Mutability = Mutable> + Default>(mut resource: ResMut<R>) {
    *resource = default();
}

pub(crate) fn plugin(app: &mut App) {
    use FrameStep::{Act, Aim, Play, Receive, Review, Stage};
    app.configure_sets(Update, (Receive, Review, Act, Play, Aim, Stage).chain())
        .add_message::<Feedback>()
        .add_message::<WarChange>()
        .add_plugins(player::plugin);
}

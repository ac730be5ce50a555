//! The resources and messages that every other part of the window shares.

mod failure;
mod feedback;
pub(crate) mod frame_step;
mod selection;
mod viewport;
pub(crate) mod war;

pub(crate) use self::failure::Failure;
pub(crate) use self::feedback::Feedback;
pub(crate) use self::frame_step::FrameStep;
pub(crate) use self::selection::{Selection, commands};
pub(crate) use self::viewport::Viewport;
pub(crate) use self::war::{ShownWar, WarChange, in_match};

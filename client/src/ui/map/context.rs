//! What everything that paints on the map looks at.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::marks::Marks;
use super::mouse::Mouse;
use crate::state::{Selection, ShownWar, Viewport};
use crate::ui::kit::Canvas;

#[derive(SystemParam)]
pub(super) struct MapContext<'w> {
    pub(super) canvas: Res<'w, Canvas>,
    pub(super) war: Res<'w, ShownWar>,
    pub(super) viewport: Res<'w, Viewport>,
    pub(super) marks: Res<'w, Marks>,
    pub(super) mouse: Res<'w, Mouse>,
    pub(super) selection: Res<'w, Selection>,
}

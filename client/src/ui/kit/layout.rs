//! Where the panels are. A panel keeps clear of the others by these, and never by importing one.

use bevy::prelude::Resource;
use bevy_egui::egui::{Align2, Area, Context, Id, Vec2, vec2};

/// The gap between a panel and the window's edge.
pub(crate) const EDGE: f32 = 10.0;
/// The width inside the panels at either side, which leaves the whole map clear between them.
pub(crate) const COLUMN: f32 = 222.0;
/// The height of the command bar.
pub(crate) const BAR_HEIGHT: f32 = 72.0;
/// The height of the view pad beside it.
pub(crate) const PAD_HEIGHT: f32 = 96.0;
pub(crate) const TOP_BAR_HEIGHT: f32 = 38.0;
/// Where the panels at the sides begin.
pub(crate) const TOP: f32 = TOP_BAR_HEIGHT + EDGE;
/// The width inside the panel of the AI's reasons.
pub(crate) const WHY_WIDTH: f32 = 230.0;
/// The names of the panels under which another one hangs.
pub(crate) const SCOREBOARD: &str = "scoreboard";
pub(crate) const INSPECTOR: &str = "inspector";

/// How far down the banners reach.
#[derive(Resource, Default)]
pub(crate) struct Ceiling(pub(crate) f32);

/// The top of whatever stands below the sidebar.
#[derive(Resource, Default)]
pub(crate) struct Floor(pub(crate) f32);

/// A place for widgets, `inset` from an edge or a corner of the window.
pub(crate) fn corner(name: &str, align: Align2, inset: Vec2) -> Area {
    Area::new(Id::new(name)).anchor(align, -align.to_sign() * inset).fade_in(false)
}

/// A bottom corner. In a narrow window that is above the command bar instead of beside it.
pub(crate) fn beside_command_bar(context: &Context, name: &str, align: Align2, lift: f32) -> Area {
    corner(name, align, vec2(EDGE, side_floor(context) + lift))
}

/// How far above the window's bottom edge the panels at the sides end.
pub(crate) fn side_floor(context: &Context) -> f32 {
    EDGE + if context.content_rect().width() < 1260.0 { BAR_HEIGHT + EDGE } else { 0.0 }
}

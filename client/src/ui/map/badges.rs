//! Each owned planet's emblem. They are painted last, so that no fleet ever hides one.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Rect, Vec2};
use myriad_protocol::TeamId;

use super::marks::PlanetMark;
use crate::state::ShownWar;
use crate::ui::kit::{Canvas, FreeSpace, paint_emblem, pos};

/// An emblem's radius.
pub(super) const EMBLEM: f32 = 4.5;
const BADGE: f32 = 7.0;
pub(super) const BACKING: Color32 = Color32::from_rgba_premultiplied(3, 5, 10, 250);

/// What the plates leave for whatever is painted after them.
#[derive(Resource, Default)]
pub(super) struct Placed {
    pub(super) emblems: Vec<(Pos2, TeamId)>,
    pub(super) room: Option<FreeSpace>,
}

/// Where a planet wears its emblem if its plate does not: on its own edge, so that there is no
/// doubt whose it is.
pub(super) fn shoulder(mark: &PlanetMark) -> Rect {
    let centre = pos(mark.at) - Vec2::new(0.88, 0.47) * (mark.radius + 1.0);
    Rect::from_center_size(centre, Vec2::splat(BADGE * 2.0))
}

pub(super) fn paint(canvas: Res<Canvas>, war: Res<ShownWar>, mut placed: ResMut<Placed>) {
    let painter = canvas.map_painter();
    for (at, team) in placed.emblems.drain(..) {
        painter.circle_filled(at.round(), BADGE, BACKING);
        paint_emblem(&painter, at.round(), EMBLEM, &war.chart, team);
    }
}

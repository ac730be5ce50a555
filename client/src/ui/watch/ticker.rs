//! The latest events, in the column where a player has the sidebar.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use crate::camera::Rig;
use crate::state::{Selection, ShownWar};
use crate::ui::kit::{
    COLUMN, Canvas, EDGE, INSPECTOR, PAD_HEIGHT, TOP, caption, corner, panel, side_floor,
};
use crate::ui::open::Panels;
use crate::ui::parts::events;

const MOST_SHOWN: usize = 7;
/// What a line that wraps once takes.
const TALL_LINE: f32 = 36.0;

pub(super) fn show(
    canvas: Res<Canvas>,
    (war, panels, selection): (Res<ShownWar>, Res<Panels>, Res<Selection>),
    mut rig: ResMut<Rig>,
) {
    let inspector = canvas.memory(|memory| memory.area_rect(INSPECTOR));
    let inspector = inspector.filter(|_| panels.inspected(&war, &selection).is_some());
    let top = inspector.map_or(TOP, |above| above.bottom() + EDGE);
    let floor = canvas.content_rect().bottom() - side_floor(&canvas) - PAD_HEIGHT - EDGE;
    let room = ((floor - top - 34.0) / TALL_LINE) as usize;
    let latest: Vec<_> = events::latest(&war).take(room.min(MOST_SHOWN)).collect();
    if latest.is_empty() {
        return;
    }
    panel(&canvas, corner("ticker", Align2::RIGHT_TOP, vec2(EDGE, top)), |ui| {
        ui.set_width(COLUMN);
        ui.label(caption("Events"));
        ui.spacing_mut().item_spacing.y = 0.0;
        for event in latest {
            if let Some(planet) = events::line(ui, &war, event, 12.5) {
                rig.look_at(war.place(planet), events::VISIT_DISTANCE);
            }
        }
    });
}

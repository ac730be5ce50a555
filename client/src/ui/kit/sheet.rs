//! The large panel in the middle of the window.

use bevy_egui::egui::{Align2, Context, Ui, vec2};

use super::{BAR_HEIGHT, EDGE, corner, theme};

/// With its margins, it fits between the side panels of a window of 1280 points.
const WIDTH: f32 = 716.0;
const MARGIN: i8 = 16;
/// What it leaves to the top bar.
const HEADROOM: f32 = 48.0;
/// A sheet in the middle, clear of the bars. `contents` is told the height that it may fill.
pub(crate) fn sheet(context: &Context, name: &str, contents: impl FnOnce(&mut Ui, f32)) {
    let (window, margins) = (context.content_rect(), f32::from(MARGIN) * 2.0 + 2.0);
    let height = window.height() - HEADROOM - BAR_HEIGHT - 2.0 * EDGE - margins;
    let area = corner(name, Align2::CENTER_TOP, vec2(0.0, HEADROOM));
    context.move_to_top(area.layer());
    area.show(context, |ui| {
        theme::solid(MARGIN).show(ui, |ui| {
            ui.set_width((window.width() * 0.52).max(WIDTH).min(window.width() - margins - EDGE));
            ui.set_max_height(height);
            contents(ui, height.min(720.0));
        });
    });
}

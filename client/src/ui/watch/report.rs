//! The window in the middle, with a page each for the scores, the graphs and the events.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Context, Margin, Ui, vec2};

use super::{Panels, ReportTab};
use crate::camera::Rig;
use crate::link::MatchSource;
use crate::state::ShownWar;
use crate::ui::Canvas;
use crate::ui::kit::{BAR_HEIGHT, Buttons, EDGE, corner, from_the_right, theme};
use crate::ui::parts::{events, graphs, scores};

/// With its margins, it fits between the side panels of a window of 1280 points.
const WIDTH: f32 = 716.0;
const MARGIN: i8 = 16;
/// What it leaves to the top bar.
const HEADROOM: f32 = 48.0;

/// A sheet in the middle, clear of the bars. `contents` is told the height that it may fill.
pub(in crate::ui) fn sheet(context: &Context, name: &str, contents: impl FnOnce(&mut Ui, f32)) {
    let (window, margins) = (context.content_rect(), f32::from(MARGIN) * 2.0 + 2.0);
    let height = window.height() - HEADROOM - BAR_HEIGHT - 2.0 * EDGE - margins;
    let area = corner(name, Align2::CENTER_TOP, vec2(0.0, HEADROOM));
    context.move_to_top(area.layer());
    area.show(context, |ui| {
        let frame =
            theme::glass().fill(ui.visuals().window_fill).inner_margin(Margin::same(MARGIN));
        frame.show(ui, |ui| {
            ui.set_width((window.width() * 0.52).max(WIDTH).min(window.width() - margins - EDGE));
            ui.set_max_height(height);
            contents(ui, height.min(720.0));
        });
    });
}

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    source: MatchSource,
    mut panels: ResMut<Panels>,
    mut rig: ResMut<Rig>,
    mut buttons: Buttons,
) {
    let Some(open) = panels.report else { return };
    sheet(&canvas, "report", |ui, height| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (page, label, action) in ReportTab::ALL {
                buttons.show(ui, label, action, page == open);
            }
            from_the_right(ui, |ui| {
                if ui.button("Close").clicked() {
                    panels.report = None;
                }
            });
        });
        ui.add_space(4.0);
        let height = height - 36.0;
        match open {
            ReportTab::Scores => scores::table(ui, &war, &source, height),
            ReportTab::Graphs => graphs::page(ui, &war, height),
            ReportTab::Events => {
                if let Some(planet) = events::page(ui, &war, height) {
                    rig.look_at(war.place(planet), events::VISIT_DISTANCE);
                    panels.report = None;
                }
            }
        }
    });
}

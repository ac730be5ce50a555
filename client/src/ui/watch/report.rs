//! The window in the middle, with a page each for the scores, the graphs and the events.

use bevy::prelude::*;

use crate::camera::Rig;
use crate::link::MatchSource;
use crate::state::ShownWar;
use crate::ui::kit::{Buttons, Canvas, from_the_right, sheet};
use crate::ui::open::{Panels, ReportTab};
use crate::ui::parts::{events, graphs, scores};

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

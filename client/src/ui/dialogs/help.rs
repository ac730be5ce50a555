//! The help dialog.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, RichText, Ui, vec2};
use myriad_view::notices::help::{AIM, ONSLAUGHT_AIM, PLATES};

use crate::settings::{ACTIONS, Settings};
use crate::state::ShownWar;
use crate::ui::kit::{Canvas, caption, dialog, in_columns, label, primary, scrolling, theme};
use crate::ui::open::Dialog;

const MOUSE: [(&str, &str); 8] = [
    ("Drag planet to planet", "Send a share of its fighters"),
    ("Right-click a planet", "Send the selection there"),
    (
        if cfg!(target_os = "macos") { "With Shift, with Cmd" } else { "With Shift, with Ctrl" },
        "Queue it; arrive together",
    ),
    ("Click, Shift+click", "Select a planet or a fleet"),
    ("Drag over space", "Select with a box"),
    ("Double-click", "Go close to a planet"),
    ("Wheel", "Zoom to the pointer"),
    ("Right drag, middle drag", "Orbit; pan"),
];

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Option<Res<ShownWar>>,
    settings: Res<Settings>,
    mut open: ResMut<Dialog>,
) {
    let pair = |ui: &mut Ui, input: &str, effect: &str| {
        label(ui, input, 13.0, theme::ACCENT);
        ui.label(RichText::new(effect).size(13.0));
        ui.label("");
    };
    let is_onslaught = war.is_some_and(|war| war.state.survival.is_some());
    let mut done = false;
    let outside = dialog(&canvas, "How to play", 680.0, |ui| {
        let height = canvas.content_rect().height() - 190.0;
        scrolling(height).min_scrolled_height(height.min(450.0)).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.label(if is_onslaught { ONSLAUGHT_AIM } else { AIM });
            ui.label(PLATES);
            ui.add_space(6.0);
            ui.label(caption("Mouse"));
            Grid::new("mouse").spacing(vec2(14.0, 3.0)).min_col_width(8.0).show(ui, |ui| {
                for line in in_columns(&MOUSE, 2) {
                    line.for_each(|(input, effect)| pair(ui, input, effect));
                    ui.end_row();
                }
            });
            ui.add_space(6.0);
            ui.label(caption("Keys"));
            Grid::new("keys").spacing(vec2(14.0, 3.0)).min_col_width(30.0).show(ui, |ui| {
                for line in in_columns(&ACTIONS, 3) {
                    line.for_each(|&(action, name, _)| {
                        pair(ui, &settings.keys.label(action), name)
                    });
                    ui.end_row();
                }
            });
        });
        ui.add_space(8.0);
        done = ui.add(primary("Close")).clicked();
    });
    if done || outside {
        *open = Dialog::None;
    }
}

//! A button for every way of moving the camera.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText, vec2};

use crate::{
    controls::{ACTIONS, Action},
    ui::{
        Canvas,
        widgets::{Buttons, COLUMN, beside_command_bar, centred, panel},
    },
};

const NUDGES: [(&str, Action); 8] = [
    ("⏴", Action::PanLeft),
    ("⏶", Action::PanUp),
    ("⏷", Action::PanDown),
    ("⏵", Action::PanRight),
    ("⟲", Action::OrbitLeft),
    ("⟳", Action::OrbitRight),
    ("➖", Action::ZoomOut),
    ("➕", Action::ZoomIn),
];

pub(super) fn show(canvas: Res<Canvas>, mut buttons: Buttons) {
    panel(&canvas, beside_command_bar(&canvas, "view pad", Align2::RIGHT_BOTTOM, 0.0), |ui| {
        ui.set_width(COLUMN);
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            for (icon, action) in NUDGES {
                let button =
                    ui.add(centred(RichText::new(icon).size(12.0)).min_size(vec2(25.0, 24.0)));
                if button.is_pointer_button_down_on() || button.clicked() {
                    buttons.actions.write(action);
                }
                button.on_hover_ui(|ui| {
                    let name =
                        ACTIONS.iter().find(|entry| entry.0 == action).map_or("", |entry| entry.1);
                    ui.label(format!("{name} ({})", buttons.settings.keys.label(action)));
                });
            }
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            buttons.show(ui, "Map", Action::WholeMap, false).on_hover_text("Show the whole map");
            buttons
                .show(ui, "Battle", Action::BiggestBattle, false)
                .on_hover_text("Go to the biggest battle");
            buttons
                .show(ui, "Fleet", Action::NextFleet, false)
                .on_hover_text("Go to the next fleet");
        });
    });
}

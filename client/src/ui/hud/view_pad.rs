//! A button for every way of moving the camera.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, RichText, vec2};

use crate::camera::{ActiveMode, Mode};
use crate::settings::{ACTIONS, Action};
use crate::ui::kit::{Buttons, COLUMN, Canvas, beside_command_bar, centred, panel, theme};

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

const MODES: [(&str, Mode, &str); 4] = [
    ("Director", Mode::Director, "Let the camera find the most important fight"),
    ("Orbit", Mode::Orbit, "Circle the selected planet, or the one in view"),
    ("Follow", Mode::Follow, "Fly behind a ship there; again for another"),
    ("Fly", Mode::Free, "Fly freely"),
];

pub(super) fn show(
    canvas: Res<Canvas>,
    active: Res<ActiveMode>,
    mut buttons: Buttons,
    mut modes: MessageWriter<Mode>,
) {
    panel(&canvas, beside_command_bar(&canvas, "view pad", Align2::RIGHT_BOTTOM, 0.0), |ui| {
        ui.set_width(COLUMN);
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            for (label, mode, meaning) in MODES {
                let is_on = active.mode() == mode;
                let button = Button::new(RichText::new(label).size(13.0)).selected(is_on);
                if ui.add(button).on_hover_text(meaning).clicked() {
                    modes.write(if is_on && mode != Mode::Follow { Mode::Map } else { mode });
                }
            }
            let key = RichText::new(buttons.settings.keys.label(Action::CameraMode));
            let next = Button::new(key.size(10.0).color(theme::MUTED)).frame(false);
            if ui.add(next).on_hover_text("Next camera").clicked() {
                buttons.actions.write(Action::CameraMode);
            }
        });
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

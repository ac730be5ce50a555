//! The settings dialog.

use bevy_egui::egui::{Grid, ScrollArea, TextEdit, Ui, vec2};
use myriad_protocol::control::Name;

use super::widgets::{caption, centred, choice, in_columns};
use crate::{
    controls::{ACTIONS, Action, Bindings},
    settings::{Quality, Settings, UI_SCALES},
};

const SCALE_STEP: f32 = 0.1;

pub(super) fn name_field(ui: &mut Ui, settings: &mut Settings) {
    let fallback = settings.player_name().to_string();
    let edit =
        TextEdit::singleline(&mut settings.name).char_limit(Name::MAX_CHARS).hint_text(fallback);
    ui.add(edit.desired_width(240.0).margin(vec2(6.0, 4.0)));
}

pub(super) fn show(ui: &mut Ui, settings: &mut Settings, rebinding: &mut Option<Action>) {
    Grid::new("general").num_columns(2).spacing(vec2(24.0, 8.0)).show(ui, |ui| {
        ui.label("Name");
        name_field(ui, settings);
        ui.end_row();

        ui.label("Interface size");
        // Steps, because a slider would run away from the pointer as it rescaled itself.
        ui.horizontal(|ui| {
            let smaller = ui.button("-").clicked();
            ui.label(format!("{:.0}%", settings.ui_scale * 100.0));
            let steps = f32::from(ui.button("+").clicked()) - f32::from(smaller);
            if steps != 0.0 {
                let scale = ((settings.ui_scale / SCALE_STEP).round() + steps) * SCALE_STEP;
                settings.ui_scale = scale.clamp(*UI_SCALES.start(), *UI_SCALES.end());
            }
        });
        ui.end_row();

        ui.label("Quality");
        let qualities = [
            (Quality::Auto, "Automatic", "Low on a software renderer, and otherwise high"),
            (Quality::Low, "Low", "No glow or smoothing, and far ships are dots"),
            (Quality::High, "High", "Glow, smooth edges and more ships in detail"),
        ];
        settings.quality =
            choice(ui, Some(settings.quality), &qualities).unwrap_or(settings.quality);
        ui.end_row();

        ui.label("");
        ui.horizontal(|ui| {
            ui.checkbox(&mut settings.fullscreen, "Full screen");
            ui.checkbox(&mut settings.hints, "Hints");
        });
        ui.end_row();
    });

    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label(caption("Keys: click one, then press its new key"));
        if settings.keys != Bindings::default() && ui.small_button("Reset").clicked() {
            settings.keys = Bindings::default();
        }
    });
    let height = (ui.ctx().content_rect().height() - 380.0).max(60.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(290.0)).show(
        ui,
        |ui| {
            Grid::new("keys").num_columns(6).spacing(vec2(10.0, 3.0)).min_col_width(66.0).show(
                ui,
                |ui| {
                    for line in in_columns(&ACTIONS, 3) {
                        for &(action, name, _) in line {
                            let waiting = *rebinding == Some(action);
                            let label = if waiting {
                                "…".to_owned()
                            } else {
                                settings.keys.label(action)
                            };
                            let key = ui.add(
                                centred(label.into()).selected(waiting).min_size(vec2(66.0, 0.0)),
                            );
                            if key.clicked() {
                                *rebinding = (!waiting).then_some(action);
                                key.surrender_focus();
                            }
                            ui.label(name);
                        }
                        ui.end_row();
                    }
                },
            );
        },
    );
}

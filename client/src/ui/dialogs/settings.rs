//! The settings dialog.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, RichText, Slider, Ui, vec2};
use myriad_protocol::control::Request;

use crate::keyboard::Keyboard;
use crate::link::SendRequest;
use crate::settings::{ACTIONS, Action, Bindings, Colouring, Quality, Settings};
use crate::ui::kit::{Canvas, caption, centred, choose, dialog, in_columns, primary, scrolling};
use crate::ui::open::Dialog;
use crate::ui::parts::invite::hub_field;
use crate::ui::parts::people::name_field;

const SCALES: [f32; 8] = [0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0];

pub(super) fn show(
    canvas: Res<Canvas>,
    mut settings: ResMut<Settings>,
    mut keyboard: ResMut<Keyboard>,
    mut open: ResMut<Dialog>,
) {
    let mut done = false;
    let outside = dialog(&canvas, "Settings", 610.0, |ui| {
        fields(ui, &mut settings, &mut keyboard.rebinding);
        ui.add_space(8.0);
        done = ui.add(primary("Done")).clicked();
    });
    if done || outside {
        (*open, keyboard.rebinding) = (Dialog::None, None);
    }
}

/// Tells the server of a new name once the player has finished typing it.
pub(super) fn rename(
    settings: Res<Settings>,
    dialog: Res<Dialog>,
    mut known: Local<Option<String>>,
    mut requests: MessageWriter<SendRequest>,
) {
    if *dialog != Dialog::Settings
        && known.as_ref() != Some(&settings.name)
        && known.replace(settings.name.clone()).is_some()
    {
        requests.write(SendRequest(Request::Rename(settings.player_name())));
    }
}

fn fields(ui: &mut Ui, settings: &mut Settings, rebinding: &mut Option<Action>) {
    Grid::new("general").num_columns(2).spacing(vec2(24.0, 6.0)).show(ui, |ui| {
        ui.label("Name");
        name_field(ui, settings);
        ui.end_row();

        ui.label("Hub");
        ui.vertical(|ui| hub_field(ui, settings));
        ui.end_row();

        ui.label("Volume");
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 190.0;
            ui.add(Slider::new(&mut settings.volume, 0.0..=1.0).step_by(0.05).show_value(false));
            ui.label(if settings.volume > 0.0 { percent(settings.volume) } else { "Off".into() });
        });
        ui.end_row();

        ui.label("Interface size");
        ui.horizontal(|ui| scale(ui, settings));
        ui.end_row();

        ui.label("Colours");
        let colourings = [
            (Colouring::Teams, "By team", "Each team has its own"),
            (Colouring::Sides, "Me, allies, enemies", "While you play: blue, yellow and red"),
        ];
        choose(ui, &mut settings.colouring, &colourings);
        ui.end_row();

        ui.label("Quality");
        let qualities = [
            (
                Quality::Auto,
                "Automatic",
                "High on a graphics card, medium on built-in graphics, and low without either",
            ),
            (Quality::Low, "Low", "No glow or smoothing, and far ships are dots"),
            (Quality::Medium, "Medium", "Glow, firelight and longer wakes"),
            (Quality::High, "High", "Also smooth edges, a finer sky and more ships in detail"),
        ];
        choose(ui, &mut settings.quality, &qualities);
        ui.end_row();

        ui.label("");
        ui.horizontal(|ui| {
            ui.checkbox(&mut settings.fullscreen, "Full screen");
            ui.checkbox(&mut settings.hints, "Hints");
            ui.checkbox(&mut settings.reduced_flashes, "Reduced flashes")
                .on_hover_text("Explosions and beams glow gently, and nothing flickers");
        });
        ui.end_row();
    });

    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label(caption("Keys: click one, then press its new key"));
        if settings.keys != Bindings::default() && ui.small_button("Reset").clicked() {
            settings.keys.reset();
        }
    });
    let height = (ui.ctx().content_rect().height() - 452.0).max(60.0);
    scrolling(height).min_scrolled_height(height.min(290.0)).show(ui, |ui| {
        let grid = Grid::new("keys").num_columns(6).spacing(vec2(10.0, 3.0)).min_col_width(66.0);
        grid.show(ui, |ui| keys(ui, &settings.keys, rebinding));
    });
}

fn keys(ui: &mut Ui, bindings: &Bindings, rebinding: &mut Option<Action>) {
    for line in in_columns(&ACTIONS, 3) {
        for &(action, name, _) in line {
            let waiting = *rebinding == Some(action);
            let label = if waiting { "…".to_owned() } else { bindings.label(action) };
            let key = ui.add(centred(label.into()).selected(waiting).min_size(vec2(66.0, 0.0)));
            if key.clicked() {
                *rebinding = (!waiting).then_some(action);
                key.surrender_focus();
            }
            ui.label(name);
        }
        ui.end_row();
    }
}

/// In steps, because a slider would run away from the pointer as it rescaled itself.
fn scale(ui: &mut Ui, settings: &mut Settings) {
    let chosen = settings.ui_scale;
    let mut step = |ui: &mut Ui, label: &str, to: Option<f32>| {
        if ui.add_enabled(to.is_some(), centred(label.into()).min_size(vec2(28.0, 0.0))).clicked() {
            settings.ui_scale = to.unwrap_or(chosen);
        }
    };
    step(ui, "-", SCALES.into_iter().rfind(|&scale| scale < chosen));
    ui.label(percent(chosen));
    step(ui, "+", SCALES.into_iter().find(|&scale| scale > chosen));
    let granted = ui.ctx().zoom_factor();
    if granted < chosen - 0.005 {
        ui.label(RichText::new(format!("This window has room for {}", percent(granted))).weak());
    }
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

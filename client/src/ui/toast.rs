//! The line that confirms an order, or says why it was refused.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, RichText};

use super::kit::{BAR_HEIGHT, Canvas, EDGE, UiLayer, corner, theme};
use crate::state::Feedback;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(UiLayer::Dialogs));
}

fn show(
    canvas: Res<Canvas>,
    time: Res<Time<Real>>,
    mut feedback: MessageReader<Feedback>,
    mut latest: Local<Option<(Feedback, f64)>>,
) {
    let now = time.elapsed_secs_f64();
    if let Some(line) = feedback.read().last() {
        *latest = Some((line.clone(), now));
    }
    let (text, colour) = match &*latest {
        Some((Feedback::Done(text), since)) if now - since < 2.5 => (text, theme::GOOD),
        Some((Feedback::Noted(text), since)) if now - since < 5.0 => (text, theme::ACCENT),
        Some((Feedback::Refused(text), since)) if now - since < 5.0 => (text, theme::BAD),
        _ => return,
    };
    let area = corner("toast", Align2::CENTER_BOTTOM, egui::vec2(0.0, EDGE + BAR_HEIGHT + 3.0));
    area.order(egui::Order::Tooltip).interactable(false).show(&canvas, |ui| {
        theme::outlined(colour, [10.0, 3.0]).show(ui, |ui| {
            ui.set_max_width(560.0);
            ui.add(egui::Label::new(RichText::new(text).color(colour)).wrap());
        });
    });
}

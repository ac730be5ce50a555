//! The line under the banners that has a newcomer's next hint.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Label, RichText, vec2};
use myriad_view::notices::hints::{HintKeys, Tutorial, wording};

use crate::orders::SendOrder;
use crate::settings::{Action, Settings};
use crate::state::ShownWar;
use crate::ui::kit::{Canvas, Ceiling, corner, theme};

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    ceiling: Res<Ceiling>,
    mut settings: ResMut<Settings>,
    mut orders: MessageReader<SendOrder>,
    mut tutorial: Local<Tutorial>,
) {
    if !settings.hints {
        return *tutorial = default();
    }
    tutorial.follow(&war, orders.read().map(|SendOrder(order)| order));
    // Only then, since any write wakes every system that follows the settings.
    if tutorial.is_over() {
        settings.hints = false;
    }
    let Some(lesson) = tutorial.lesson() else { return };
    let [role, rally, select_all] =
        [Action::Role, Action::Rally, Action::SelectAll].map(|it| settings.keys.label(it));
    let text = wording(lesson, &war, &HintKeys { role, rally, select_all });
    corner("hint", Align2::CENTER_TOP, vec2(0.0, ceiling.0)).show(&canvas, |ui| {
        theme::outlined(theme::ACCENT, [10.0, 1.0]).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.add(Label::new(RichText::new(text).color(theme::ACCENT)).extend());
                if ui.small_button("OK").clicked() {
                    tutorial.skip(lesson);
                }
                if ui.small_button("No hints").clicked() {
                    settings.hints = false;
                }
            });
        });
    });
}

//! The line under the banners that has a newcomer's next hint.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Label, RichText, vec2};
use myriad_view::notices::hints::{HintKeys, Tutorial, wording};

use crate::link::Link;
use crate::orders::SendOrder;
use crate::settings::{Action, Settings};
use crate::state::ShownWar;
use crate::ui::kit::{Canvas, Ceiling, corner, theme};

pub(super) fn show(
    canvas: Res<Canvas>,
    (war, link): (Res<ShownWar>, Res<Link>),
    ceiling: Res<Ceiling>,
    mut settings: ResMut<Settings>,
    (mut orders, mut cursor): (ResMut<Messages<SendOrder>>, Local<MessageCursor<SendOrder>>),
    mut tutorial: Local<Tutorial>,
) {
    let given = cursor.read(&orders).map(|SendOrder(order)| order);
    if settings.hints {
        tutorial.follow(&war, given);
    }
    let is_alone = link.rights().pauses_freely;
    orders.write_batch(tutorial.steer_autopilot(&war, settings.hints && is_alone).map(SendOrder));
    if !settings.hints {
        return *tutorial = default();
    }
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

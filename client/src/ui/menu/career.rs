//! The player's name, the course, and what is remembered of a match that is won.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Key, TextEdit, vec2};
use myriad_protocol::LESSONS;
use myriad_protocol::control::Name;
use myriad_view::words::title;

use crate::link::{Daily, LaunchPlan};
use crate::settings::{Settings, SoloMatch};
use crate::state::ShownWar;
use crate::ui::kit::{Canvas, EDGE, corner, dialog, label, panel, primary, secondary, theme};
use crate::ui::open::Dialog;

/// Until it is answered. It blocks nothing, so that Play stays one click away.
pub(super) fn ask_name(
    canvas: Res<Canvas>,
    mut settings: ResMut<Settings>,
    mut typed: Local<Option<String>>,
) {
    if !settings.name.is_empty() {
        return;
    }
    let typed = typed.get_or_insert_with(|| settings.player_name().to_string());
    panel(&canvas, corner("name", Align2::CENTER_TOP, vec2(0.0, EDGE)), |ui| {
        ui.horizontal(|ui| {
            ui.label("What should others call you?");
            let field =
                TextEdit::singleline(typed).char_limit(Name::MAX_CHARS).desired_width(150.0);
            let is_entered =
                ui.add(field).lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
            if let Ok(name) = Name::new(typed)
                && (ui.button("OK").clicked() || is_entered)
            {
                settings.name = name.to_string();
            }
        });
    });
}

pub(super) fn list_lessons(
    canvas: Res<Canvas>,
    settings: Res<Settings>,
    mut open: ResMut<Dialog>,
    mut plans: MessageWriter<LaunchPlan>,
) {
    let is_passed = |name: &str| settings.career.lessons.iter().any(|it| it == name);
    let next = LESSONS.iter().position(|(name, _)| !is_passed(name));
    let closes = dialog(&canvas, "The course", 520.0, |ui| {
        for (number, (name, teaches)) in LESSONS.into_iter().enumerate() {
            ui.horizontal(|ui| {
                let button = if Some(number) == next { primary } else { secondary };
                if ui.add(button(&title(name)).min_size(vec2(110.0, 30.0))).clicked() {
                    plans.write(LaunchPlan::Solo(SoloMatch::of(name)));
                    *open = Dialog::None;
                }
                ui.label(teaches);
                if is_passed(name) {
                    label(ui, "Passed", 12.0, theme::GOOD);
                }
            });
        }
        ui.add_space(8.0);
        if ui.add(secondary("Close")).clicked() {
            *open = Dialog::None;
        }
    });
    if closes {
        *open = Dialog::None;
    }
}

pub(super) fn remember(
    war: Res<ShownWar>,
    daily: Option<Res<Daily>>,
    mut settings: ResMut<Settings>,
) {
    if war.is_over() {
        let career = settings.career.after(&war, daily.and_then(|daily| daily.0));
        if career != settings.career {
            settings.career = career;
        }
    }
}

//! The Join dialog.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use bevy_egui::egui::{Key, TextEdit, vec2};
use myriad_protocol::control::Invite;
use myriad_view::words::title;

use super::hub_rooms::HubRooms;
use super::nearby::Nearby;
use crate::link::{LaunchContext, LaunchPlan};
use crate::settings::Settings;
use crate::ui::kit::{Canvas, caption, dialog, label, primary, secondary, theme};
use crate::ui::open::Dialog;
use crate::ui::parts::people::name_field;

pub(super) fn show(
    (canvas, context): (Res<Canvas>, Res<LaunchContext>),
    mut settings: ResMut<Settings>,
    mut open: ResMut<Dialog>,
    mut plans: MessageWriter<LaunchPlan>,
    mut clipboard: ResMut<EguiClipboard>,
    (mut nearby, mut at_hub): (ResMut<Nearby>, ResMut<HubRooms>),
    mut typed: Local<String>,
) {
    let mut close = canvas.input(|input| input.key_pressed(Key::Escape));
    close |= dialog(&canvas, "Join", 520.0, |ui| {
        ui.horizontal(|ui| {
            ui.label(caption("Link or invite"));
            if ui.small_button("Paste").clicked() {
                *typed = clipboard.get_text().unwrap_or_default().trim().to_owned();
            }
        });
        let edit = TextEdit::singleline(&mut *typed)
            .hint_text("https://… or myriad://…")
            .desired_width(f32::INFINITY);
        let field = ui.add(edit.margin(vec2(6.0, 6.0)));
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let invite = typed.trim().parse::<Invite>();
        let problem = invite.as_ref().err().filter(|_| !typed.trim().is_empty());
        let problem = problem.map(|problem| title(&problem.to_string()));
        label(ui, problem.unwrap_or_default(), 13.0, theme::BAD);
        let room = at_hub.show(ui, &mut settings, context.hub(), invite.as_ref().ok());
        ui.add_space(6.0);
        if let Some(chosen) = nearby.show(ui, invite.as_ref().ok()).or(room) {
            *typed = chosen.to_string();
        }
        ui.label(caption("Your name"));
        name_field(ui, &mut settings);
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            let join = ui.add_enabled(invite.is_ok(), primary("Join")).clicked() || entered;
            let watch = ui.add_enabled(invite.is_ok(), secondary("Just watch")).clicked();
            if let Some(invite) = invite.ok().filter(|_| join || watch) {
                let plan = if watch { LaunchPlan::Watch } else { LaunchPlan::Join };
                plans.write(plan(invite));
                *open = Dialog::None;
            }
            if ui.add(secondary("Cancel")).clicked() {
                *open = Dialog::None;
            }
        });
    });
    if close {
        *open = Dialog::None;
    }
}

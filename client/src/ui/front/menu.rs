//! The main menu, and the dialogs between it and a match.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use bevy_egui::egui::{self, Align2, Color32, Key, Rect, RichText, Sense, TextEdit, Ui, vec2};
use myriad_protocol::control::Invite;
use myriad_server::save::UnfinishedMatch;

use super::nearby::Nearby;
use crate::{
    link::{Activity, Ending, Home, Plan, Setback},
    settings::Settings,
    ui::{
        Canvas,
        dialogs::Dialog,
        settings::name_field,
        theme,
        widgets::{caption, corner, dialog, primary, secondary, write},
    },
    words::{minutes, title},
};

/// A frame, and the matches that were there to rejoin and to continue in it.
type Remembered = Option<(u64, Option<Invite>, Option<UnfinishedMatch>)>;

pub(super) fn show(
    canvas: Res<Canvas>,
    home: Res<Home>,
    mut open: ResMut<Dialog>,
    mut plans: MessageWriter<Plan>,
    mut exit: MessageWriter<AppExit>,
    mut remembered: Local<Remembered>,
) {
    // The profile is read each time that the menu comes back, and not on every frame.
    let frame = canvas.cumulative_frame_nr();
    let (last_match, saved) = match remembered.take() {
        Some((known, invite, saved)) if frame <= known + 1 => (invite, saved),
        _ => (home.profile.last_match(), home.saved_game()),
    };
    *remembered = Some((frame, last_match.clone(), saved.clone()));

    let inset = canvas.content_rect().width() * 0.07;
    corner("menu", Align2::LEFT_CENTER, vec2(inset, 0.0)).show(&canvas, |ui| {
        ui.set_width(400.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(
            RichText::new("MYRIAD").size(66.0).extra_letter_spacing(17.0).color(Color32::WHITE),
        );
        ui.label(
            caption("A war of many thousand ships")
                .size(12.0)
                .extra_letter_spacing(4.2)
                .color(theme::ACCENT),
        );
        ui.add_space(34.0);
        let mut plan = None;
        if let Some(invite) = &last_match
            && entry(ui, "Rejoin", &format!("Your seat at {}", invite.address()), true)
        {
            plan = Some(Plan::Join(invite.clone()));
        }
        if let Some(UnfinishedMatch { preset, tick, .. }) = &saved {
            let meaning = format!("Your {preset} match, from {}", minutes(tick.seconds() as u32));
            if entry(ui, "Continue", &meaning, last_match.is_none()) {
                plan = Some(Plan::Continue);
            }
        }
        let play = if saved.is_some() {
            "A new match, in place of that one"
        } else {
            "Against Easy AIs, right now"
        };
        if entry(ui, "Play", play, last_match.is_none() && saved.is_none()) {
            plan = Some(Plan::Play);
        }
        let survive = if saved.is_some() {
            "Endless waves, in place of that match"
        } else {
            "With AI allies, against endless waves"
        };
        if entry(ui, "Survive", survive, false) {
            plan = Some(Plan::Survive);
        }
        if entry(ui, "Join", "With an invite from a friend", false) {
            *open = Dialog::Join;
        }
        if entry(ui, "Host", "Choose the map and invite friends", false) {
            plan = Some(Plan::Host);
        }
        if entry(ui, "Watch", "A war between AIs", false) {
            plan = Some(Plan::WatchLocal);
        }
        if entry(ui, "Replays", "Your matches, once more", false) {
            *open = Dialog::Replays;
        }
        if entry(ui, "Settings", "Name, sound, colours and keys", false) {
            *open = Dialog::Settings;
        }
        if entry(ui, "Quit", "", false) {
            exit.write(AppExit::Success);
        }
        plans.write_batch(plan);
        ui.add_space(8.0);
        if last_match.is_some() && ui.small_button("Forget the unfinished match").clicked() {
            *remembered = None;
            if let Err(error) = home.profile.forget_match() {
                warn!("cannot forget the last match: {error}");
            }
        }
    });
    let foot = canvas.content_rect().left_bottom() + vec2(inset, -18.0);
    write(
        &canvas.map_painter(),
        foot,
        Align2::LEFT_BOTTOM,
        env!("CARGO_PKG_VERSION"),
        11.0,
        theme::MUTED,
    );
}

fn entry(ui: &mut Ui, title: &str, meaning: &str, first: bool) -> bool {
    // With a match to rejoin and one to continue there are ten, and a low window must hold them.
    let height = ((ui.ctx().content_rect().height() - 200.0) / 10.0).min(46.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let lit = ui.ctx().animate_bool(response.id, response.hovered() || response.has_focus());
    let painter = ui.painter();
    painter.rect_filled(rect, 2, theme::RAISED.gamma_multiply(lit * 0.85));
    let bar = Rect::from_min_size(rect.left_center() - vec2(0.0, 13.0), vec2(2.0, 26.0));
    painter.rect_filled(
        bar,
        0,
        if first { theme::ACCENT } else { theme::LINE.lerp_to_gamma(theme::ACCENT, lit) },
    );
    let colour = if first { theme::ACCENT } else { Color32::WHITE };
    write(
        painter,
        rect.left_center() + vec2(16.0 + lit * 5.0, 0.0),
        Align2::LEFT_CENTER,
        title,
        22.0,
        colour,
    );
    write(
        painter,
        rect.left_center() + vec2(130.0, 2.0),
        Align2::LEFT_CENTER,
        meaning,
        13.0,
        theme::MUTED,
    );
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

pub(super) fn ask_for_invite(
    canvas: Res<Canvas>,
    mut settings: ResMut<Settings>,
    mut open: ResMut<Dialog>,
    mut plans: MessageWriter<Plan>,
    mut clipboard: ResMut<EguiClipboard>,
    mut nearby: ResMut<Nearby>,
    mut typed: Local<String>,
) {
    let mut close = canvas.input(|input| input.key_pressed(Key::Escape));
    close |= dialog(&canvas, "Join", 520.0, |ui| {
        ui.horizontal(|ui| {
            ui.label(caption("Invite"));
            if ui.small_button("Paste").clicked() {
                *typed = clipboard.get_text().unwrap_or_default().trim().to_owned();
            }
        });
        let edit =
            TextEdit::singleline(&mut *typed).hint_text("myriad://…").desired_width(f32::INFINITY);
        let field = ui.add(edit.margin(vec2(6.0, 6.0)));
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let invite = typed.trim().parse::<Invite>();
        let problem = invite.as_ref().err().filter(|_| !typed.trim().is_empty());
        ui.label(
            RichText::new(problem.map(|problem| title(&problem.to_string())).unwrap_or_default())
                .size(13.0)
                .color(theme::BAD),
        );
        if let Some(chosen) = nearby.show(ui, invite.as_ref().ok()) {
            *typed = chosen.to_string();
        }
        ui.label(caption("Your name"));
        name_field(ui, &mut settings);
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            let join = ui.add_enabled(invite.is_ok(), primary("Join")).clicked() || entered;
            let watch = ui.add_enabled(invite.is_ok(), secondary("Just watch")).clicked();
            if let Some(invite) = invite.ok().filter(|_| join || watch) {
                plans.write(if watch { Plan::Watch(invite) } else { Plan::Join(invite) });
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

pub(super) fn explain_setback(canvas: Res<Canvas>, mut setback: ResMut<Setback>) {
    let Some((heading, sentence)) = &setback.0 else { return };
    let mut read = canvas.input(|input| input.key_pressed(Key::Escape));
    let outside = dialog(&canvas, heading, 460.0, |ui| {
        ui.label(RichText::new(sentence).size(15.0));
        ui.add_space(10.0);
        read |= ui.add(primary("OK")).clicked();
    });
    if read || outside {
        setback.0 = None;
    }
}

pub(super) fn wait(canvas: Res<Canvas>, activity: Activity, mut endings: MessageWriter<Ending>) {
    let Some(reason) = activity.waiting_for() else { return };
    let inset = canvas.content_rect().width() * 0.07;
    corner("waiting", Align2::LEFT_CENTER, vec2(inset, 0.0)).show(&canvas, |ui| {
        ui.horizontal(|ui| {
            ui.add(egui::Spinner::new().size(20.0).color(theme::ACCENT));
            ui.add(egui::Label::new(RichText::new(reason).size(22.0)).extend());
        });
        ui.add_space(12.0);
        if ui.add(secondary("Cancel")).clicked() {
            endings.write(Ending::Left);
        }
    });
}

//! The link that brings friends, as a button, a sentence and a QR code.

use bevy_egui::egui::{Color32, Rect, RichText, TextEdit, Ui, Vec2, vec2};
use myriad_protocol::control::{Invite, Site};
use myriad_view::words::{Tone, title};
use qrcode::{Color, EcLevel, QrCode};

use crate::link::{Link, Reach};
use crate::settings::Settings;
use crate::ui::kit::{label, reserve, secondary, theme};
use crate::ui::open::Dialog;

/// The blank border, in modules, that a scanner needs.
const QUIET_ZONE: usize = 3;

/// The link and, for a host, the way to its QR code and the network's switches.
pub(crate) fn buttons(ui: &mut Ui, link: &Link, invite: &Invite, dialog: &mut Dialog) {
    copy(ui, invite);
    if link.access.is_some() && ui.add(secondary("Invite…")).clicked() {
        *dialog = Dialog::Network;
    }
}

/// Says "Copied" for a moment after it is pressed.
pub(crate) fn copy(ui: &mut Ui, invite: &Invite) {
    let (id, now) = (ui.id().with("copied"), ui.input(|input| input.time));
    let just_copied = ui.data(|data| data.get_temp::<f64>(id)).is_some_and(|at| now - at < 2.0);
    let name = if invite.site().is_some() { "Copy link" } else { "Copy invite" };
    let button = secondary(if just_copied { "Copied" } else { name });
    if ui.add(button).on_hover_text("Anybody who has it can join").clicked() {
        ui.ctx().copy_text(invite.to_string());
        ui.data_mut(|data| data.insert_temp(id, now));
    }
}

pub(crate) fn sentence(reach: &Reach) -> RichText {
    RichText::new(&reach.sentence).color(match reach.tone {
        Tone::Good => theme::GOOD,
        Tone::Warning => theme::ACCENT,
        _ => theme::TEXT,
    })
}

pub(crate) fn qr_code(ui: &mut Ui, link: &Invite, side: f32) {
    let Ok(code) = QrCode::with_error_correction_level(link.to_string(), EcLevel::L) else {
        return;
    };
    let (width, scale) = (code.width(), ui.pixels_per_point());
    // Whole pixels, or the modules would differ in size and have seams.
    let module = (side * scale / (width + 2 * QUIET_ZONE) as f32).floor() / scale;
    let space = reserve(ui, Vec2::splat(side));
    let corner =
        ((space.center() - Vec2::splat(module * width as f32 / 2.0)) * scale).round() / scale;
    ui.painter().rect_filled(space, 3, Color32::WHITE);
    for (index, _) in code.to_colors().into_iter().enumerate().filter(|(_, it)| *it == Color::Dark)
    {
        let at = corner + vec2((index % width) as f32, (index / width) as f32) * module;
        ui.painter().rect_filled(Rect::from_min_size(at, Vec2::splat(module)), 0, Color32::BLACK);
    }
}

/// The setting changes only when the typing is done, since each address would be contacted.
pub(crate) fn hub_field(ui: &mut Ui, settings: &mut Settings) {
    let id = ui.id().with("hub");
    let saved = || settings.hub.as_ref().map(Site::to_string).unwrap_or_default();
    let mut typed = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(saved);
    let edit = TextEdit::singleline(&mut typed).hint_text("A hub's address, then Enter");
    let field = ui.add(edit.desired_width(240.0).margin(vec2(6.0, 4.0)));
    let hub = Some(typed.trim()).filter(|it| !it.is_empty()).map(str::parse::<Site>).transpose();
    match hub {
        _ if field.has_focus() => {}
        Ok(hub) if field.lost_focus() => return settings.hub = hub,
        Ok(_) => return,
        Err(why) => _ = label(ui, title(&why), 13.0, theme::BAD),
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
}

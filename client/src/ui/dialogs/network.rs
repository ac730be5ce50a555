//! The host's link and its QR code, and the switches that decide who can reach them.

use bevy::prelude::*;
use bevy_egui::egui::{Checkbox, Color32, Label, RichText, Ui};
use myriad_lan::Forwarding;
use myriad_local::HubState;

use crate::link::{Link, NetworkAccess};
use crate::settings::Settings;
use crate::ui::kit::{Canvas, caption, dialog, label, primary, theme};
use crate::ui::open::Dialog;
use crate::ui::parts::invite;

const CODE_SIDE: f32 = 210.0;

pub(super) fn show(
    canvas: Res<Canvas>,
    mut settings: ResMut<Settings>,
    mut link: ResMut<Link>,
    mut open: ResMut<Dialog>,
) {
    let Some(access) = &mut link.access else { return };
    let (reach, mut done) = (access.reach(), false);
    let outside = dialog(&canvas, "Invite friends", 680.0, |ui| {
        ui.label(invite::sentence(&reach).size(15.0));
        ui.add_space(10.0);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CODE_SIDE);
                invite::qr_code(ui, &reach.link, CODE_SIDE);
                let text = RichText::new(reach.link.to_string()).size(12.0).color(theme::MUTED);
                ui.add(Label::new(text).selectable(true).wrap());
                invite::copy(ui, &reach.link);
            });
            ui.add_space(20.0);
            ui.vertical(|ui| {
                through_a_hub(ui, access, &mut settings);
                ui.add_space(10.0);
                through_the_router(ui, access);
                ui.add_space(10.0);
                nearby(ui, access);
                ui.add_space(10.0);
                done = ui.add(primary("Done")).clicked();
            });
        });
    });
    if done || outside {
        *open = Dialog::None;
    }
}

fn through_a_hub(ui: &mut Ui, access: &mut NetworkAccess, settings: &mut Settings) {
    ui.label(caption("Through a hub"));
    invite::hub_field(ui, settings);
    let state = access.hub_state();
    let list =
        Checkbox::new(&mut access.switches.listed_at_hub, "List this game there, for anybody");
    ui.add_enabled(state.is_some(), list);
    match state {
        None => note(ui, "A hub passes the game on, so you need no open port.", theme::MUTED),
        Some(HubState::Registering) => note(ui, "Asking the hub…", theme::MUTED),
        Some(HubState::Registered) => note(ui, "The room is open.", theme::GOOD),
        Some(HubState::Failing(why)) => note(ui, why, theme::BAD),
    }
}

fn through_the_router(ui: &mut Ui, access: &mut NetworkAccess) {
    ui.label(caption("Through your router"));
    ui.checkbox(&mut access.switches.forwarded, "Ask the router to open a port (UPnP)");
    match access.forwarding() {
        None => note(ui, "The port closes when you leave. They still need the link.", theme::MUTED),
        Some(Forwarding::Asking) => note(ui, "Asking the router…", theme::MUTED),
        Some(Forwarding::Failed(why)) => note(ui, why, theme::BAD),
        Some(Forwarding::Open(outside)) => {
            note(ui, format!("Open at {}.", outside.game), theme::GOOD)
        }
    }
}

fn nearby(ui: &mut Ui, access: &mut NetworkAccess) {
    let switches = &mut access.switches;
    ui.label(caption("On this network"));
    ui.checkbox(&mut switches.listed, "List this game on their Join screen");
    let share =
        Checkbox::new(&mut switches.shares_invite, "Let them in without asking for the invite");
    ui.add_enabled(switches.listed, share);
    match access.listing_failure() {
        Some(why) => note(ui, why, theme::BAD),
        None if access.switches.shares_invite => {
            note(ui, "Everybody on this network can read the invite, and keep it.", theme::ACCENT);
        }
        None => {
            note(ui, "The second box sends the invite to everybody on this network.", theme::MUTED)
        }
    }
}

fn note(ui: &mut Ui, text: impl ToString, colour: Color32) {
    label(ui, text.to_string(), 13.0, colour);
}

//! The host's switches for the listing on the LAN and the port on the router.

use bevy::prelude::*;
use bevy_egui::egui::{Checkbox, Color32, Ui};
use myriad_lan::Forwarding;

use crate::link::{AccessSwitches, Link, NetworkAccess};
use crate::settings::Settings;
use crate::ui::kit::{Canvas, caption, dialog, label, primary, theme};
use crate::ui::open::Dialog;
use crate::ui::parts::people;

pub(super) fn show(
    canvas: Res<Canvas>,
    settings: Res<Settings>,
    mut link: ResMut<Link>,
    mut open: ResMut<Dialog>,
) {
    let Some(access) = &mut link.access else { return };
    let (mut switches, mut done) = (access.switches(), false);
    let outside = dialog(&canvas, "Network", 480.0, |ui| {
        nearby(ui, access, &mut switches);
        ui.add_space(12.0);
        afar(ui, access, &mut switches);
        ui.add_space(12.0);
        done = ui.add(primary("Done")).clicked();
    });
    access.set(switches, settings.player_name().as_str());
    if done || outside {
        *open = Dialog::None;
    }
}

fn nearby(ui: &mut Ui, access: &NetworkAccess, switches: &mut AccessSwitches) {
    ui.label(caption("Friends on this network"));
    ui.checkbox(&mut switches.listed, "List this game on their Join screen");
    let share =
        Checkbox::new(&mut switches.shares_invite, "Let them in without asking for the invite");
    ui.add_enabled(switches.listed, share);
    match access.listing_failure() {
        Some(why) => note(ui, why, theme::BAD),
        None if switches.shares_invite => {
            note(ui, "Everybody on this network can read the invite, and keep it.", theme::ACCENT);
        }
        None => {
            note(ui, "The second box sends the invite to everybody on this network.", theme::MUTED)
        }
    }
}

fn afar(ui: &mut Ui, access: &NetworkAccess, switches: &mut AccessSwitches) {
    ui.label(caption("Friends on the internet"));
    ui.checkbox(&mut switches.forwarded, "Ask the router to open a port (UPnP)");
    match access.forwarding() {
        None => {
            note(ui, "The port closes when you leave. They still need an invite.", theme::MUTED)
        }
        Some(Forwarding::Asking) => note(ui, "Asking the router…", theme::MUTED),
        Some(Forwarding::Failed(why)) => note(ui, why, theme::BAD),
        Some(Forwarding::Open(outside)) => {
            ui.horizontal(|ui| {
                note(ui, format!("Open at {outside}. Send them this invite:"), theme::GOOD);
                people::copy_invite(ui, access.invite_via(outside));
            });
        }
    }
}

fn note(ui: &mut Ui, text: impl ToString, colour: Color32) {
    label(ui, text.to_string(), 13.0, colour);
}

//! The menu during a match, and its questions before leaving or giving up.

use bevy::prelude::*;
use bevy_egui::egui::vec2;
use myriad_protocol::Order;
use myriad_protocol::control::Request;
use myriad_view::seats::giving_up;

use crate::link::{Disconnect, LaunchPlan, Link, SendRequest};
use crate::orders::SendOrder;
use crate::state::ShownWar;
use crate::ui::kit::{Canvas, caption, dialog, primary, secondary};
use crate::ui::open::Dialog;
use crate::ui::parts::{invite, people};

pub(super) fn show(
    canvas: Res<Canvas>,
    link: Option<Res<Link>>,
    war: Option<Res<ShownWar>>,
    mut open: ResMut<Dialog>,
    mut requests: MessageWriter<SendRequest>,
) {
    let outside = dialog(&canvas, "Menu", 400.0, |ui| {
        let wide = vec2(ui.available_width(), 32.0);
        if ui.add(primary("Back to the game").min_size(wide)).clicked() {
            *open = Dialog::None;
        }
        let in_command = war.is_some_and(|war| war.command().is_some());
        let give_up =
            link.as_ref().filter(|_| in_command).map(|link| match link.rights().surrenders {
                true => ("Surrender", Dialog::Surrender),
                false => ("Hand back", Dialog::HandBack),
            });
        if link
            .as_ref()
            .is_some_and(|link| link.rights().pauses_freely && link.strategic().is_some())
            && ui.add(secondary("Take back the last minute").min_size(wide)).clicked()
        {
            requests.write(SendRequest(Request::TakeBack));
            *open = Dialog::None;
        }
        let entries = [("Settings", Dialog::Settings), ("Help", Dialog::Help)];
        for (label, next) in entries.into_iter().chain(give_up).chain([("Leave", Dialog::Leave)]) {
            if ui.add(secondary(label).min_size(wide)).clicked() {
                *open = next;
            }
        }
        if let Some(link) = link
            && let Some(way_in) = link.invite()
        {
            ui.add_space(8.0);
            ui.label(caption("People"));
            people::list(ui, &link, 150.0, &mut requests);
            ui.horizontal(|ui| invite::buttons(ui, &link, &way_in, &mut open));
        }
    });
    if outside {
        *open = Dialog::None;
    }
}

pub(super) fn confirm(
    canvas: Res<Canvas>,
    link: Option<Res<Link>>,
    war: Option<Res<ShownWar>>,
    mut open: ResMut<Dialog>,
    mut orders: MessageWriter<SendOrder>,
    mut requests: MessageWriter<SendRequest>,
    mut disconnects: MessageWriter<Disconnect>,
) {
    let in_command = war.is_some_and(|war| war.command().is_some());
    let Some(link) = link else {
        disconnects.write(Disconnect::Left);
        return;
    };
    let is_shared = link.members().filter(|member| member.team == link.team()).count() > 1;
    let (is_unfinished, has_guests) =
        (link.phase().is_some_and(|phase| phase.takes_orders()), link.members().count() > 1);
    let (title, consequence) = match (*open, &link.plan) {
        (Dialog::Surrender | Dialog::HandBack, _) => {
            giving_up(*open == Dialog::Surrender, is_shared)
        }
        (_, LaunchPlan::Host(_)) if is_unfinished && has_guests => (
            "Leave",
            "You are the host, so the match stops for everybody, and is saved. Host again, in the \
             menu, picks it up with the same invite and the same seats.",
        ),
        (_, LaunchPlan::Host(_)) if is_unfinished => {
            ("Leave", "The match is saved. Host again, in the menu, picks it up.")
        }
        (_, LaunchPlan::Host(_)) if has_guests => {
            ("Leave", "You are the host, so this stops the server for everybody.")
        }
        (_, LaunchPlan::Play(_)) if in_command => {
            ("Leave", "The match is saved. Continue, in the menu, picks it up again.")
        }
        _ if in_command && link.outage.is_none() => {
            ("Leave", "Your seat is kept. Rejoin, in the menu, gives it back.")
        }
        _ => {
            disconnects.write(Disconnect::Left);
            return;
        }
    };
    let outside = dialog(&canvas, title, 380.0, |ui| {
        ui.label(consequence);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let sure = ui.add(primary(title)).clicked();
            match *open {
                Dialog::Surrender if sure => _ = orders.write(SendOrder(Order::Surrender)),
                Dialog::HandBack if sure => _ = requests.write(SendRequest(Request::Spectate)),
                _ if sure => _ = disconnects.write(Disconnect::Left),
                _ => {}
            }
            if ui.add(secondary("Stay")).clicked() || sure {
                *open = Dialog::None;
            }
        });
    });
    if outside {
        *open = Dialog::None;
    }
}

//! The dialogs that cover the screen: the match menu, settings, help and confirmations.

mod network;
mod pause;
pub(super) mod settings;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Grid, RichText, ScrollArea, Ui, vec2};
use myriad_protocol::Order;
use myriad_protocol::control::Request;

use super::kit::{caption, dialog, in_columns, primary, secondary, theme};
use super::map::Mouse;
use super::parts::people;
use super::{Canvas, UiLayer};
use crate::command::{SendOrder, Tool};
use crate::keyboard::Keyboard;
use crate::link::{Activity, Disconnect, LaunchPlan, Link, Playback, SendRequest};
use crate::settings::{ACTIONS, Action, Settings};
use crate::state::{FrameStep, ShownWar};

#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Dialog {
    #[default]
    None,
    /// Asks for an invite.
    Join,
    /// The host's ways to let friends in.
    Network,
    Saves,
    Replays,
    Match,
    Settings,
    Help,
    Surrender,
    /// In place of `Surrender`, for somebody who has only just taken their team.
    HandBack,
    Leave,
}

pub(super) fn plugin(app: &mut App) {
    let is = |dialog| resource_equals::<Dialog>(dialog);
    let linked = resource_exists::<Link>;
    let asks = is(Dialog::Surrender).or_else(is(Dialog::HandBack)).or_else(is(Dialog::Leave));
    let engaged = |activity: Activity| !activity.is_idle();
    let dialogs = (
        match_menu.run_if(is(Dialog::Match).and_then(engaged)),
        settings.run_if(is(Dialog::Settings)),
        network::show.run_if(is(Dialog::Network).and_then(linked)),
        help.run_if(is(Dialog::Help)),
        confirm.run_if(asks.and_then(engaged)),
    );
    let left = resource_removed::<Link>.or_eager(resource_removed::<Playback>);
    let close = |mut dialog: ResMut<Dialog>| *dialog = Dialog::None;
    app.add_plugins(pause::plugin)
        .init_resource::<Dialog>()
        .add_systems(
            Update,
            (close.run_if(left), open_and_close, rename.run_if(linked)).in_set(FrameStep::Act),
        )
        .add_systems(EguiPrimaryContextPass, dialogs.chain().in_set(UiLayer::Dialogs));
}

/// Esc undoes the innermost thing first: a dialog, a drag, a tool, a panel. With none of those, it opens the menu.
fn open_and_close(
    mut actions: MessageReader<Action>,
    activity: Activity,
    mut dialog: ResMut<Dialog>,
    mut tool: ResMut<Tool>,
    mut mouse: ResMut<Mouse>,
    mut panels: ResMut<super::Panels>,
) {
    for action in actions.read() {
        match (action, *dialog) {
            (Action::Help, Dialog::Help) => *dialog = Dialog::None,
            (Action::Help, _) => *dialog = Dialog::Help,
            (Action::Menu, Dialog::None) => {
                let undone =
                    mouse.cancel() || std::mem::take(&mut *tool) != Tool::None || panels.back();
                if !undone && !activity.is_idle() {
                    *dialog = Dialog::Match;
                }
            }
            (Action::Menu, _) => *dialog = Dialog::None,
            _ => {}
        }
    }
}

/// Tells the server of a new name once the player has finished typing it.
fn rename(
    settings: Res<Settings>,
    dialog: Res<Dialog>,
    mut known: Local<Option<String>>,
    mut requests: MessageWriter<SendRequest>,
) {
    if *dialog != Dialog::Settings
        && known.as_ref() != Some(&settings.name)
        && known.replace(settings.name.clone()).is_some()
    {
        requests.write(SendRequest(Request::Rename(settings.player_name())));
    }
}

fn match_menu(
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
        let entries = [("Settings", Dialog::Settings), ("Help", Dialog::Help)];
        for (label, next) in entries.into_iter().chain(give_up).chain([("Leave", Dialog::Leave)]) {
            if ui.add(secondary(label).min_size(wide)).clicked() {
                *open = next;
            }
        }
        if let Some(link) = link
            && let Some(invite) = link.invite()
        {
            ui.add_space(8.0);
            ui.label(caption("People"));
            people::list(ui, &link, 150.0, &mut requests);
            ui.horizontal(|ui| {
                people::copy_invite(ui, invite);
                if link.access.is_some() && ui.add(secondary("Network…")).clicked() {
                    *open = Dialog::Network;
                }
            });
        }
    });
    if outside {
        *open = Dialog::None;
    }
}

fn confirm(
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
        (Dialog::Surrender, _) if is_shared => (
            "Surrender",
            "This is your vote. Once most of its players agree, your team leaves the match for good.",
        ),
        (Dialog::Surrender, _) => {
            ("Surrender", "Your team leaves the match for good. You can stay and watch.")
        }
        (Dialog::HandBack, _) => (
            "Hand back",
            "You have only just taken this team, so you cannot surrender it. It plays on without \
             you, and you watch.",
        ),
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

fn settings(
    canvas: Res<Canvas>,
    mut settings: ResMut<Settings>,
    mut keyboard: ResMut<Keyboard>,
    mut open: ResMut<Dialog>,
) {
    let mut done = false;
    let outside = dialog(&canvas, "Settings", 610.0, |ui| {
        settings::show(ui, &mut settings, &mut keyboard.rebinding);
        ui.add_space(8.0);
        done = ui.add(primary("Done")).clicked();
    });
    if done || outside {
        (*open, keyboard.rebinding) = (Dialog::None, None);
    }
}

const MOUSE: [(&str, &str); 8] = [
    ("Drag planet to planet", "Send a share of its fighters"),
    ("Right-click a planet", "Send the selection there"),
    ("With Shift, with Ctrl", "Queue it; arrive together"),
    ("Click, Shift+click", "Select a planet or a fleet"),
    ("Drag over space", "Select with a box"),
    ("Double-click", "Go close to a planet"),
    ("Wheel", "Zoom to the pointer"),
    ("Right drag, middle drag", "Orbit; pan"),
];

const AIM: &str = "Hold the most planets. Your autopilot builds, expands and defends; you pick the wars. \
    Workers follow a fleet and capture its target, which must have a lane to a planet of yours.";

const ONSLAUGHT_AIM: &str = "Keep a home for as long as you can. Your autopilot builds, expands and defends; \
    you mass fleets where the next wave is announced.";

const PLATES: &str = "A plate shows friendly v hostile fighters, each + those on their way. Closer in, its dots \
    are moons (amber factory, red turret, green lab) and its bars are stocks.";

fn help(
    canvas: Res<Canvas>,
    war: Option<Res<ShownWar>>,
    settings: Res<Settings>,
    mut open: ResMut<Dialog>,
) {
    let pair = |ui: &mut Ui, input: &str, effect: &str| {
        ui.label(RichText::new(input).size(13.0).color(theme::ACCENT));
        ui.label(RichText::new(effect).size(13.0));
        ui.label("");
    };
    let is_onslaught = war.is_some_and(|war| war.state.survival.is_some());
    let mut done = false;
    let outside = dialog(&canvas, "How to play", 680.0, |ui| {
        let height = canvas.content_rect().height() - 190.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(450.0)).show(
            ui,
            |ui| {
                ui.spacing_mut().interact_size.y = 16.0;
                ui.label(if is_onslaught { ONSLAUGHT_AIM } else { AIM });
                ui.label(PLATES);
                ui.add_space(6.0);
                ui.label(caption("Mouse"));
                Grid::new("mouse").spacing(vec2(14.0, 3.0)).min_col_width(8.0).show(ui, |ui| {
                    for line in in_columns(&MOUSE, 2) {
                        line.for_each(|(input, effect)| pair(ui, input, effect));
                        ui.end_row();
                    }
                });
                ui.add_space(6.0);
                ui.label(caption("Keys"));
                Grid::new("keys").spacing(vec2(14.0, 3.0)).min_col_width(30.0).show(ui, |ui| {
                    for line in in_columns(&ACTIONS, 3) {
                        line.for_each(|&(action, name, _)| {
                            pair(ui, &settings.keys.label(action), name)
                        });
                        ui.end_row();
                    }
                });
            },
        );
        ui.add_space(8.0);
        done = ui.add(primary("Close")).clicked();
    });
    if done || outside {
        *open = Dialog::None;
    }
}

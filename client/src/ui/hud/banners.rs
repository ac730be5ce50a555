//! What cannot wait, at the top of the map: the link, a pause, an applicant, the victory countdown.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Color32, Label, RichText, Sense, pos2, vec2};
use myriad_protocol::control::{Phase, Presence, Request};
use myriad_view::notices::banners;
use myriad_view::words::{Phrase, Tone};

use crate::keyboard::Keyboard;
use crate::link::{Disconnect, Link, SendRequest};
use crate::orders::Tool;
use crate::settings::{Action, Settings};
use crate::stage::Clock;
use crate::state::ShownWar;
use crate::ui::kit::{Canvas, Ceiling, TOP_BAR_HEIGHT, corner, theme};
use crate::ui::parts::consent::Cards;

/// A shorter gap in the snapshots is flown through without a word.
const STALL_MS: f64 = 1500.0;

const CARD_WIDTH: f32 = 440.0;

pub(super) fn show(
    canvas: Res<Canvas>,
    (war, link): (Res<ShownWar>, Option<Res<Link>>),
    (tool, clock): (Res<Tool>, Res<Clock>),
    (settings, keyboard): (Res<Settings>, Res<Keyboard>),
    mut ceiling: ResMut<Ceiling>,
    mut requests: MessageWriter<SendRequest>,
    mut disconnects: MessageWriter<Disconnect>,
) {
    ceiling.0 = TOP_BAR_HEIGHT + 4.0;
    let mut hang = |name: &str, (text, tone): Phrase, button| {
        banner(&canvas, &mut ceiling, name, (text, theme::tone(&war.chart, tone)), button)
    };
    let mut notices = Vec::new();
    if let Some(link) = &link {
        if let Some(outage) = link.outage {
            let offer = outage.is_stop.then_some("Leave");
            if hang("outage", banners::outage(outage.seconds_left(), link.team().is_some()), offer)
            {
                disconnects.write(Disconnect::Left);
            }
            return;
        }
        if link.rights().is_waiting {
            let notice = (banners::WAITS_FOR_PLAYERS.into(), Tone::Warning);
            let offer = link.rights().starts_anew.then_some("Shelve it and start a new one");
            if hang("waiting match", notice, offer) {
                requests.write(SendRequest(Request::Rematch));
            }
        }
        let resumes = war.command().filter(|_| !keyboard.in_dialog);
        notices = link_notices(link, &clock, resumes.map(|_| settings.keys.label(Action::Pause)));
    }
    if war.command().is_some_and(|team| war.state.teams[team.index()].unattended)
        && link.as_ref().and_then(|link| link.me()).is_some_and(|me| me.presence == Presence::Idle)
    {
        notices.push((format!("{} Click to take over.", banners::IDLE), Tone::Normal));
    }
    notices.extend(banners::of_war(&war));
    if *tool == Tool::Ping {
        notices.push(("Click the map to ping it for your allies.".into(), Tone::Warning));
    }
    for (index, notice) in notices.into_iter().enumerate() {
        hang(&format!("banner {index}"), notice, None);
    }
}

pub(super) fn ask_for_consent(
    canvas: Res<Canvas>,
    link: Res<Link>,
    mut cards: Cards,
    mut ceiling: ResMut<Ceiling>,
    mut requests: MessageWriter<SendRequest>,
) {
    let top = pos2(canvas.content_rect().center().x, ceiling.0);
    ceiling.0 += cards.show(&canvas, &link, (top, CARD_WIDTH), &mut requests);
}

/// Adds a banner below the others. True if its button was clicked.
fn banner(
    canvas: &Canvas,
    ceiling: &mut Ceiling,
    name: &str,
    (text, colour): (String, Color32),
    button: Option<&str>,
) -> bool {
    let area = corner(name, Align2::CENTER_TOP, vec2(0.0, ceiling.0));
    let shown = area.interactable(button.is_some()).show(canvas, |ui| {
        let frame = theme::outlined(colour, [12.0, 4.0]);
        let label = Label::new(RichText::new(text).size(16.0).color(colour)).extend();
        let contents = frame.show(ui, |ui| match button {
            None => ui.add(label).clicked(),
            Some(button) => {
                let row = ui.horizontal(|ui| {
                    ui.add(label);
                    ui.add(Button::new(button).sense(Sense::CLICK)).clicked()
                });
                row.inner
            }
        });
        contents.inner
    });
    ceiling.0 += shown.response.rect.height() + 3.0;
    shown.inner
}

fn link_notices(link: &Link, clock: &Clock, pause_key: Option<String>) -> Vec<Phrase> {
    let mut notices = Vec::new();
    if clock.delay_ms() < -STALL_MS {
        notices.push((banners::WAITS_FOR_SERVER.into(), Tone::Warning));
    }

    if let Some(phase @ Phase::Paused { by, until }) = link.phase() {
        let by = link.member(by).map(|member| &member.name);
        notices.push(banners::pause(phase, by, link.seconds_until(until), pause_key));
    }
    if let Some(status) = link.status().filter(|status| status.overloaded) {
        notices.push(banners::overload(status.speed));
    }
    notices
}

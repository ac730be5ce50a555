//! The bar along the bottom for a live spectator: rewinding, casting, and following a caster.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Color32, RichText, Ui, vec2};
use myriad_protocol::Tick;
use myriad_protocol::control::Request;
use myriad_view::rewind::{Control, Timeline};

use super::caster::FollowedCaster;
use super::timeline::{Track, WIDTH, speeds, transport_button};
use crate::link::{Link, SendRequest};
use crate::settings::Action;
use crate::state::ShownWar;
use crate::ui::kit::{Buttons, Canvas, EDGE, corner, from_the_right, label, panel, theme};

/// A server makes one seek in about this long.
const SEEK_INTERVAL: Duration = Duration::from_millis(250);

/// A drag's latest place, if the server has not been told of it, and when it was last told.
#[derive(Default)]
pub(super) struct Drag(Option<Tick>, Duration);

pub(super) fn obey(
    mut actions: MessageReader<Action>,
    war: Res<ShownWar>,
    mut requests: MessageWriter<SendRequest>,
) {
    let mut timeline = Timeline::of(&war);
    for action in actions.read() {
        let Some(timeline) = &mut timeline else { continue };
        let control = match action {
            Action::SkipBack => Control::SkipBack,
            Action::SkipAhead => Control::SkipAhead,
            Action::Pause => Control::Pause,
            Action::GoLive => Control::Leave,
            // In the present, these set the server's speed.
            Action::Slower if timeline.beyond.is_some() => Control::Slower,
            Action::Faster if timeline.beyond.is_some() => Control::Faster,
            _ => continue,
        };
        for request in timeline.requests(control) {
            // Several keys within one slow frame add up.
            match request {
                Request::Rewind(Some(to)) => timeline.at = to,
                Request::RewindSpeed(speed) => timeline.speed = speed,
                _ => {}
            }
            requests.write(SendRequest(request));
        }
    }
}

pub(super) fn show(
    (canvas, war, link, time): (Res<Canvas>, Res<ShownWar>, Res<Link>, Res<Time<Real>>),
    mut buttons: Buttons,
    mut followed: ResMut<FollowedCaster>,
    mut requests: MessageWriter<SendRequest>,
    mut drag: Local<Drag>,
) {
    let Some(timeline) = Timeline::of(&war) else { return };
    let mut controls = Vec::new();
    panel(&canvas, corner("spectator bar", Align2::CENTER_BOTTOM, vec2(0.0, EDGE)), |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
        let (chart, story, playhead) = (&war.chart, &war.history, timeline.at.0.into());
        let track = Track { chart, story, battles: &[], gaps: &[], end: timeline.end, playhead };
        let (seek, is_held) = track.show(ui);
        drag.0 = seek.map(|it| it.to).or(drag.0);
        if drag.0.is_some() && (!is_held || time.elapsed() >= drag.1 + SEEK_INTERVAL) {
            controls.extend(
                std::mem::replace(&mut *drag, Drag(None, time.elapsed())).0.map(Control::Seek),
            );
        }
        ui.horizontal(|ui| {
            transport(ui, timeline, &mut buttons);
            ui.add_space(8.0);
            requests.write_batch(casters(ui, &link, &mut followed).map(SendRequest));
            if timeline.beyond.is_some() {
                from_the_right(ui, |ui| {
                    controls.extend(speeds(ui, timeline.speed, &buttons).map(Control::Speed))
                });
            }
        });
    });
    requests
        .write_batch(controls.into_iter().flat_map(|it| timeline.requests(it)).map(SendRequest));
}

fn transport(ui: &mut Ui, timeline: Timeline, buttons: &mut Buttons) {
    let play = if timeline.speed == 0.0 { ("⏵", "Play") } else { ("⏸", "Pause your picture") };
    transport_button(ui, buttons, ("⏪", "Back 10 s"), Action::SkipBack);
    transport_button(ui, buttons, play, Action::Pause);
    transport_button(ui, buttons, ("⏩", "Ahead 10 s"), Action::SkipAhead);
    ui.add_space(8.0);
    label(ui, timeline.at.clock(), 15.0, Color32::WHITE);
    match timeline.beyond {
        Some(_) => ui.label(RichText::new(format!("/ {}", timeline.end.clock())).weak()),
        None => label(ui, "LIVE", 12.0, theme::ACCENT),
    };
    if let Some(words) = timeline.way_out() {
        buttons.show(ui, words, Action::GoLive, false);
    }
}

fn casters(ui: &mut Ui, link: &Link, followed: &mut FollowedCaster) -> Option<Request> {
    let me = link.me().filter(|_| link.invite().is_some())?;
    let (own, others): (Vec<_>, Vec<_>) = link.casters().iter().partition(|it| it.id == me.id);
    if !others.is_empty() {
        ui.menu_button(if followed.id().is_some() { "Following" } else { "Follow" }, |ui| {
            for caster in others {
                let is_followed = followed.id() == Some(caster.id);
                if ui.add(Button::new(caster.name.as_str()).selected(is_followed)).clicked() {
                    *followed = FollowedCaster::new((!is_followed).then_some(caster.id));
                }
            }
        });
    }
    me.team.is_none().then_some(())?;
    let cast = ui.add(Button::new("Cast").selected(!own.is_empty()));
    cast.on_hover_text("Let others follow your camera")
        .clicked()
        .then_some(Request::Cast(own.is_empty()))
}

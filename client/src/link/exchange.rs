//! Passes a frame's worth of news from the session to the game, and of orders the other way.

use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{MouseButtonInput, MouseWheel};
use bevy::prelude::*;
use myriad_protocol::control::{Reason, Reply, Request};
use myriad_session::Event;

use super::{Application, Ask, Ending, Link, News, Outage, Unproven};
use crate::camera::Rig;
use crate::command::{Commanded, Give};
use crate::frame_stats::Stopwatch;
use crate::stage::Arrivals;
use crate::state::{Progress, Remark, War};

/// The events that came while the last frame was drawn.
#[derive(Resource, Default)]
pub(super) struct Backlog(Vec<Event>);

pub(super) fn lend_session(mut link: ResMut<Link>) {
    if let Some(session) = link.session.take() {
        link.stand_in.lend(session);
    }
}

pub(super) fn reclaim_session(
    mut link: ResMut<Link>,
    mut backlog: ResMut<Backlog>,
    stopwatch: Res<Stopwatch>,
) {
    if let Some(shift) = link.stand_in.reclaim() {
        link.session = Some(shift.session);
        backlog.0 = shift.events;
        stopwatch.charge(shift.cpu);
    }
}

pub(super) fn receive(
    mut link: ResMut<Link>,
    (mut backlog, mut arrivals): (ResMut<Backlog>, ResMut<Arrivals>),
    mut news: MessageWriter<News>,
    mut remarks: MessageWriter<Remark>,
    mut commanded: MessageWriter<Commanded>,
    mut endings: MessageWriter<Ending>,
    mut commands: Commands,
) {
    let seats = |link: &Link| link.lobby().map(|lobby| lobby.seats.clone());
    arrivals.volleys.clear();
    let mut backlog = backlog.0.drain(..);
    while let Some(event) = backlog.next().or_else(|| link.poll()) {
        link.pulse.feel(&event);
        match event {
            Event::Joined { .. } => {
                link.outage = None;
                commands.remove_resource::<Unproven>();
            }
            Event::Dropped(cause) => {
                link.outage = Some(Outage::new(&cause, link.options().patience));
                link.application = None;
            }
            Event::Closed(error) => {
                endings.write(Ending::Failed(Outage::explain(link.outage, error)));
            }
            Event::Chat(chat) => _ = news.write(News::Chat(chat)),
            Event::MapPing(ping) => _ = news.write(News::Ping(ping)),
            Event::Lobby => {
                let seats = seats(&link);
                link.application.take_if(|application| application.seats != seats);
            }
            Event::Notice(text) => {
                remarks
                    .write_batch(link.application.take().map(|_| Remark::Noted(text.to_string())));
                news.write(News::Notice(text.to_string()));
            }
            Event::Refused(wait) if wait.is(Reason::ConsentNeeded) => {
                news.write(News::Notice(wait.to_string()));
                link.application =
                    Some(Application { said: wait.to_string(), seats: seats(&link) });
            }
            Event::Reply(Reply { result: Err(vote), .. }) if vote.is(Reason::VotesNeeded) => {
                news.write(News::Notice(vote.to_string()));
                remarks.write(Remark::Noted(vote.to_string()));
            }
            Event::Refused(refusal) | Event::Reply(Reply { result: Err(refusal), .. }) => {
                remarks.write(Remark::Refused(refusal.to_string()));
            }
            Event::Reply(reply) => _ = commanded.write(Commanded(reply.fleets)),
            Event::Shots(volley) => arrivals.volleys.push(volley),
            _ => {}
        }
    }
    arrivals.take(link.drain_changes());
}

/// Keeps the `War` in step with the session. Through a reconnection it stays as it was last seen.
pub(super) fn follow_war(
    link: Res<Link>,
    war: Option<ResMut<War>>,
    mut arrivals: ResMut<Arrivals>,
    mut progress: MessageWriter<Progress>,
    mut commands: Commands,
) {
    let playing = link.lobby().filter(|lobby| lobby.phase.has_war()).map(|lobby| lobby.epoch);
    let epoch = playing.filter(|&epoch| link.replica().epoch() == Some(epoch));
    match war {
        Some(mut war) if Some(war.epoch) == epoch => {
            if war.team != link.team() {
                war.team = link.team();
                progress.write(Progress::Reseated);
            }
            let view = |war: &War| (war.state.limits(), war.state.is_withheld());
            let before = view(&war);
            if !arrivals.changes.is_empty() && war.catch_up(link.replica()) {
                if view(&war) != before {
                    progress.write(Progress::Jumped);
                }
                progress.write(Progress::Advanced);
            }
        }
        old => match epoch.and(link.chart()).and_then(|_| War::new(link.replica(), link.team())) {
            Some(war) => {
                arrivals.restate(link.replica());
                commands.insert_resource(war);
                progress.write_batch([Progress::Began, Progress::Reseated]);
            }
            None if old.is_some() => commands.remove_resource::<War>(),
            // Without a war nothing takes them, and they would pile up.
            None => arrivals.changes.clear(),
        },
    }
}

pub(super) fn send(
    mut link: ResMut<Link>,
    mut orders: MessageReader<Give>,
    mut requests: MessageReader<Ask>,
    mut remarks: MessageWriter<Remark>,
) {
    for Give(order) in orders.read() {
        if let Err(refusal) = link.order(order) {
            remarks.write(Remark::Refused(refusal.to_string()));
        }
    }
    for Ask(request) in requests.read() {
        if matches!(request, Request::Sit(_) | Request::Spectate) {
            link.application = None;
        }
        link.request(request.clone());
    }
}

pub(super) fn report_camera(mut link: ResMut<Link>, rig: Res<Rig>) {
    link.set_camera(rig.destination());
}

pub(super) fn report_input(
    mut link: ResMut<Link>,
    mut keys: MessageReader<KeyboardInput>,
    mut buttons: MessageReader<MouseButtonInput>,
    mut wheel: MessageReader<MouseWheel>,
) {
    if keys.read().count() + buttons.read().count() + wheel.read().count() > 0 {
        link.note_input();
    }
}

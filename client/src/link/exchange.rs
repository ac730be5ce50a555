//! Passes a frame's worth of news from the session to the game, and of orders the other way.

use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{MouseButtonInput, MouseWheel};
use bevy::prelude::*;
use myriad_protocol::control::{Reason, Reply, Request};
use myriad_session::Event;
use myriad_view::WarView;

use super::{
    Announcement, Disconnect, FromCommandLine, LaunchContext, Link, Outage, PendingConsent,
    SendRequest,
};
use crate::camera::Rig;
use crate::frame_stats::Stopwatch;
use crate::orders::SendOrder;
use crate::stage::Arrivals;
use crate::state::{Feedback, Selection, ShownWar, WarChange};

pub(super) fn lend_session(mut link: ResMut<Link>) {
    if let Some(session) = link.session.take() {
        link.poller.lend(session);
    }
}

pub(super) fn reclaim_session(mut link: ResMut<Link>, stopwatch: Res<Stopwatch>) {
    if let Some(loan) = link.poller.reclaim() {
        link.session = Some(loan.session);
        link.backlog = loan.events;
        stopwatch.charge(loan.cpu);
    }
}

pub(super) fn receive(
    mut link: ResMut<Link>,
    mut arrivals: ResMut<Arrivals>,
    mut news: MessageWriter<Announcement>,
    mut feedback: MessageWriter<Feedback>,
    mut selection: ResMut<Selection>,
    mut disconnects: MessageWriter<Disconnect>,
    mut commands: Commands,
) {
    let seats = |link: &Link| link.lobby().map(|lobby| lobby.seats.clone());
    arrivals.volleys.clear();
    let mut backlog = std::mem::take(&mut link.backlog).into_iter();
    while let Some(event) = backlog.next().or_else(|| link.poll()) {
        link.latency.note(&event);
        match event {
            Event::Joined { .. } => {
                link.outage = None;
                commands.remove_resource::<FromCommandLine>();
            }
            Event::Dropped(cause) => {
                link.outage = Some(Outage::new(&cause, link.options().patience));
                link.application = None;
            }
            Event::Closed(error) => {
                disconnects.write(Disconnect::Failed(Outage::explain(link.outage, error)));
            }
            Event::Chat(chat) => _ = news.write(Announcement::Chat(chat)),
            Event::MapPing(ping) => _ = news.write(Announcement::Ping(ping)),
            Event::Lobby => {
                let seats = seats(&link);
                link.application.take_if(|application| application.seats != seats);
            }
            Event::Notice(text) => {
                if link.application.take().is_some() {
                    feedback.write(Feedback::Noted(text.to_string()));
                }
                news.write(Announcement::Notice(text.to_string()));
            }
            Event::Refused(wait) if wait.is(Reason::ConsentNeeded) => {
                news.write(Announcement::Notice(wait.to_string()));
                link.application =
                    Some(PendingConsent { said: wait.to_string(), seats: seats(&link) });
            }
            Event::Reply(Reply { result: Err(vote), .. }) if vote.is(Reason::VotesNeeded) => {
                news.write(Announcement::Notice(vote.to_string()));
                feedback.write(Feedback::Noted(vote.to_string()));
            }
            Event::Refused(refusal) | Event::Reply(Reply { result: Err(refusal), .. }) => {
                feedback.write(Feedback::Refused(refusal.to_string()));
            }
            Event::Reply(reply) => selection.note_reply(&reply),
            Event::Shots(volley) => arrivals.volleys.push(volley),
            Event::ReplayKept(Ok(_)) => {
                feedback.write(Feedback::Noted(
                    "The replay is kept. Replays, in the menu, lists it.".into(),
                ));
            }
            Event::ReplayKept(Err(why)) => _ = feedback.write(Feedback::Refused(why.to_string())),
            // The panels read these from the session.
            Event::Phase(_) | Event::Member(_) | Event::Rights | Event::Synced => {}
            Event::Status | Event::Snapshot { .. } | Event::Casters | Event::ReplayPart(_) => {}
            Event::Referred(_) => {}
        }
    }
    arrivals.take(link.drain_changes());
}

/// Keeps the war in step with the session. Through a reconnection it stays as it was last seen.
pub(super) fn follow_war(
    link: Res<Link>,
    war: Option<ResMut<ShownWar>>,
    mut arrivals: ResMut<Arrivals>,
    mut war_changes: MessageWriter<WarChange>,
    mut commands: Commands,
) {
    let playing = link.lobby().filter(|lobby| lobby.phase.has_war()).map(|lobby| lobby.epoch);
    let epoch = playing.filter(|&epoch| link.replica().epoch() == Some(epoch));
    match war {
        Some(mut war) if Some(war.epoch) == epoch => {
            if war.team != link.team() {
                war.team = link.team();
                war_changes.write(WarChange::Reseated);
            }

            if !arrivals.changes.is_empty() && war.catch_up(link.replica()) {
                if !war.follows_on() {
                    war_changes.write(WarChange::Jumped);
                }
                war_changes.write(WarChange::Advanced);
            }
        }
        old => {
            match epoch.and(link.chart()).and_then(|_| WarView::new(link.replica(), link.team())) {
                Some(war) => {
                    arrivals.restate(link.replica());
                    commands.insert_resource(ShownWar::from(war));
                    war_changes.write_batch([WarChange::Began, WarChange::Reseated]);
                }
                None if old.is_some() => commands.remove_resource::<ShownWar>(),
                // Without a war nothing takes them, and they would pile up.
                None => arrivals.changes.clear(),
            }
        }
    }
}

pub(super) fn send(
    mut link: ResMut<Link>,
    mut orders: MessageReader<SendOrder>,
    mut requests: MessageReader<SendRequest>,
    mut selection: ResMut<Selection>,
    mut feedback: MessageWriter<Feedback>,
) {
    for SendOrder(order) in orders.read() {
        match link.order(order) {
            Ok(number) => selection.note_number(order, number),
            Err(refusal) => _ = feedback.write(Feedback::Refused(refusal.to_string())),
        }
    }
    for SendRequest(request) in requests.read() {
        if matches!(request, Request::Sit(_) | Request::Spectate) {
            link.application = None;
        }
        link.request(request.clone());
    }
}

pub(super) fn keep_replay(
    mut link: ResMut<Link>,
    context: Res<LaunchContext>,
    mut feedback: MessageWriter<Feedback>,
) {
    let folder = context.profile.folder().join("replays");
    if let Some(name) = link.recorded().cloned()
        && let Err(cause) = link.keep_replay(name, &folder)
    {
        feedback
            .write(Feedback::Refused(format!("Cannot write in {}: {cause}.", folder.display())));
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

//! What each of the session's events means for the page.

use myriad_protocol::control::{Channel, Chat, MapPing, Reason, Reply, Seat};
use myriad_session::Event;
use myriad_view::words::Tone;
use web_time::Instant;

use super::cue::{ChatLine, ReplayBytes, Ripple};
use super::{Application, Cue, Outage, Viewer};
use crate::failure::Failure;

impl Viewer {
    pub(super) fn note(&mut self, event: Event, now: Instant) {
        // These come many times a second, or from each of hundreds of people.
        let is_routine = matches!(event, Event::Snapshot { .. } | Event::Shots(_) | Event::Status)
            || matches!(event, Event::Member(id) if self.session.me().is_some_and(|me| me.id != id));
        self.has_changed |= !is_routine;
        match event {
            Event::Joined { .. } => self.outage = None,
            Event::Dropped(cause) => {
                let waits_until = cause.is_restart().then(|| now + self.session.options().patience);
                (self.outage, self.application) = (Some(Outage { waits_until }), None);
            }
            Event::Closed(error) => self.cue(Cue::Failed(Failure::of_session(&error))),
            Event::Chat(chat) => self.hear(chat),
            Event::MapPing(MapPing { from, at }) => {
                let name = self.session.member(from).map(|member| member.name.to_string());
                self.cue(Cue::Ripple(Ripple { place: at.into(), name }));
            }
            Event::Lobby => {
                let seats = self.seats();
                self.application.take_if(|application| application.seats != seats);
            }
            Event::Notice(text) => {
                if self.application.take().is_some() {
                    self.cue(Cue::toast(&text, Tone::Normal));
                }
                self.cue(Cue::notice(text));
            }
            Event::Refused(wait) if wait.is(Reason::ConsentNeeded) => {
                self.application =
                    Some(Application { said: wait.to_string(), seats: self.seats() });
            }
            Event::Refused(refusal) => self.cue(Cue::toast(refusal, Tone::Bad)),
            Event::Reply(reply) => self.take_reply(reply, now),
            Event::Shots(volley) if !self.scene.is_stale => self.stage.note_shots(volley),
            Event::Referred(referral) => {
                let link = referral.destination(&self.session.options().invite, true);
                link.into_iter().for_each(|link| self.cue(Cue::Referred(link.to_string())));
            }
            Event::ReplayPart(part) => self.cue(Cue::ReplayPart(ReplayBytes { part })),
            // The panels read these from the session.
            Event::Phase(_) | Event::Member(_) | Event::Rights | Event::Synced => {}
            Event::Status | Event::Snapshot { .. } | Event::Shots(_) | Event::Casters => {}
            Event::ReplayKept(_) => {}
        }
    }

    fn seats(&self) -> Vec<Seat> {
        self.session.lobby().map(|lobby| lobby.seats.clone()).unwrap_or_default()
    }

    fn hear(&mut self, chat: Chat) {
        self.cue(Cue::Chat(ChatLine {
            name: Some(chat.name.to_string()),
            team: self.session.member(chat.from).and_then(|member| member.team),
            is_to_allies: chat.channel == Channel::Allies,
            text: chat.text.to_string(),
        }));
    }

    fn take_reply(&mut self, reply: Reply, now: Instant) {
        self.meter.note_reply(reply.number, now);
        match (&reply.result, &mut self.play) {
            (Err(vote), _) if vote.is(Reason::VotesNeeded) => {
                self.cue(Cue::toast(vote, Tone::Normal));
            }
            (Err(refusal), _) => self.cue(Cue::toast(refusal, Tone::Bad)),
            (Ok(_), Some(play)) => play.selection.note_reply(&reply),
            (Ok(_), None) => {}
        }
    }
}

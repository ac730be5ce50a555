//! Carries out the page's commands.

use myriad_protocol::control::Request;
use myriad_protocol::{Camera, Order, Timing};
use myriad_view::orders::confirmation;
use myriad_view::rewind::Timeline;
use myriad_view::sound::Sound;
use myriad_view::words::Tone;
use web_time::Instant;

use super::cue::Ripple;
use super::play::Effect;
use super::{Cue, Viewer};
use crate::command::{Act, Ask, Command};

impl Viewer {
    pub(crate) fn obey(&mut self, command: Command, now: Instant) {
        self.has_changed |= !matches!(command, Command::Look(_) | Command::Stir);
        match command {
            Command::Ask(ask) => self.ask(ask),
            Command::Act(act) => self.act(act, now),
            Command::Prefer(wanted) => {
                let before = std::mem::replace(&mut self.preferences, wanted);
                if before.colours_by_side != wanted.colours_by_side {
                    self.recolour();
                }
            }
            Command::Look(look) => {
                self.look = look;
                self.session.set_camera(Camera { focus: look.focus, distance: look.distance });
            }
            Command::Stir => self.session.note_input(now),
            Command::Dialog(is_open) => self.is_in_dialog = is_open,
            Command::Report(tab) => self.report = tab,
            Command::Wind(wind) => {
                let timeline = self.play.as_ref().and_then(|play| Timeline::of(&play.war));
                let requests = timeline.map(|it| it.requests(wind.into())).unwrap_or_default();
                requests.into_iter().for_each(|request| self.session.request(request));
            }
            Command::WatchCasters(on) => self.session.watch_casters(on),
            Command::KeepReplay => {
                self.session
                    .recorded()
                    .cloned()
                    .into_iter()
                    .for_each(|it| self.session.fetch_replay(it));
            }
        }
    }

    /// A solo game stands still for as long as a dialog is open.
    pub(super) fn pause_for_dialog(&mut self) {
        let (is_free, me) = (self.pauses_freely(), self.session.me().map(|me| me.id));
        let Some((play, (phase, me))) = self.play.as_mut().zip(self.session.phase().zip(me)) else {
            return;
        };
        let request = match self.is_in_dialog {
            true => play.pauser.with_menu(phase, is_free),
            false => play.pauser.without_menu(phase, me),
        };
        request.into_iter().for_each(|request| self.session.request(request));
    }

    /// See [`Tutorial::steer_autopilot`](myriad_view::notices::hints::Tutorial::steer_autopilot).
    pub(super) fn steer_autopilot(&mut self, now: Instant) {
        let may_hold = self.preferences.shows_hints && self.pauses_freely();
        let order =
            self.play.as_mut().and_then(|it| it.tutorial.steer_autopilot(&it.war, may_hold));
        order.into_iter().for_each(|order| self.give(&order, now));
    }

    fn pauses_freely(&self) -> bool {
        let is_in_command = self.play.as_ref().is_some_and(|play| play.war.command().is_some());
        self.session.rights().pauses_freely && is_in_command && self.outage.is_none()
    }

    fn ask(&mut self, ask: Ask) {
        match ask.into_request() {
            Ok(request) => {
                if matches!(request, Request::Sit(_) | Request::Spectate) {
                    self.application = None;
                }
                self.session.request(request);
            }
            Err(why) => self.cue(Cue::toast(why, Tone::Bad)),
        }
    }

    fn act(&mut self, act: Act, now: Instant) {
        let (is_free, phase) = (self.pauses_freely(), self.session.phase());
        let play = self.play.as_mut().filter(|play| act.fits(&play.war.chart));
        let Some((play, phase)) = play.zip(phase) else { return };
        match play.act(act, now) {
            None => {}
            Some(Effect::Order(order)) => self.give(&order, now),
            Some(Effect::Refusal(why)) => self.cue(Cue::toast(why, Tone::Bad)),
            Some(Effect::Visit(place)) => self.cue(Cue::Visit(place)),
            Some(Effect::Pause) => self.session.request(play.pauser.press_key(phase, is_free)),
        }
    }

    /// Its feedback does not wait for the server.
    fn give(&mut self, order: &Order, now: Instant) {
        let Some(play) = &mut self.play else { return };
        let number = match self.session.order(order) {
            Ok(number) => number,
            Err(refusal) => return self.cue(Cue::toast(refusal, Tone::Bad)),
        };
        self.meter.note_order(number, now);
        self.speaker.play(Sound::Order);
        play.selection.note_number(order, number);
        play.tutorial.follow(&play.war, [order].into_iter());
        let toast = Cue::toast(confirmation(&play.war, order), Tone::Normal);
        // A tap with something selected aims an order, so a finger is freed for the next choice.
        let is_aimed = matches!(order, Order::Send { .. } | Order::Rally { .. });
        if is_aimed && self.preferences.uses_touch && play.selection.timing != Timing::Queued {
            play.selection.things.clear();
        }
        match *order {
            Order::Send { to, .. } | Order::Rally { to: Some(to), .. } => {
                let place = play.war.place(to);
                self.cue(Cue::Ripple(Ripple { place, name: None }));
                self.cue(toast);
            }
            Order::Recall { .. } | Order::Release { .. } | Order::Rally { .. } => self.cue(toast),
            // The others show in the panel that gave them, and a surrender may be only a vote.
            _ => {}
        }
    }
}

//! What a session's owner can ask for.

use std::time::Duration;

use myriad_protocol::control::{
    ClientDatagram, ClientMessage, ORDER_WINDOW, OrderNumber, Reason, Refusal, Request, Submission,
    Vacancy,
};
use myriad_protocol::insight::Probe;
use myriad_protocol::{Camera, Order, TeamId};
use web_time::Instant;

use super::SessionCore;
use crate::{Event, Link};

const MAX_WAITING_REQUESTS: usize = 32;
/// Far shorter than the time after which the server calls a player idle.
const INPUT_INTERVAL: Duration = Duration::from_secs(5);
/// A moving camera is sent as often as snapshots come.
const CAMERA_INTERVAL: Duration = Duration::from_millis(100);
/// A still one is repeated, since its last datagram may have been lost.
const CAMERA_REPEAT: Duration = Duration::from_secs(1);

impl SessionCore {
    /// Gives an order to our team. It is applied exactly once, even if given while reconnecting,
    /// and an [`Event::Reply`] with the returned number says how it went.
    pub fn order(&mut self, order: &Order) -> Result<OrderNumber, Refusal> {
        let spectator = || Refusal::new(Reason::Spectator, "You have no team; take a seat first.");
        self.order_for(self.team().ok_or_else(spectator)?, order)
    }

    /// Like [`Self::order`], but leaves it to the server to say whether we command `team`.
    pub fn order_for(&mut self, team: TeamId, order: &Order) -> Result<OrderNumber, Refusal> {
        let lobby = self.lobby().filter(|_| !matches!(self.link, Link::Closed(_)));
        let Some(epoch) = lobby.map(|lobby| lobby.epoch) else {
            return Err(Refusal::new(
                Reason::WrongPhase,
                "You are not in a match; join one first.",
            ));
        };
        if self.unanswered.len() >= ORDER_WINDOW {
            let message = "Too many orders are waiting for the server; let it answer first.";
            return Err(Refusal::new(Reason::TooFast, message));
        }
        self.last_order = self.last_order.next();
        let submission = Submission::new(self.last_order, epoch, team, order);
        self.send_if_joined(ClientMessage::Order(submission.clone()));
        self.unanswered.push_back(submission);
        self.echoes.begin();
        Ok(self.last_order)
    }

    /// Asks something of the lobby, now or as soon as there is a connection. Unlike an order, a
    /// request that is under way when the connection breaks is not repeated.
    pub fn request(&mut self, request: Request) {
        if let Request::Rename(name) = &request {
            self.options.name = name.clone();
        }
        match self.link {
            Link::Joined => self.send(ClientMessage::Request(request)),
            Link::Closed(_) => {}
            _ if self.waiting.len() < MAX_WAITING_REQUESTS => self.waiting.push(request),
            _ => {
                let message = "There is no connection to the server; wait until it is back.";
                self.events.push_back(Event::Refused(Refusal::new(Reason::TooFast, message)));
            }
        }
    }

    /// Asks for one [`Event::Synced`], which comes once the server has dealt with every earlier
    /// request, and its effect or refusal has arrived. It waits out a reconnection.
    pub fn sync(&mut self) {
        self.unsent_syncs += 1;
    }

    /// Says where we are looking. It is cheap enough to call every frame.
    pub fn set_camera(&mut self, camera: Camera) {
        self.camera.wanted = Some(camera);
    }

    /// Notes that the person has touched the controls, so that the autopilot does not take over.
    /// Orders, requests and camera moves count by themselves. It is cheap enough for every frame.
    pub fn note_input(&mut self, now: Instant) {
        if self.input_sent_at.is_none_or(|sent_at| now - sent_at >= INPUT_INTERVAL) {
            self.input_sent_at = Some(now);
            self.send_if_joined(ClientMessage::Input);
        }
    }

    /// Starts or stops the updates of [`Self::timings`].
    pub fn watch_timings(&mut self, on: bool) {
        if std::mem::replace(&mut self.watching_timings, on) != on {
            self.send_if_joined(ClientMessage::WatchTimings(on));
        }
    }

    /// Starts or stops the updates of the cameras in [`Self::casters`].
    pub fn watch_casters(&mut self, on: bool) {
        if std::mem::replace(&mut self.watching_casters, on) != on {
            self.send_if_joined(ClientMessage::WatchCasters(on));
        }
    }

    /// For a broadcast, whose source may then send spectators to it.
    pub fn offer_places(&mut self, vacancy: Vacancy) {
        self.send_if_joined(ClientMessage::Vacancy(vacancy));
    }

    /// Starts or stops the updates of one team's reasoning in the replica's `insight`. It is cheap
    /// enough for every frame.
    pub fn watch_reasoning(&mut self, team: Option<TeamId>) {
        if std::mem::replace(&mut self.watching_reasoning, team) != team {
            self.send_if_joined(ClientMessage::WatchReasoning(team));
        }
    }

    /// The same for a debug view.
    pub fn watch_probe(&mut self, probe: Option<Probe>) {
        if std::mem::replace(&mut self.watching_probe, probe) != probe {
            self.send_if_joined(ClientMessage::WatchProbe(probe));
        }
    }

    fn send_if_joined(&mut self, message: ClientMessage) {
        if self.link == Link::Joined {
            self.send(message);
        }
    }
}

/// Decides when the camera is worth a datagram.
#[derive(Default)]
pub(super) struct CameraFeed {
    wanted: Option<Camera>,
    sent: Option<(Camera, Instant)>,
}

impl CameraFeed {
    pub(super) fn due(&self) -> Option<Instant> {
        let (camera, at) = self.sent?;
        Some(at + if self.wanted == Some(camera) { CAMERA_REPEAT } else { CAMERA_INTERVAL })
    }

    pub(super) fn take(&mut self, now: Instant) -> Option<Vec<u8>> {
        let camera = self.wanted.filter(|_| self.due().is_none_or(|due| now >= due))?;
        self.sent = Some((camera, now));
        Some(ClientDatagram::Camera(camera).to_frame())
    }

    pub(super) fn resend(&mut self) {
        self.sent = None;
    }
}

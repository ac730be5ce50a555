//! Lets viewers in, and answers them. Nothing here can reach the source.

use std::time::{Duration, Instant};

use myriad_feed::{Budget, Feeds, Footage, Inquiry, ViewerId};
use myriad_host::{
    ConnectionId, Input, Output, RateLimit, budget_for, not_kept, too_many_casters, wrong_secret,
};
use myriad_protocol::control::{
    Caster, Channel, Chat, ClientDatagram, ClientMessage, Hello, Member, Name, OrderNumber,
    Outlook, Presence, Reason, Refusal, Reply, Request, ServerMessage, ServerTime, Welcome,
};
use myriad_protocol::{Camera, PlayerId, Tick};

use super::Broadcast;
use crate::bulletin::Bulletin;

pub(super) struct Viewer {
    pub id: PlayerId,
    pub name: Name,
    pub camera: Option<Camera>,
    pub inquiry: Inquiry,
    pub is_casting: bool,
    pub watches_casters: bool,
    budget: u32,
    min_round_trip: Duration,
    requests: RateLimit,
    talk: RateLimit,
}

impl Viewer {
    pub(super) fn start(&self, connection: ConnectionId, feeds: &mut Feeds) {
        let id = ViewerId(connection.0);
        feeds.add_viewer(id, Budget::from_rate(self.budget.into()));
        feeds.inquire(id, self.inquiry, None);
        self.camera.into_iter().for_each(|camera| feeds.set_camera(id, camera));
    }

    fn member(&self) -> ServerMessage {
        let (id, name, presence) = (self.id, self.name.clone(), Presence::Here);
        ServerMessage::Member(Member {
            id,
            name,
            team: None,
            ready: false,
            presence,
            pauses_left: 0,
        })
    }
}

impl Broadcast {
    /// Handles something that has come from a viewer, and reached the broadcast at `arrived`.
    pub fn receive(
        &mut self,
        connection: ConnectionId,
        input: Input,
        arrived: ServerTime,
        now: Instant,
    ) {
        self.set_time(now);
        let (id, feeds) = (ViewerId(connection.0), self.programme.as_mut().map(|it| &mut it.feeds));
        let Some(viewer) = self.viewers.get_mut(&connection) else {
            return self
                .greet(connection, input)
                .unwrap_or_else(|why| self.dismiss(connection, why));
        };
        match input {
            Input::Message(ClientMessage::Report(report)) => {
                feeds.into_iter().for_each(|it| it.report(id, &report, viewer.min_round_trip));
            }
            Input::Datagram(ClientDatagram::Camera(camera)) if camera.is_sound() => {
                viewer.camera = Some(camera);
                feeds.into_iter().for_each(|it| it.set_camera(id, camera));
            }
            Input::Message(ClientMessage::WatchReasoning(team)) => {
                viewer.inquiry.reasoning = team;
                feeds.into_iter().for_each(|it| it.inquire(id, viewer.inquiry, None));
            }
            Input::Message(ClientMessage::WatchCasters(on)) => {
                viewer.watches_casters = on;
                self.tell(connection, &self.casters.message());
            }
            Input::Message(message) => self.answer(connection, message, arrived),
            Input::MinRoundTrip(time) => viewer.min_round_trip = time,
            Input::Malformed(why) => self.dismiss(connection, Refusal::unreadable(why)),
            Input::Left | Input::Dropped => self.forget(connection),
            _ => {}
        }
    }

    pub(super) fn free_places(&self) -> usize {
        (self.options.max_viewers + self.referrals.broadcasts()).saturating_sub(self.viewers.len())
    }

    pub(super) fn dismiss(&mut self, connection: ConnectionId, why: Refusal) {
        self.forget(connection);
        self.output.extend(Output::last_words(connection, &ServerMessage::Goodbye(why)));
    }

    fn forget(&mut self, connection: ConnectionId) {
        self.viewers.remove(&connection);
        self.referrals.detach(connection);
        self.downloads.forget(connection);
        self.programme.iter_mut().for_each(|it| it.feeds.remove_viewer(ViewerId(connection.0)));
    }

    fn greet(&mut self, connection: ConnectionId, input: Input) -> Result<(), Refusal> {
        let full = || Refusal::new(Reason::Full, "This broadcast is full; try again later.");
        match input {
            Input::Hello(_) if self.free_places() == 0 => {
                if let Some(referral) = self.referrals.take_place() {
                    self.tell(connection, &ServerMessage::Referral(referral));
                }
                return Err(full());
            }
            Input::Hello(hello) => self.admit(connection, hello)?,
            Input::Broadcast(hello) => {
                self.referrals.require_room()?;
                self.admit(connection, hello)?;
                self.referrals.attach(connection);
            }
            Input::Knock(_) if self.free_places() == 0 && self.referrals.places() == 0 => {
                return Err(full());
            }
            Input::Knock(_) => self.output.extend(Output::last_words(connection, &self.outlook())),
            Input::Rejoin(_) => return Err(wrong_secret()),
            Input::WatchReplay(..) => return Err(not_kept()),
            // A connection that was sent away speaks for nobody.
            _ => {}
        }
        Ok(())
    }

    fn admit(&mut self, connection: ConnectionId, hello: Hello) -> Result<(), Refusal> {
        let early =
            || Refusal::new(Reason::Restarting, "This broadcast has not reached its match yet.");
        self.bulletin.lobby.as_ref().ok_or_else(early)?;
        let viewer = Viewer {
            id: PlayerId(self.first_id.0 + u64::from(connection.0 as u32)),
            name: hello.name,
            camera: None,
            inquiry: Inquiry::default(),
            is_casting: false,
            watches_casters: false,
            budget: budget_for(hello.budget, self.options.budget),
            min_round_trip: Duration::ZERO,
            requests: RateLimit::REQUESTS,
            talk: RateLimit::TALK,
        };
        let (last_order, release) = (OrderNumber::default(), myriad_protocol::release());
        let welcome = Welcome { you: viewer.id, last_order, budget: viewer.budget, release };
        let mut greeting = self.bulletin.since(&Bulletin::default());
        ([viewer.member(), self.casters.message(), ServerMessage::Welcome(welcome)].into_iter())
            .chain(self.status.clone().map(ServerMessage::Status))
            .for_each(|message| message.write(&mut greeting));
        self.output.push((connection, Output::Control(greeting.into())));
        self.programme.iter_mut().for_each(|it| viewer.start(connection, &mut it.feeds));
        self.viewers.insert(connection, viewer);
        Ok(())
    }

    fn outlook(&self) -> ServerMessage {
        ServerMessage::Outlook(Outlook {
            name: self.options.name.clone(),
            release: myriad_protocol::release(),
            phase: Name::lossy(self.bulletin.lobby.as_ref().map_or("lobby", |it| it.phase.name())),
            players: self.status.as_ref().map_or(0, |it| it.players),
            spectators: u16::try_from(self.viewers.len()).unwrap_or(u16::MAX),
            seat: false,
        })
    }

    fn answer(&mut self, connection: ConnectionId, message: ClientMessage, arrived: ServerTime) {
        match message {
            ClientMessage::Ping(ping) => {
                self.tell(connection, &ServerMessage::Pong(ping.pong(arrived, self.now)))
            }
            ClientMessage::Order(order) => {
                let reply = Reply {
                    number: order.number,
                    result: Err(only_watching()),
                    fleets: Vec::new(),
                };
                self.tell(connection, &ServerMessage::Reply(reply));
            }
            ClientMessage::Request(request) => {
                if let Err(why) = self.request(connection, request) {
                    self.tell(connection, &ServerMessage::Refused(why));
                }
            }
            ClientMessage::Vacancy(vacancy) => self.referrals.hear(connection, vacancy),
            ClientMessage::FetchReplay(name, offset) => {
                self.downloads.ask(connection, name, offset)
            }
            _ => {}
        }
    }

    fn request(&mut self, connection: ConnectionId, request: Request) -> Result<(), Refusal> {
        let (id, now) = (ViewerId(connection.0), self.now);
        let Some(viewer) = self.viewers.get_mut(&connection) else { return Ok(()) };
        viewer.requests.spend(now).then_some(()).ok_or_else(Refusal::too_many_requests)?;
        let is_talk =
            matches!(request, Request::Say(..) | Request::Rename(_) | Request::Cast(true));
        if is_talk && !(viewer.talk.spend(now) && self.talk.spend(now)) {
            return Err(Refusal::too_much_talk());
        }
        match request {
            Request::Say(_, text) => {
                // Or anybody here could pass for a player, whose chat is heard too.
                let name = Name::lossy(&format!("Viewer {}", viewer.name));
                let chat = Chat { from: viewer.id, name, channel: Channel::All, text };
                self.tell_all(&ServerMessage::Chat(chat));
            }
            Request::Rename(name) => {
                viewer.name = name;
                let member = viewer.member();
                self.tell(connection, &member);
            }
            Request::Cast(true) if self.casters.count() >= Caster::MOST => {
                return Err(too_many_casters());
            }
            Request::Cast(on) => viewer.is_casting = on,
            Request::Rewind(Some(to)) => self.rewind(id, to)?,
            Request::Rewind(None) => {
                self.programme.iter_mut().for_each(|it| it.feeds.end_rewind(id))
            }
            Request::RewindSpeed(speed) => {
                self.programme
                    .iter_mut()
                    .try_for_each(|it| it.feeds.set_rewind_speed(id, speed))?;
            }
            Request::Spectate => {}
            _ => return Err(only_watching()),
        }
        Ok(())
    }

    fn rewind(&mut self, id: ViewerId, to: Tick) -> Result<(), Refusal> {
        let projector = self.options.projector.clone();
        let recorded =
            self.programme.as_mut().and_then(|it| Some((it.recording.as_ref()?, &mut it.feeds)));
        let unrecorded =
            || Refusal::new(Reason::NoReplay, "This broadcast has not recorded the match.");
        let (recording, feeds) = recorded.ok_or_else(unrecorded)?;
        feeds.rewind(id, to, Footage { path: recording.path().into(), projector })
    }
}

fn only_watching() -> Refusal {
    let why = "This is a broadcast, where you can only watch; to play, ask the host for an invite.";
    Refusal::new(Reason::Spectator, why)
}

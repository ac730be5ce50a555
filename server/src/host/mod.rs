//! The host of a server's matches, as a state machine without sockets.
//!
//! It takes what admitted connections say, runs the lobby and the simulation by the clock that it
//! is given, and leaves what is to be sent in [`Host::take_output`].

mod admin;
mod admission;
mod announce;
mod controls;
mod inquiries;
mod orders;
mod pace;
mod people;
mod phases;
mod probation;
mod recording;
mod requests;
mod resume;
mod saving;
mod seating;
mod settings;
mod status;
mod talk;
mod vantage;
mod vitals;
mod war;

use std::time::Duration;

use bytes::Bytes;
use myriad_protocol::control::{
    ClientDatagram, ClientMessage, Hello, Lobby, Phase, Presence, Reason, Refusal, ServerMessage,
    ServerTime,
};
use myriad_protocol::{Epoch, PlayerId};
use myriad_sim::Simulation;

pub(crate) use self::admission::unreadable;
use self::people::People;
use self::resume::Resumption;
use self::saving::Autosave;
use self::settings::Settings;
use self::status::Meter;
use self::vitals::SystemCosts;
use self::war::War;
use crate::metrics::Refused;
use crate::replay::Recording;
use crate::{ServerError, ServerOptions};

/// How often timeouts are looked at.
const HOUSEKEEPING: Duration = Duration::from_millis(100);

/// Names one connection. The driver never uses the same one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// What happened on a connection.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// A connection's first message. The driver has checked its proof and its secret.
    Hello(Hello),
    /// The same, from somebody who only asks whether they would get in.
    Knock(Hello),
    Message(ClientMessage),
    Datagram(ClientDatagram),
    /// The shortest round trip that the transport has measured, whenever that changes.
    MinRoundTrip(Duration),
    /// The client sent something undecodable.
    Malformed(String),
    /// The client has left on purpose.
    Left,
    /// The connection broke, and the client may come back.
    Dropped,
}

/// What to do on a connection.
#[derive(Clone, Debug)]
pub enum Output {
    /// Append these bytes to the control stream.
    Control(Bytes),
    Snapshot {
        /// For the snapshot stream.
        stream: Bytes,
        shots: Option<Bytes>,
        /// The bytes a second that this viewer has lately been taking.
        delivered_rate: u32,
    },
    /// Deliver what is on the control stream, then hang up.
    Close,
}

/// See the [module](self).
pub struct Host {
    options: ServerOptions,
    clock: Box<dyn Fn() -> ServerTime>,
    /// The clock as it stood when the present call began.
    now: ServerTime,
    next_housekeeping: ServerTime,

    /// The epoch in which this match was set up. Unlike `epoch`, it outlasts a restart.
    match_id: Epoch,
    epoch: Epoch,
    phase: Phase,
    /// When the lobby or the end screen stops waiting.
    deadline: Option<ServerTime>,
    /// How much of the present pause has been taken off everybody's idle time.
    idle_clocks_held_to: ServerTime,
    settings: Settings,
    /// Present exactly when the phase has a war.
    war: Option<War>,
    recording: Option<Recording>,
    people: People,
    meter: Meter,
    costs: SystemCosts,
    /// The war is not ticking, because nobody is connected.
    resting: bool,
    autosave: Autosave,
    resumption: Option<Resumption>,

    /// The lobby as everybody last heard it.
    announced: Option<Lobby>,
    preview_is_news: bool,
    output: Vec<(ConnectionId, Output)>,
}

impl Host {
    /// `entropy` gives the epochs and, unless the options name one, the seed. It must differ from
    /// one start of a server to the next.
    pub fn new(
        options: ServerOptions,
        entropy: u64,
        clock: impl Fn() -> ServerTime + 'static,
    ) -> Result<Self, ServerError> {
        let mut host = Self::unsettled(options, entropy, clock)?;
        host.settle();
        Ok(host)
    }

    /// An empty lobby, in which no match has had the chance to begin.
    fn unsettled(
        options: ServerOptions,
        entropy: u64,
        clock: impl Fn() -> ServerTime + 'static,
    ) -> Result<Self, ServerError> {
        let now = clock();
        Ok(Self {
            settings: Settings::new(&options, entropy)?,
            options,
            clock: Box::new(clock),
            now,
            next_housekeeping: now,
            match_id: Epoch(entropy),
            epoch: Epoch(entropy),
            phase: Phase::Lobby,
            deadline: None,
            idle_clocks_held_to: now,
            war: None,
            recording: None,
            people: People::default(),
            meter: Meter::new(now),
            costs: SystemCosts::default(),
            resting: false,
            autosave: Autosave::default(),
            resumption: None,
            announced: None,
            preview_is_news: true,
            output: Vec::new(),
        })
    }

    /// Finds what [`Self::new`] would refuse, without building a war.
    pub fn check(options: &ServerOptions) -> Result<(), ServerError> {
        Settings::new(options, 0).map(drop)
    }

    /// Handles something that reached the server at `arrived`.
    pub fn receive(&mut self, connection: ConnectionId, input: Input, arrived: ServerTime) {
        self.on_probation(|host| host.take_input(connection, input, arrived));
    }

    fn take_input(&mut self, connection: ConnectionId, input: Input, arrived: ServerTime) {
        self.now = (self.clock)();
        match (input, self.people.on(connection)) {
            (Input::Hello(hello), None) => self.admit(connection, hello),
            (Input::Knock(hello), None) => self.answer_knock(connection, &hello),
            // A connection that was replaced or sent away speaks for nobody.
            (_, None) | (Input::Hello(_) | Input::Knock(_), _) => {}
            (Input::Message(message), Some(id)) => self.handle(id, message, arrived),
            (Input::Datagram(ClientDatagram::Camera(camera)), Some(id)) => self.look(id, camera),
            (Input::Datagram(_), _) => {}
            (Input::MinRoundTrip(time), Some(id)) => {
                self.people[id].connection.iter_mut().for_each(|link| link.min_round_trip = time);
            }
            (Input::Malformed(why), Some(id)) => {
                self.dismiss(id, unreadable(why));
                self.settle();
            }
            (Input::Left, Some(id)) => self.depart(id, true),
            (Input::Dropped, Some(id)) => self.depart(id, false),
        }
    }

    /// Does what is due, which is at most one tick, so that input is heard even under overload.
    pub fn advance(&mut self) {
        self.on_probation(Self::do_what_is_due);
    }

    fn do_what_is_due(&mut self) {
        self.now = (self.clock)();
        if self.next_tick().is_some_and(|due| self.now >= due) {
            self.tick();
            self.follow_recording();
        }
        if self.now >= self.next_housekeeping {
            self.next_housekeeping = self.now + HOUSEKEEPING;
            self.settle();
            self.report_status();
            self.options.metrics.set_vitals(&self.vitals());
        }
    }

    /// When [`Self::advance`] next has something to do.
    pub fn next_timer(&self) -> ServerTime {
        self.next_tick().map_or(self.next_housekeeping, |tick| tick.min(self.next_housekeeping))
    }

    fn next_tick(&self) -> Option<ServerTime> {
        self.war.as_ref().filter(|_| !self.resting).map(|war| war.pace.due())
    }

    pub fn take_output(&mut self) -> Vec<(ConnectionId, Output)> {
        std::mem::take(&mut self.output)
    }

    /// Says goodbye to everybody, for good.
    pub fn shut_down(&mut self) {
        self.close_recording();
        self.dismiss_all(&Refusal::new(Reason::ServerStopped, "The host has stopped the server."));
    }

    /// The match being played or looked back on.
    pub fn simulation(&self) -> Option<&Simulation> {
        self.war.as_ref().map(|war| &war.simulation)
    }

    fn handle(&mut self, id: PlayerId, message: ClientMessage, arrived: ServerTime) {
        match message {
            ClientMessage::Ping(ping) => self.answer_ping(id, ping, arrived),
            ClientMessage::Report(report) => {
                if let (Some(war), Some(link)) = (&mut self.war, &self.people[id].connection) {
                    war.report(id, &report, link.min_round_trip);
                }
            }
            ClientMessage::Order(submission) => self.submit(id, &submission),
            ClientMessage::Input => self.note_input(id),
            ClientMessage::WatchTimings(on) => self.watch_timings(id, on),
            ClientMessage::WatchReasoning(team) => self.watch_reasoning(id, team),
            ClientMessage::WatchProbe(probe) => self.watch_probe(id, probe),
            ClientMessage::Request(request) => {
                self.note_input(id);
                match self.request(id, request) {
                    Ok(()) => self.settle(),
                    Err(why) => {
                        self.options.metrics.refused(Refused::Request, &why.code);
                        self.tell(id, &ServerMessage::Refused(why));
                    }
                }
            }
            _ => {}
        }
    }

    fn look(&mut self, id: PlayerId, camera: myriad_protocol::Camera) {
        if !camera.is_sound() {
            return;
        }
        let before = self.people[id].camera.replace(camera);
        if before != Some(camera) {
            self.war.iter_mut().for_each(|war| war.set_camera(id, camera));
            self.note_input(id);
        }
    }

    /// Gives an idle player's team back before whatever they have just asked for is done.
    fn note_input(&mut self, id: PlayerId) {
        let person = &mut self.people[id];
        let was_idle = person.presence(self.now) == Presence::Idle;
        person.touch(self.now);
        if was_idle {
            self.settle();
        }
    }

    /// Draws the consequences of whatever has changed, then tells everybody.
    fn settle(&mut self) {
        self.follow_phase();
        self.follow_attendance();
        if let Some(war) = &mut self.war {
            war.set_crews(&self.people, &self.settings, self.now);
            war.set_vantages(&self.people);
        }
        self.review_inquiries();
        self.announce();
    }
}

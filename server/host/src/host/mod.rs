//! The host of a server's matches, as a state machine without sockets.
//!
//! It takes what admitted connections say, runs the lobby and the simulation by the clock that it
//! is given, and leaves what is to be sent in [`Host::take_output`].

mod admin;
mod audience;
mod people;
mod play;
mod saving;
mod tournament;
mod vitals;

use std::time::Duration;

use myriad_protocol::control::{
    ClientDatagram, ClientMessage, Lobby, ModLabel, Phase, Presence, Reason, Refusal, ReplayName,
    ServerMessage, ServerTime, Terms,
};
use myriad_protocol::{Camera, Epoch, PlayerId, Tick};
use myriad_sim::Simulation;

use crate::stage::viewer;
use crate::{ConnectionId, Input, Measurement, Output};

pub use self::audience::broadcasts::FEW_SPECTATORS;
pub use self::people::admission::wrong_secret;
use self::people::consent::Applications;
use self::saving::journaling::Journaling;
pub use self::saving::journaling::{Hold, Unsaved};
use myriad_store::replay::{PastMoment, Recording};
use myriad_store::save::access::Access;

use self::play::shortage::Rationing;
use self::play::status::TickMeter;
use self::saving::LastAutosave;
use self::saving::resume::Resumption;
use self::vitals::SystemCosts;
use crate::admin::DiskHealth;
use crate::cinema::Cinema;
use crate::roster::Roster;
use crate::stage::{Settings, Stage};
use crate::{CasterNews, Downloads, HostError, HostOptions, RateLimit, Referrals, Refused};

/// How often timeouts are looked at.
const HOUSEKEEPING: Duration = Duration::from_millis(100);

/// See the [module](self).
pub struct Host {
    options: HostOptions,
    clock: Box<dyn Fn() -> ServerTime>,
    /// The clock as it stood when the present call began.
    now: ServerTime,
    next_housekeeping: ServerTime,

    /// The epoch in which this match was set up. Unlike `epoch`, it outlasts a restart.
    match_id: Epoch,
    epoch: Epoch,
    stage: Stage,
    settings: Settings,
    roster: Roster,
    access: Access,
    applications: Applications,
    /// The speed to go back to after this match, if the owner has changed it.
    usual_speed: Option<f32>,
    spectators_talk: RateLimit,
    /// What the lobby's match will go on from, in place of a beginning.
    past: Option<Box<PastMoment>>,

    casters: CasterNews,
    referrals: Referrals,
    downloads: Downloads,
    cinema: Cinema,
    /// The replay of the match that has ended last, until the next begins.
    recorded: Option<ReplayName>,

    /// It outlasts its match for as long as it takes to finish.
    recording: Option<Recording>,
    matches_begun: u64,
    meter: TickMeter,
    rationing: Rationing,
    costs: SystemCosts,
    autosave: LastAutosave,
    journaling: Journaling,
    disk: DiskHealth,
    resumption: Option<Resumption>,

    /// The lobby as everybody last heard it.
    announced: Option<Lobby>,
    announced_mods: Vec<ModLabel>,
    announced_terms: Terms,
    preview_is_news: bool,
    output: Vec<(ConnectionId, Output)>,
}

impl Host {
    /// `entropy` gives the epochs and, unless the options name one, the seed. It must differ from
    /// one start of a server to the next.
    pub fn new(
        options: HostOptions,
        entropy: u64,
        clock: impl Fn() -> ServerTime + 'static,
    ) -> Result<Self, HostError> {
        let mut host = Self::unsettled(options, entropy, clock)?;
        if let Some(past) = host.moment_to_play_on()? {
            host.stage_past(past)?;
        }
        host.settle();
        Ok(host)
    }

    /// An empty lobby, in which no match has had the chance to begin.
    fn unsettled(
        options: HostOptions,
        entropy: u64,
        clock: impl Fn() -> ServerTime + 'static,
    ) -> Result<Self, HostError> {
        let now = clock();
        Ok(Self {
            settings: Settings::new(&options, entropy)?,
            options,
            clock: Box::new(clock),
            now,
            next_housekeeping: now,
            match_id: Epoch(entropy),
            epoch: Epoch(entropy),
            stage: Stage::LOBBY,
            roster: Roster::default(),
            access: Access::default(),
            applications: Applications::default(),
            usual_speed: None,
            spectators_talk: RateLimit::SPECTATORS_TALK,
            past: None,
            casters: CasterNews::default(),
            referrals: Referrals::default(),
            downloads: Downloads::default(),
            cinema: Cinema::default(),
            recorded: None,
            recording: None,
            matches_begun: 0,
            meter: TickMeter::new(now),
            rationing: Rationing::default(),
            costs: SystemCosts::default(),
            autosave: LastAutosave::default(),
            journaling: Journaling::default(),
            disk: DiskHealth::default(),
            resumption: None,
            announced: None,
            announced_mods: Vec::new(),
            announced_terms: Terms::default(),
            preview_is_news: true,
            output: Vec::new(),
        })
    }

    /// Finds what [`Self::new`] would refuse, without building a war.
    pub fn check(options: &HostOptions) -> Result<(), HostError> {
        options
            .play_on
            .iter()
            .try_for_each(|it| myriad_replay::Replay::open(&it.replay).map(drop))?;
        Settings::new(options, 0).map(drop)
    }

    /// Handles something that reached the server at `arrived`.
    pub fn receive(&mut self, connection: ConnectionId, input: Input, arrived: ServerTime) {
        self.with_save_check(|host| host.take_input(connection, input, arrived));
    }

    fn take_input(&mut self, connection: ConnectionId, input: Input, arrived: ServerTime) {
        self.now = (self.clock)();
        if matches!(input, Input::Left | Input::Dropped | Input::Malformed(_)) {
            self.downloads.forget(connection);
        }
        let is_here = self.roster.on(connection).is_some() || self.cinema.has(connection);
        match (input, self.roster.on(connection)) {
            (Input::Message(ClientMessage::FetchReplay(name, offset)), _) if is_here => {
                self.downloads.ask(connection, name, offset);
            }
            (input, None) if is_here => self.cinema.receive(connection, input, (arrived, self.now)),
            (Input::WatchReplay(hello, wish), None) => self.show_replay(connection, &hello, wish),
            (Input::Broadcast(hello), None) => self.admit_broadcast(connection, hello),
            (Input::Hello(hello), None) => self.admit(connection, hello),
            (Input::Rejoin(hello), None) => self.readmit(connection, hello),
            (Input::Knock(hello), None) => self.answer_knock(connection, &hello),
            // A connection that was replaced or sent away speaks for nobody.
            (_, None) | (Input::Hello(_) | Input::Knock(_) | Input::Rejoin(_), _) => {}
            (Input::Broadcast(_) | Input::WatchReplay(..), _) => {}
            (Input::Message(message), Some(id)) => self.handle(id, message, arrived),
            (Input::Datagram(ClientDatagram::Camera(camera)), Some(id)) => self.look(id, camera),
            (Input::MinRoundTrip(time), Some(id)) => {
                self.roster[id].connection.iter_mut().for_each(|link| link.min_round_trip = time);
            }
            (Input::Malformed(why), Some(id)) => {
                self.dismiss(id, Refusal::unreadable(why));
                self.settle();
            }
            (Input::Left, Some(id)) => self.depart(id, true),
            (Input::Dropped, Some(id)) => self.depart(id, false),
        }
    }

    /// Does what is due, which is at most one tick, so that input is heard even under overload.
    pub fn advance(&mut self) {
        self.with_save_check(Self::do_what_is_due);
    }

    fn do_what_is_due(&mut self) {
        self.now = (self.clock)();
        if self.next_tick().is_some_and(|due| self.now >= due) {
            self.tick();
            self.follow_recording();
        }
        self.cinema.advance(self.now);
        if self.now >= self.next_housekeeping {
            self.next_housekeeping = self.now + HOUSEKEEPING;
            self.settle();
            self.report_status();
            self.tell_of_casters();
            self.hand_out_replays();
            self.options.telemetry.record(Measurement::Vitals(&self.vitals()));
        }
    }

    /// When [`Self::advance`] next has something to do.
    pub fn next_timer(&self) -> ServerTime {
        let timers = [self.next_tick(), self.cinema.next_timer()];
        timers.into_iter().flatten().fold(self.next_housekeeping, ServerTime::min)
    }

    fn next_tick(&self) -> Option<ServerTime> {
        // Those who watch a match that stands still need their snapshots all the same.
        let is_watched = self.roster.empty_for(self.now).is_none();
        let war = self.stage.war().filter(|war| is_watched || !war.attendance.is_resting);
        war.map(|war| war.pace.due())
    }

    pub fn take_output(&mut self) -> Vec<(ConnectionId, Output)> {
        self.output.append(&mut self.cinema.output);
        std::mem::take(&mut self.output)
    }

    /// Says goodbye to everybody, for good.
    pub fn shut_down(&mut self) {
        self.close_recording();
        self.dismiss_all(&Refusal::new(Reason::ServerStopped, "The host has stopped the server."));
    }

    pub fn epoch(&self) -> Epoch {
        self.epoch
    }

    pub fn phase(&self) -> Phase {
        self.stage.phase()
    }

    /// The match being played or looked back on.
    pub fn simulation(&self) -> Option<&Simulation> {
        self.stage.war().map(|war| &war.simulation)
    }

    pub fn present_tick(&self) -> Option<Tick> {
        self.simulation().map(Simulation::tick)
    }

    fn handle(&mut self, id: PlayerId, message: ClientMessage, arrived: ServerTime) {
        match message {
            ClientMessage::Ping(ping) => self.answer_ping(id, ping, arrived),
            ClientMessage::Report(report) => {
                if let (Some(war), Some(link)) = (self.stage.war_mut(), &self.roster[id].connection)
                {
                    war.feeds.report(viewer(id), &report, link.min_round_trip);
                }
            }
            ClientMessage::Order(submission) => self.submit(id, &submission),
            ClientMessage::Input => self.note_input(id),
            ClientMessage::WatchTimings(on) => self.watch_timings(id, on),
            ClientMessage::WatchReasoning(team) => self.watch_reasoning(id, team),
            ClientMessage::WatchProbe(probe) => self.watch_probe(id, probe),
            ClientMessage::WatchCasters(on) => self.watch_casters(id, on),
            ClientMessage::Vacancy(vacancy) => self.hear_of_vacancy(id, vacancy),
            ClientMessage::Request(request) => {
                self.note_input(id);
                match self.request(id, request) {
                    Ok(()) => self.settle(),
                    Err(why) => {
                        self.options.telemetry.refused(Refused::Request, &why);
                        self.tell(id, &ServerMessage::Refused(why));
                    }
                }
            }
            ClientMessage::Hello(_) | ClientMessage::Knock(_) => {}
            ClientMessage::WatchReplay(..) | ClientMessage::FetchReplay(..) => {}
        }
    }

    fn look(&mut self, id: PlayerId, camera: Camera) {
        if !camera.is_sound() {
            return;
        }
        let before = self.roster[id].camera.replace(camera);
        if before != Some(camera) {
            self.stage
                .war_mut()
                .into_iter()
                .for_each(|war| war.feeds.set_camera(viewer(id), camera));
            self.note_input(id);
        }
    }

    /// Gives an idle player's team back before whatever they have just asked for is done.
    fn note_input(&mut self, id: PlayerId) {
        let person = &mut self.roster[id];
        let was_idle = person.presence(self.now) == Presence::Idle;
        person.touch(self.now);
        if was_idle {
            self.settle();
        }
    }

    /// Draws the consequences of whatever has changed, then tells everybody.
    fn settle(&mut self) {
        self.review_applications();
        self.follow_reservations();
        self.follow_phase();
        self.follow_attendance();
        self.follow_host();
        if let Some(war) = self.stage.war_mut() {
            war.set_crews(&self.roster, &self.settings, self.now);
            war.set_visibilities(&self.roster);
            if !self.journaling.is_on {
                war.unjournaled.clear();
            }
        }
        self.journaling.may_have_news = true;
        self.review_inquiries();
        self.announce();
    }
}

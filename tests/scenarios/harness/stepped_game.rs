//! A host and its sessions on one thread. The seed decides every delay, so a run repeats exactly.

use std::cell::Cell;
use std::ops::{Index, IndexMut};
use std::rc::Rc;
use std::time::{Duration, Instant};

use myriad_host::admin::{Answer, Directive};
use myriad_host::{ConnectionId, Host, Input, Output};
use myriad_protocol::control::{
    Binding, ClientDatagram, Phase, Reason, Refusal, Reply, Request, SessionId,
};
use myriad_protocol::{Order, PlayerId, TeamId, Tick, frame};
use myriad_server::{Saver, ServerError, ServerOptions};
use myriad_session::{Event, JoinError, JoinOptions, Link, SessionCore};
use myriad_sim::Simulation;
use myriad_store::save::{SaveError, Saved, Saves};
use tokio::sync::oneshot;

use super::wire::{Random, Wire};
use super::{identity, name};

const STEP: Duration = Duration::from_millis(10);
/// More than any round trip on a [`Wire`], and than the time between two snapshots.
const A_MOMENT: f32 = 0.35;

/// One of a game's sessions.
#[derive(Clone, Copy)]
pub(crate) struct GuestId(usize);

pub(crate) struct SteppedGame {
    pub(crate) host: Host,
    /// Otherwise the host saves only when a test has it do so.
    saves_by_itself: bool,
    saver: Option<Saver>,
    /// What came of each of its saves.
    pub(crate) saved: Vec<Result<Saved, SaveError>>,
    /// While it is, it syncs and saves nothing.
    pub(crate) disk_is_busy: bool,
    seed: u64,
    random: Random,
    time: Rc<Cell<Duration>>,
    /// How much time passes whenever the host looks at the clock.
    slowness: Rc<Cell<Duration>>,
    origin: Instant,
    guests: Vec<GuestState>,
    connections: u64,
}

struct GuestState {
    session: SessionCore,
    events: Vec<Event>,
    wire: Option<Wire>,
    plugged_in: bool,
    snapshot_bytes_sent: usize,
}

impl SteppedGame {
    pub(crate) fn new(options: ServerOptions) -> Self {
        Self::seeded(options, 0)
    }

    pub(crate) fn seeded(options: ServerOptions, seed: u64) -> Self {
        let (time, slowness) = (Rc::<Cell<Duration>>::default(), Rc::<Cell<Duration>>::default());
        let (hands, drag) = (time.clone(), slowness.clone());
        let host =
            Host::new(options.host, seed, move || hands.replace(hands.get() + drag.get()).into());
        let (origin, guests) = (Instant::now(), Vec::new());
        Self {
            host: host.unwrap(),
            saves_by_itself: false,
            saver: None,
            saved: Vec::new(),
            disk_is_busy: false,
            seed,
            random: Random(seed),
            time,
            slowness,
            origin,
            guests,
            connections: 0,
        }
    }

    /// With a host that saves by itself, as a server's does.
    pub(crate) fn saving(options: &ServerOptions, saves: &Saves) -> Self {
        let mut game = Self::new(options.clone());
        game.saves_by_itself = true;
        game.crash(options, saves).unwrap();
        game.run(A_MOMENT);
        game
    }

    /// Has each of `players` join, in turn.
    pub(crate) fn joined_by<const N: usize>(mut self, players: [&str; N]) -> (Self, [GuestId; N]) {
        let guests = players.map(|who| self.join(who));
        (self, guests)
    }

    /// Has them start the match as well.
    pub(crate) fn started_by<const N: usize>(self, players: [&str; N]) -> (Self, [GuestId; N]) {
        let (mut game, guests) = self.joined_by(players);
        game.start(&guests);
        (game, guests)
    }

    /// Joins to play, and waits for the answer. A name used twice is one player on two machines.
    pub(crate) fn join(&mut self, who: &str) -> GuestId {
        self.join_with(who, |options| options)
    }

    pub(crate) fn watch(&mut self, who: &str) -> GuestId {
        self.join_with(who, JoinOptions::spectating)
    }

    pub(crate) fn join_with(
        &mut self,
        who: &str,
        adjust: impl FnOnce(JoinOptions) -> JoinOptions,
    ) -> GuestId {
        let options = JoinOptions::new("stepped:1".parse().unwrap(), identity(who), name(who));
        let session = SessionCore::new(adjust(options), SessionId(self.roll(u64::MAX)), self.now());
        self.guests.push(GuestState {
            session,
            events: Vec::new(),
            wire: None,
            plugged_in: true,
            snapshot_bytes_sent: 0,
        });
        self.run(A_MOMENT);
        GuestId(self.guests.len() - 1)
    }

    /// Readies `players` and waits until they see the war.
    pub(crate) fn start(&mut self, players: &[GuestId]) {
        players.iter().for_each(|&player| self[player].request(Request::Ready(true)));
        self.until("the match", |game| players.iter().all(|&p| game[p].strategic().is_some()));
    }

    /// Makes a request, and waits for everybody to hear what came of it.
    pub(crate) fn ask(&mut self, guest: GuestId, request: Request) -> Result<(), Refusal> {
        let before = self.events(guest).len();
        self[guest].request(request);
        self.run(A_MOMENT);
        self.events(guest)[before..].iter().try_for_each(|event| match event {
            Event::Refused(why) => Err(why.clone()),
            _ => Ok(()),
        })
    }

    /// Has `guest` ask for a seat on the team of `captain`, who agrees.
    pub(crate) fn share(&mut self, guest: GuestId, captain: GuestId) {
        let why = self.ask(guest, Request::Sit(self[captain].team())).unwrap_err();
        assert!(why.is(Reason::ConsentNeeded), "{why}");
        self.ask(captain, Request::Consent(self.id(guest), true)).unwrap();
    }

    /// Gives the admin's directive, and waits for its answer and for everybody to hear of it.
    pub(crate) fn admin(&mut self, directive: Directive) -> Result<Answer, Refusal> {
        if self.saver.is_none() {
            let answer = self.host.administer(directive);
            self.run(A_MOMENT);
            return answer;
        }
        let mut answer = self.direct(directive);
        self.run(A_MOMENT);
        answer.try_recv().expect("an answer")
    }

    /// The same without waiting, for a host that saves.
    pub(crate) fn direct(
        &mut self,
        directive: Directive,
    ) -> oneshot::Receiver<Result<Answer, Refusal>> {
        self.saver.as_mut().unwrap().ask(&mut self.host, directive, self.time.get().into())
    }

    pub(crate) fn sim(&self) -> &Simulation {
        self.host.simulation().unwrap()
    }

    pub(crate) fn tick(&self) -> Tick {
        self.sim().tick()
    }

    /// Lets a long time pass in few steps, and so with few ticks.
    pub(crate) fn skip(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.time.set(self.time.get() + Duration::from_secs(1) - STEP);
            self.step();
        }
        self.run(A_MOMENT);
    }

    /// Gives an order, and waits for its reply and for the next snapshot.
    pub(crate) fn order(&mut self, guest: GuestId, team: TeamId, order: &Order) -> Reply {
        let number = self[guest].order_for(team, order).unwrap();
        self.run(A_MOMENT);
        self.replies(guest).find(|reply| reply.number == number).expect("a reply").clone()
    }

    pub(crate) fn events(&self, guest: GuestId) -> &[Event] {
        &self.guests[guest.0].events
    }

    pub(crate) fn replies(&self, guest: GuestId) -> impl Iterator<Item = &Reply> {
        self.events(guest).iter().filter_map(|event| match event {
            Event::Reply(reply) => Some(reply),
            _ => None,
        })
    }

    pub(crate) fn was_told(&self, guest: GuestId, news: &str) -> bool {
        self.events(guest)
            .iter()
            .any(|event| matches!(event, Event::Notice(text) if text.contains(news)))
    }

    /// The code of whatever closed the session.
    pub(crate) fn closed_by(&self, guest: GuestId) -> Option<&str> {
        match self[guest].link() {
            Link::Closed(why) => Some(why.code()),
            _ => None,
        }
    }

    pub(crate) fn id(&self, guest: GuestId) -> PlayerId {
        self[guest].welcome().unwrap().you
    }

    pub(crate) fn phase(&self, guest: GuestId) -> Phase {
        self[guest].phase().unwrap()
    }

    /// Counted as they leave the host, so that the wire's delays play no part.
    pub(crate) fn snapshot_bytes_sent(&self, guest: GuestId) -> usize {
        self.guests[guest.0].snapshot_bytes_sent
    }

    /// Whether the host has said something that has not arrived yet.
    pub(crate) fn answers_under_way(&self, guest: GuestId) -> bool {
        self.guests[guest.0].wire.as_ref().is_some_and(|wire| !wire.control.is_empty())
    }

    pub(crate) fn state_hash(&self) -> u64 {
        self.sim().state_hash()
    }

    /// Breaks the connection, losing all that is under way. The host is not told.
    pub(crate) fn cut(&mut self, guest: GuestId) -> Option<ConnectionId> {
        let (now, state) = (self.now(), &mut self.guests[guest.0]);
        let wire = state.wire.take()?;
        state.session.disconnected(JoinError::lost("cut"), now);
        Some(wire.id)
    }

    /// Breaks the connection, tells the host, and lets no other be made until [`Self::plug_in`].
    pub(crate) fn unplug(&mut self, guest: GuestId) {
        self.guests[guest.0].plugged_in = false;
        if let Some(id) = self.cut(guest) {
            self.host.receive(id, Input::Dropped, self.time.get().into());
        }
        self.run(A_MOMENT);
    }

    pub(crate) fn plug_in(&mut self, guest: GuestId) {
        self.guests[guest.0].plugged_in = true;
        self.until("an answer", |game| !matches!(game[guest].link(), Link::Reconnecting(_)));
        self.run(A_MOMENT);
    }

    /// Stops the host in good order, although its last words are lost, and starts another.
    pub(crate) fn restart(&mut self, options: &ServerOptions, saves: &Saves) {
        self.stop(saves).unwrap();
        self.crash(options, saves).unwrap();
    }

    /// Follow it with [`Self::crash`], which then has nothing to lose.
    pub(crate) fn stop(&mut self, saves: &Saves) -> Result<Saved, SaveError> {
        let saver =
            self.saver.take().unwrap_or_else(|| Saver::stepped(saves.clone(), &mut self.host));
        saver.finish(&mut self.host, drop)
    }

    /// Replaces the host, without warning, by one that starts from `saves`.
    pub(crate) fn crash(
        &mut self,
        options: &ServerOptions,
        saves: &Saves,
    ) -> Result<(), ServerError> {
        for index in 0..self.guests.len() {
            self.cut(GuestId(index));
        }
        let (entropy, time) = (self.roll(u64::MAX), self.time.clone());
        self.host =
            Host::from_saves(options.host.clone(), entropy, move || time.get().into(), saves)?;
        self.saver = self.saves_by_itself.then(|| Saver::stepped(saves.clone(), &mut self.host));
        Ok(())
    }

    pub(crate) fn slow_host_down(&self, per_look_at_the_clock: Duration) {
        self.slowness.set(per_look_at_the_clock);
    }

    pub(crate) fn roll(&mut self, limit: u64) -> u64 {
        self.random.below(limit)
    }

    pub(crate) fn now(&self) -> Instant {
        self.origin + self.time.get()
    }

    pub(crate) fn run(&mut self, seconds: f32) {
        let end = self.now() + Duration::from_secs_f32(seconds);
        while self.now() < end {
            self.step();
        }
    }

    /// Runs until `done`, and returns the seconds that it took.
    pub(crate) fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) -> f32 {
        let start = self.now();
        while !done(self) {
            assert!((self.now() - start).as_secs() < 300, "gave up waiting for {what}");
            self.step();
        }
        (self.now() - start).as_secs_f32()
    }

    fn step(&mut self) {
        self.time.set(self.time.get() + STEP);
        (0..self.guests.len()).for_each(|index| self.step_guest(index));
        let outputs = self.step_host();
        let (time, random) = (self.time.get(), &mut self.random);
        for (id, output) in outputs {
            let mut wires = (self.guests.iter_mut())
                .filter_map(|state| Some((state.wire.as_mut()?, &mut state.snapshot_bytes_sent)));
            match (wires.find(|(wire, _)| wire.id == id), output) {
                (Some((wire, _)), Output::Control(bytes)) => wire.control.put(&bytes, time, random),
                (Some((wire, sent)), Output::Snapshot { stream, .. }) => {
                    *sent += stream.len();
                    wire.snapshots.put(&stream, time, random)
                }
                _ => {}
            }
        }
    }

    fn step_host(&mut self) -> Vec<(ConnectionId, Output)> {
        let Some(saver) = &mut self.saver else {
            self.host.advance();
            return self.host.take_output();
        };
        if !saver.holds_everything() {
            self.host.advance();
        }
        let outputs = saver.attend(&mut self.host, self.time.get().into());
        if !self.disk_is_busy {
            saver.work_on_journal();
            self.saved.extend(saver.work_on_saves());
        }
        outputs
    }

    fn step_guest(&mut self, index: usize) {
        let (now, time) = (self.now(), self.time.get());
        let GuestState { session, events, wire, plugged_in, .. } = &mut self.guests[index];
        if session.should_dial(now) {
            if *plugged_in {
                self.connections += 1;
                *wire = Some(Wire::new(ConnectionId(self.connections)));
                session.connected(&Binding::default(), now);
            } else {
                session.disconnected(JoinError::NoReply { address: "stepped:1".into() }, now);
            }
        }
        if let Some(wire) = wire {
            while let Some(bytes) = wire.control.take(time) {
                session.receive_control(&bytes, now);
            }
            while let Some(bytes) = wire.snapshots.take(time) {
                session.receive_snapshots(&bytes, now);
            }
            wire.up.put(&session.take_control(now), time, &mut self.random);
            while let Some(input) = wire.arrival(time) {
                self.host.receive(wire.id, input, time.into());
            }
            if let Some(bytes) = session.take_datagram(now)
                && let Some(datagram) =
                    frame::read(&mut &bytes[..]).and_then(ClientDatagram::read).unwrap()
            {
                self.host.receive(wire.id, Input::Datagram(datagram), time.into());
            }
        }
        events.extend(std::iter::from_fn(|| session.next_event()));
        assert_eq!(session.traffic().decode_errors, 0, "{:?}", session.link());
        assert_eq!(session.replica().stats().checksum_mismatches, 0);
    }
}

impl Index<GuestId> for SteppedGame {
    type Output = SessionCore;

    fn index(&self, guest: GuestId) -> &SessionCore {
        &self.guests[guest.0].session
    }
}

impl IndexMut<GuestId> for SteppedGame {
    fn index_mut(&mut self, guest: GuestId) -> &mut SessionCore {
        &mut self.guests[guest.0].session
    }
}

impl Drop for SteppedGame {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the game's seed was {}, and its time {:?}", self.seed, self.time.get());
        }
    }
}

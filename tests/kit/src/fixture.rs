//! A host and its owner's session, joined with no delay, and a transcript of what the host says.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use myriad_host::{ConnectionId, Host, HostError, HostOptions, Input, MatchFlags, Output, Start};
use myriad_protocol::control::{Binding, ClientMessage, Hello, Name, PlayerKey, Role, SessionId};
use myriad_protocol::frame::{self, Frame, Kind};
use myriad_session::{Identity, JoinOptions, SessionCore};
use myriad_store::save::Saves;

/// The kinds of a transcript's frames: the channel on which their payload arrived.
pub const CONTROL: Kind = Kind(0);
pub const SNAPSHOTS: Kind = Kind(1);
pub const DATAGRAM: Kind = Kind(2);

pub const CONNECTION: ConnectionId = ConnectionId(1);
const TICK: Duration = Duration::from_micros(33_334);

const TINY_RULES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tiny.toml");

pub struct HostFixture {
    pub host: Host,
    pub session: SessionCore,
    pub transcript: Vec<u8>,
    time: Rc<Cell<Duration>>,
    origin: Instant,
}

fn identity() -> Identity {
    Identity::from_seed([7; 32])
}

/// With `ships`, it is a war with fights in it from the start.
pub fn options(start: Start, ships: Option<u32>) -> HostOptions {
    let (preset, rules) = (Some("frontier".into()), Some(TINY_RULES.into()));
    let game =
        MatchFlags { preset, rules, teams: Some(2), seed: Some(1), ships, ..MatchFlags::default() };
    let mut options = HostOptions::new(game);
    (options.start, options.threads, options.owner) = (start, Some(1), Some(identity().key()));
    options
}

/// A session that has just said hello.
pub fn session(now: Instant) -> SessionCore {
    let options = JoinOptions::new("duet:1".parse().unwrap(), identity(), Name::lossy("Ada"));
    let mut session = SessionCore::new(options, SessionId(1), now);
    session.should_dial(now);
    session.connected(&Binding::default(), now);
    session
}

impl HostFixture {
    pub fn new(options: HostOptions) -> Self {
        let time = Rc::<Cell<Duration>>::default();
        let hands = time.clone();
        Self::join(Host::new(options, 1, move || hands.get().into()).unwrap(), time)
    }

    pub fn resume(options: HostOptions, saves: &Saves) -> Result<Self, HostError> {
        let time = Rc::<Cell<Duration>>::default();
        let hands = time.clone();
        Ok(Self::join(Host::from_saves(options, 2, move || hands.get().into(), saves)?, time))
    }

    fn join(host: Host, time: Rc<Cell<Duration>>) -> Self {
        let origin = Instant::now();
        let mut fixture =
            Self { host, session: session(origin), transcript: Vec::new(), time, origin };
        fixture.run(4);
        fixture
    }

    pub fn tell_host(&mut self, input: Input) {
        self.host.receive(CONNECTION, input, self.time.get().into());
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.time.set(self.time.get() + TICK);
            let now = self.origin + self.time.get();
            for frame in crate::frames(&self.session.take_control(now)) {
                self.tell_host(input(frame));
            }
            self.host.advance();
            for (_, output) in self.host.take_output() {
                let parts = match output {
                    Output::Control(bytes) => [Some((CONTROL, bytes)), None],
                    Output::Snapshot { stream, shots, .. } => {
                        [Some((SNAPSHOTS, stream)), shots.map(|shots| (DATAGRAM, shots))]
                    }
                    Output::Close => continue,
                };
                for (channel, bytes) in parts.into_iter().flatten() {
                    frame::write(&mut self.transcript, channel, &bytes);
                    deliver(&mut self.session, channel, &bytes, now);
                }
            }
        }
    }
}

/// What a host is given for a frame from a session.
pub fn input(frame: Frame) -> Input {
    match ClientMessage::read(frame).unwrap().unwrap() {
        ClientMessage::Hello(hello) => Input::Hello(hello),
        ClientMessage::WatchReplay(hello, wish) => Input::WatchReplay(hello, wish),
        message => Input::Message(message),
    }
}

/// It is not signed, since that is checked before a host sees it.
pub fn hello(key: PlayerKey, name: Name, role: Role, session: SessionId) -> Input {
    Input::Hello(Hello {
        key,
        proof: Default::default(),
        secret: None,
        name,
        role,
        budget: None,
        session,
        resuming: None,
        release: myriad_protocol::release(),
    })
}

pub fn deliver(session: &mut SessionCore, channel: Kind, bytes: &[u8], now: Instant) {
    match channel {
        CONTROL => session.receive_control(bytes, now),
        SNAPSHOTS => session.receive_snapshots(bytes, now),
        _ => session.receive_datagram(bytes, now),
    }
    while session.next_event().is_some() {}
}

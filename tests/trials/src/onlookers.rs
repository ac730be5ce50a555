//! A broadcast, and people who try every route to a view of the present through the fog.

use std::path::{Path, PathBuf};
use std::time::Duration;

use fastrand::Rng;
use myriad_broadcast::{Broadcast, BroadcastOptions};
use myriad_host::{ConnectionId, HostOptions, Output};
use myriad_protocol::Tick;
use myriad_protocol::control::{
    Binding, Invite, MAX_CLIENT_FRAME_BYTES, Name, ReplayName, ReplayWish, Request, SessionId,
};
use myriad_protocol::frame::Deframer;
use myriad_replay::Replay;
use myriad_session::{Event, JoinOptions, Link, Session, SessionCore};
use myriad_test_kit::fixture::input;
use tempfile::TempDir;
use tokio::time::Instant;

use crate::audit::Audit;
use crate::guest::{identity, is_rewound, network};
use crate::net::{LineId, Net};

/// Out of this many frames, somebody does something in one.
const FRAMES_PER_MOVE: u32 = 40;

pub(crate) struct Onlookers {
    /// The host's invite, and its feed's.
    invites: [Invite; 2],
    host_replays: PathBuf,
    broadcast: Broadcast,
    /// The broadcast's session, a spectator of the host, and a visitor of the host's replays.
    sessions: [Option<Session>; 3],
    /// The broadcast's, which is connected to it in memory.
    viewer: (SessionCore, Deframer),
    /// What the viewer has of a replay.
    fetched: Vec<u8>,
    lines: [LineId; 3],
    net: Net,
    rng: Rng,
    folder: TempDir,
}

impl Onlookers {
    pub(crate) fn new(
        invites: [Invite; 2],
        host: (&HostOptions, PathBuf),
        net: &Net,
        mut rng: Rng,
    ) -> Self {
        let (folder, now) =
            (TempDir::with_prefix("myriad-trial-").expect("a folder"), Instant::now().into_std());
        let options = BroadcastOptions {
            replay_folder: Some(folder.path().join("replays")),
            ..host.0.into()
        };
        let viewer = JoinOptions::new(invites[0].clone(), identity(&mut rng), Name::lossy("Vi"));
        Self {
            broadcast: Broadcast::new(options, rng.u16(..), now),
            sessions: Default::default(),
            viewer: (
                SessionCore::new(viewer.spectating(), SessionId(1), now),
                Deframer::new(MAX_CLIENT_FRAME_BYTES),
            ),
            fetched: Default::default(),
            lines: [(); 3].map(|()| net.lay_line(Duration::from_millis(rng.u64(5..120)))),
            net: net.clone(),
            host_replays: host.1,
            invites,
            rng,
            folder,
        }
    }

    pub(crate) fn step(&mut self, audit: &mut Audit) {
        for session in &mut self.sessions {
            session.take_if(|it| matches!(it.link(), Link::Closed(_)));
        }
        if self.rng.u32(..FRAMES_PER_MOVE) == 0 {
            self.start_programs();
        }
        self.step_broadcast(audit);
        let [_, spectator, visitor] = &mut self.sessions;
        if let Some(visitor) = visitor {
            while let Some(event) = visitor.poll() {
                if matches!(event, Event::Snapshot { .. }) {
                    audit.look("a replay's link", visitor);
                }
            }
        }
        let Some(spectator) = spectator else { return };
        while let Some(event) = spectator.poll() {
            hear("the host", spectator, event, (&mut Vec::new(), self.folder.path()), audit);
        }
        match next_move(spectator, &self.host_replays, &mut self.rng) {
            Some(Move::Ask(request)) => spectator.request(request),
            Some(Move::Fetch(name)) => {
                spectator.keep_replay(name, self.folder.path()).expect("a folder")
            }
            None => {}
        }
    }

    /// Those that have ended, such as by a kick, and the visitor's in any case.
    fn start_programs(&mut self) {
        let [invite, feed] = &self.invites;
        let wish = any_replay(&self.host_replays, &mut self.rng)
            .map(|name| ReplayWish { name, at: Tick::NEVER });
        self.sessions[2].take_if(|it| it.strategic().is_some());
        let plans = [(feed, "Broadcast", None), (invite, "Snoop", None), (invite, "Visitor", wish)];
        for (index, (invite, name, replay)) in plans.into_iter().enumerate() {
            if self.sessions[index].is_none() && (index < 2 || replay.is_some()) {
                let options =
                    JoinOptions::new(invite.clone(), identity(&mut self.rng), Name::lossy(name));
                let options =
                    JoinOptions { change_log: index == 0, replay, ..options.spectating() };
                let network = network(&self.net, self.lines[index], &mut self.rng);
                self.sessions[index] = Some(network.join_as(options, SessionId(self.rng.u64(..))));
            }
        }
    }

    fn step_broadcast(&mut self, audit: &mut Audit) {
        let (Some(source), (viewer, frames)) = (&mut self.sessions[0], &mut self.viewer) else {
            return;
        };
        let now = Instant::now().into_std();
        // Its end is seen in its link.
        self.broadcast.follow(source, None, now).ok();
        if *source.link() == Link::Joined && viewer.should_dial(now) {
            viewer.connected(&Binding::default(), now);
        }
        for (_, output) in self.broadcast.take_output() {
            match output {
                Output::Control(bytes) => viewer.receive_control(&bytes, now),
                Output::Snapshot { stream, .. } => viewer.receive_snapshots(&stream, now),
                _ => {}
            }
        }
        while let Some(event) = viewer.next_event() {
            hear("a broadcast", viewer, event, (&mut self.fetched, self.folder.path()), audit);
        }
        match next_move(viewer, &self.folder.path().join("replays"), &mut self.rng) {
            Some(Move::Ask(request)) => viewer.request(request),
            Some(Move::Fetch(name)) => viewer.fetch_replay(name),
            None => {}
        }
        frames.push(&viewer.take_control(now));
        while let Some(frame) = frames.next_frame().expect("a sound frame") {
            self.broadcast.receive(ConnectionId(1), input(frame), Default::default(), now);
        }
    }
}

enum Move {
    Ask(Request),
    Fetch(ReplayName),
}

fn next_move(session: &SessionCore, replays: &Path, rng: &mut Rng) -> Option<Move> {
    let shown = session.replica().stamp().filter(|_| rng.u32(..FRAMES_PER_MOVE) == 0)?.tick;
    Some(match rng.u8(..6) {
        0 => Move::Ask(Request::Rewind(Some(Tick::NEVER))),
        1 | 2 => Move::Ask(Request::Rewind(Some(Tick(rng.u32(..shown.0 + 60))))),
        3 => Move::Ask(Request::RewindSpeed(8.0)),
        _ if session.download_progress().is_some() => return None,
        _ => Move::Fetch(any_replay(replays, rng)?),
    })
}

/// As if they had guessed the name, of the running match's too.
fn any_replay(folder: &Path, rng: &mut Rng) -> Option<ReplayName> {
    let names = std::fs::read_dir(folder).ok()?.flatten();
    let mut names =
        Vec::from_iter(names.filter_map(|it| Some(it.path().file_stem()?.to_str()?.to_owned())));
    names.sort();
    rng.choice(names)?.parse().ok()
}

fn hear(
    source: &str,
    session: &SessionCore,
    event: Event,
    (fetched, scratch): (&mut Vec<u8>, &Path),
    audit: &mut Audit,
) {
    let replay = match event {
        Event::Snapshot { .. } if is_rewound(session) => {
            return audit.look(&format!("a rewind at {source}"), session);
        }
        Event::Snapshot { .. } => return audit.look(&format!("the feed of {source}"), session),
        Event::ReplayKept(path) => path.expect("a writable folder"),
        Event::ReplayPart(part) => {
            fetched.truncate(part.offset as usize);
            fetched.extend(&part.bytes);
            if !part.is_last() {
                return;
            }
            std::fs::write(scratch.join("fetched"), fetched).expect("a writable folder");
            scratch.join("fetched")
        }
        _ => return,
    };
    let replay = Replay::open(&replay).expect("a fetched replay opens");
    audit.check_download(&format!("a download from {source}"), replay.summary());
}

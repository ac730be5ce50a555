//! Hubs and hosts as processes, and guests as sessions.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use myriad_protocol::control::{Invite, Phase, Request, Site};
use myriad_protocol::{Mix, Order};
use myriad_test_kit::client::{options, poll_until};
use myriad_test_kit::http::{self, Answer};
use myriad_test_kit::patience::wait_for;
use myriad_test_kit::process::{Printed, Process, isolated};
use myriad_test_kit::session::{Event, JoinError, Link, Network, Session, Ways};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

pub(crate) const HUB: &str = env!("CARGO_BIN_EXE_myriad-hub");
/// For a hub that runs no match unasked.
pub(crate) const QUIET: &str = "--no-live-war --public-matches 0";

/// Another of the workspace's programs.
pub(crate) fn program(name: &str) -> String {
    let path = Path::new(HUB).with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    assert!(path.exists(), "these tests need {name}; run them with `cargo test --workspace`");
    path.to_str().unwrap().into()
}

/// A program that serves from a data folder of its own.
pub(crate) struct Service {
    pub(crate) process: Process,
    pub(crate) stdout: Printed,
    folder: TempDir,
}

impl Service {
    pub(crate) fn start(command: &mut Command) -> Self {
        let folder = tempdir().unwrap();
        let (process, stdout) = spawn(command, folder.path());
        Self { process, stdout, folder }
    }

    /// Stops it with `signal`, and starts `command` in its place.
    pub(crate) fn restart(&mut self, signal: &str, command: &mut Command) {
        self.process.signal(signal);
        self.process.exit_code();
        (self.process, self.stdout) = spawn(command, self.folder.path());
    }

    #[track_caller]
    pub(crate) fn printed<T: std::str::FromStr<Err: std::fmt::Debug>>(&self, label: &str) -> T {
        let Some(rest) = self.stdout.after(label) else { panic!("no {label}\n{}", self.log()) };
        rest.parse().unwrap()
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }
}

fn spawn(command: &mut Command, folder: &Path) -> (Process, Printed) {
    let log = File::options().create(true).append(true).open(folder.join("log")).unwrap();
    command.arg("--data-dir").arg(folder.join("data")).stdout(Stdio::piped()).stderr(log);
    let mut process = Process::spawn(command);
    let stdout = process.lines();
    (process, stdout)
}

/// A hub on loopback.
pub(crate) struct Hub {
    pub(crate) service: Service,
    pub(crate) url: Site,
}

impl Hub {
    pub(crate) fn start(flags: &str) -> Self {
        let service =
            Service::start(&mut isolated(HUB, &format!("serve --listen 127.0.0.1:0 {flags}")));
        Self { url: service.printed("hub: "), service }
    }

    /// `HOST:PORT`.
    pub(crate) fn address(&self) -> String {
        self.url.to_string().replace("http://", "").replace('/', "")
    }

    pub(crate) fn restart(&mut self, signal: &str, flags: &str) {
        let flags = format!("serve --listen {} {flags}", self.address());
        self.service.restart(signal, &mut isolated(HUB, &flags));
        assert_eq!(self.service.printed::<Site>("hub: "), self.url);
    }

    pub(crate) fn rooms(&self) -> Vec<Value> {
        serde_json::from_str(&http::get(&self.address(), "/api/rooms", &[]).body).unwrap()
    }

    pub(crate) fn ask_to_create(&self, body: &str) -> Answer {
        http::post(&self.address(), "/api/rooms", &[], body)
    }

    #[track_caller]
    pub(crate) fn create(&self, body: &str) -> Invite {
        let answer = self.ask_to_create(body);
        assert_eq!(answer.status, 200, "{}\n{}", answer.body, self.service.log());
        link_in(&serde_json::from_str(&answer.body).unwrap())
    }

    /// A server that has a room here, and its link.
    pub(crate) fn host(&self, flags: &str) -> (Service, Invite) {
        let flags = format!("serve --listen 127.0.0.1:0 --threads 1 --hub {} {flags}", self.url);
        let server = Service::start(&mut isolated(&program("myriad-server"), &flags));
        let link = server.printed("hub link: ");
        (server, link)
    }
}

pub(crate) fn link_in(answer: &Value) -> Invite {
    Invite::exact(answer["link"].as_str().unwrap()).unwrap()
}

/// What follows the `#`.
pub(crate) fn token_of(link: &Invite) -> String {
    link.to_string().split_once('#').unwrap().1.into()
}

/// Somebody who has got in, or why they have not.
pub(crate) fn try_join(link: &Invite, name: &str, ways: Ways) -> Result<Session, JoinError> {
    let mut session = Network::background().unwrap().with_ways(ways).join(options(link, name));
    poll_until(&mut session, |it| *it.link() != Link::Connecting);
    match session.link() {
        Link::Closed(why) => Err(why.clone()),
        _ => Ok(session),
    }
}

#[track_caller]
pub(crate) fn join(link: &Invite, name: &str, ways: Ways) -> Session {
    try_join(link, name, ways).unwrap()
}

/// Polls them all, until `done` holds for each.
#[track_caller]
pub(crate) fn all_until(players: &mut [Session], done: impl Fn(&Session) -> bool) {
    wait_for("every player", || {
        players.iter_mut().for_each(|player| while player.poll().is_some() {});
        players.iter().all(&done).then_some(())
    });
}

pub(crate) fn start_match(players: &mut [Session]) {
    players.iter_mut().for_each(|player| player.request(Request::Ready(true)));
    all_until(players, |it| it.phase() == Some(Phase::Playing) && it.strategic().is_some());
}

/// Each gives an order, and sees it carried out and the war go on.
#[track_caller]
pub(crate) fn play(players: &mut [Session]) {
    for index in 0..players.len() {
        let number = players[index].order(&Order::Mix(Mix::default())).unwrap();
        let reply = wait_for("the reply", || {
            let others = players.iter_mut().enumerate().filter(|&(other, _)| other != index);
            others.for_each(|(_, other)| while other.poll().is_some() {});
            std::iter::from_fn(|| players[index].poll()).find_map(|event| match event {
                Event::Reply(reply) => Some(reply),
                _ => None,
            })
        });
        assert!(reply.number == number && reply.result.is_ok(), "{reply:?}");
    }
    let latest = players.iter().filter_map(|it| it.replica().stamp()).map(|it| it.tick).max();
    all_until(players, |it| it.replica().stamp().map(|stamp| stamp.tick) > latest);
    assert!(players.iter().all(|it| it.traffic().decode_errors == 0));
}

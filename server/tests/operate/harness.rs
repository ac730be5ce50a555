//! The real binary, on loopback, with a data folder of its own.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use myriad_protocol::control::{Invite, Name};
use myriad_test_kit::patience::{PATIENCE, wait_for};
use myriad_test_kit::session::{Event, Identity, JoinOptions, Network, Session};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

/// With no home folder and no terminal.
pub(crate) fn myriad(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_myriad-server"));
    command.args(args.split_whitespace()).env_clear().stdin(Stdio::null());
    command
}

#[track_caller]
pub(crate) fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub(crate) fn json(command: &mut Command) -> Value {
    serde_json::from_str(&succeeds(command.arg("--json"))).unwrap()
}

#[track_caller]
pub(crate) fn fails(command: &mut Command, code: i32, words: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{command:?}: {said}");
    assert!(said.contains(words), "{command:?} did not say {words:?}: {said}");
}

/// A server that is ended with the test, however that goes.
pub(crate) struct Served {
    pub(crate) process: Child,
    pub(crate) invite: Invite,
    pub(crate) folder: TempDir,
}

impl Served {
    pub(crate) fn start(flags: &str) -> Self {
        Self::launch(&mut myriad(&format!("serve {flags}")), tempdir().unwrap())
    }

    pub(crate) fn launch(command: &mut Command, folder: TempDir) -> Self {
        let (process, invite) = spawn(command, folder.path());
        Self { process, invite, folder }
    }

    /// Starts it again, once it has been stopped.
    pub(crate) fn restart(&mut self, flags: &str) {
        self.process.wait().unwrap();
        (self.process, self.invite) =
            spawn(&mut myriad(&format!("serve {flags}")), self.folder.path());
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub(crate) fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// A command that is pointed at this server's data folder.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = myriad(args);
        command.arg("--data-dir").arg(self.data());
        command
    }

    #[track_caller]
    pub(crate) fn admin(&self, args: &str) -> String {
        succeeds(&mut self.command(&format!("admin {args}")))
    }

    pub(crate) fn status(&self) -> Value {
        json(&mut self.command("admin status"))
    }

    pub(crate) fn tick(&self) -> u64 {
        self.status()["tick"].as_u64().unwrap()
    }

    /// A session that has not connected yet.
    pub(crate) fn session(&self, name: &str, identity: &Identity) -> Session {
        let name = Name::new(name).unwrap();
        let mut options = JoinOptions::new(self.invite.clone(), identity.clone(), name);
        options.timeout = PATIENCE;
        Network::background().unwrap().join(options)
    }

    pub(crate) async fn join(&self, name: &str, identity: &Identity) -> Session {
        let mut session = self.session(name, identity);
        assert_eq!(session.next().await, Some(Event::Joined { again: false }));
        session
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn spawn(command: &mut Command, folder: &Path) -> (Child, Invite) {
    command
        .args(["--listen", "127.0.0.1:0", "--threads", "1", "--data-dir"])
        .arg(folder.join("data"));
    let log = folder.join("log");
    let mut process =
        command.stdout(Stdio::piped()).stderr(File::create(&log).unwrap()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let invite = line.parse().unwrap_or_else(|_| panic!("{:?}", std::fs::read_to_string(log)));
    (process, invite)
}

/// The first of a session's coming events that `pick` makes something of.
pub(crate) async fn until<T>(session: &mut Session, pick: impl Fn(Event) -> Option<T>) -> T {
    let picked = async {
        loop {
            if let Some(value) = pick(session.next().await.expect("the session is still open")) {
                return value;
            }
        }
    };
    tokio::time::timeout(PATIENCE, picked).await.expect("the event comes")
}

pub(crate) async fn hears(session: &mut Session, notice: &str) {
    until(session, |event| matches!(event, Event::Notice(text) if *text == *notice).then_some(()))
        .await;
}

/// The code with which the server ends the session.
pub(crate) async fn closed(session: &mut Session) -> String {
    until(session, |event| match event {
        Event::Closed(why) => Some(why.code().to_owned()),
        _ => None,
    })
    .await
}

#[track_caller]
pub(crate) fn eventually(mut holds: impl FnMut() -> bool) {
    wait_for("it to hold", || holds().then_some(()));
}

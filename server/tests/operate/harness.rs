//! The real binary, run as its admin runs it.

use std::process::Command;

use myriad_test_kit::client::{until, until_event};
use myriad_test_kit::process::{isolated, succeeds};
use myriad_test_kit::server::ServerProcess;
use myriad_test_kit::session::{Event, Session};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

/// With no home folder and no terminal.
pub(crate) fn myriad(args: &str) -> Command {
    isolated(env!("CARGO_BIN_EXE_myriad-server"), args)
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

pub(crate) fn serve(flags: &str) -> ServerProcess {
    launch(&mut myriad(&format!("serve {flags}")), tempdir().unwrap())
}

pub(crate) fn launch(serve: &mut Command, folder: TempDir) -> ServerProcess {
    ServerProcess::launch(serve.args(["--threads", "1"]), folder)
}

/// What an admin does with a server.
pub(crate) trait Operate {
    /// A command that is pointed at this server's data folder.
    fn command(&self, args: &str) -> Command;

    /// Starts it again, once it has been stopped.
    fn restart(&mut self, flags: &str);

    fn kill_and_restart(&mut self, flags: &str);

    #[track_caller]
    fn admin(&self, args: &str) -> String {
        succeeds(&mut self.command(&format!("admin {args}")))
    }

    fn status(&self) -> Value {
        json(&mut self.command("admin status"))
    }

    fn tick(&self) -> u64 {
        self.status()["tick"].as_u64().unwrap()
    }
}

impl Operate for ServerProcess {
    fn command(&self, args: &str) -> Command {
        let mut command = myriad(args);
        command.arg("--data-dir").arg(self.data());
        command
    }

    fn restart(&mut self, flags: &str) {
        self.relaunch(&mut myriad(&format!("serve {flags} --threads 1")));
    }

    fn kill_and_restart(&mut self, flags: &str) {
        self.process.kill().unwrap();
        self.restart(flags);
    }
}

pub(crate) async fn hears(session: &mut Session, notice: &str) {
    until_event(session, |event| matches!(event, Event::Notice(text) if *text == *notice)).await;
}

/// The code with which the server ends the session.
pub(crate) async fn closed(session: &mut Session) -> String {
    until(session, |event| match event {
        Event::Closed(why) => Some(why.code().to_owned()),
        _ => None,
    })
    .await
}

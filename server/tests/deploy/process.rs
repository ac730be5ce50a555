//! `myriad-server serve` on loopback.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use myriad_protocol::control::Invite;
use myriad_test_kit::patience::wait_for;
use tempfile::{TempDir, tempdir};

/// A server that is ended with the test, however that goes.
pub(crate) struct Served {
    pub(crate) invite: Option<Invite>,
    process: Child,
    folder: TempDir,
}

impl Served {
    /// Waits for the invite, or for the process to end without one.
    pub(crate) fn start(adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let folder = tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_myriad-server"));
        command.env_clear().args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]);
        command.arg(folder.path().join("data")).stdout(Stdio::piped());
        command.stderr(fs::File::create(folder.path().join("log")).unwrap());
        let mut served =
            Self { invite: None, process: adjust(&mut command).spawn().unwrap(), folder };
        let mut line = String::new();
        BufReader::new(served.process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        served.invite = line.parse().ok();
        served
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        wait_for("the server to exit", || self.process.try_wait().unwrap()).code()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

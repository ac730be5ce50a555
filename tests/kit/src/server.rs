//! `myriad-server serve`, as a process on loopback.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use myriad_protocol::control::Invite;
use myriad_session::{Identity, JoinOptions, Session};
use tempfile::TempDir;

use crate::client;
use crate::process::Process;

pub struct ServerProcess {
    pub process: Process,
    pub invite: Invite,
    /// It holds the data folder and the log.
    pub folder: TempDir,
}

impl ServerProcess {
    /// Gives `serve` a port and a data folder, and waits for its invite.
    pub fn launch(serve: &mut Command, folder: TempDir) -> Self {
        let (process, invite) = spawn(serve, folder.path());
        Self { process, invite, folder }
    }

    /// Starts `serve` in its place, once it has been stopped.
    pub fn relaunch(&mut self, serve: &mut Command) {
        self.process.wait().unwrap();
        (self.process, self.invite) = spawn(serve, self.folder.path());
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// A session that has not connected yet.
    pub fn session(&self, name: &str, identity: &Identity) -> Session {
        let identity = identity.clone();
        client::connect(JoinOptions { identity, ..client::options(&self.invite, name) })
    }

    /// Gets in as somebody new.
    pub async fn join(&self, name: &str) -> Session {
        self.join_as(name, &Identity::throwaway()).await
    }

    pub async fn join_as(&self, name: &str, identity: &Identity) -> Session {
        client::admitted(self.session(name, identity)).await
    }
}

fn spawn(serve: &mut Command, folder: &Path) -> (Process, Invite) {
    let log = folder.join("log");
    serve.args(["--listen", "127.0.0.1:0", "--data-dir"]).arg(folder.join("data"));
    let mut process =
        Process::spawn(serve.stdout(Stdio::piped()).stderr(File::create(&log).unwrap()));
    let line = process.first_line();
    (process, line.parse().unwrap_or_else(|_| panic!("{:?}", fs::read_to_string(log))))
}

/// The whole HTTP response of a server's metrics port.
pub fn http_get(address: &str, path: &str) -> io::Result<String> {
    let (mut stream, mut response) = (TcpStream::connect(address)?, String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n")?;
    stream.read_to_string(&mut response)?;
    Ok(response)
}

/// The replays in a data folder.
pub fn replays_in(data: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(data.join("replays")).into_iter().flatten();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == myriad_replay::EXTENSION)).collect()
}

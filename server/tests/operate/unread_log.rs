//! Whatever reads the server's output has stopped reading.

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;

use myriad_test_kit::patience::{PATIENCE, eventually};
use myriad_test_kit::process::{Process, succeeds};
use myriad_test_kit::server::ServerProcess;
use tempfile::tempdir;

use crate::harness::{Operate, hears, myriad};

/// A stream, like systemd's journal, that takes no more until its first end is read.
fn clogged() -> (UnixStream, Stdio) {
    let (reader, mut writer) = UnixStream::pair().unwrap();
    writer.set_nonblocking(true).unwrap();
    let full = std::iter::repeat_with(|| writer.write(b"\n")).find_map(Result::err);
    assert_eq!(full.unwrap().kind(), ErrorKind::WouldBlock);
    writer.set_nonblocking(false).unwrap();
    (reader, OwnedFd::from(writer).into())
}

/// Its invite is a placeholder, since stdout may never be read.
fn serve(stdout: Stdio, stderr: Stdio) -> ServerProcess {
    let folder = tempdir().unwrap();
    let mut command = myriad("serve --autostart --teams 2 --listen 127.0.0.1:0 --threads 1");
    command.arg("--data-dir").arg(folder.path().join("data")).stdout(stdout).stderr(stderr);
    let invite = "127.0.0.1:1".parse().unwrap();
    ServerProcess { process: Process::spawn(&mut command), invite, folder }
}

#[tokio::test]
async fn the_game_and_the_admin_go_on_and_the_log_catches_up() {
    let (reader, stderr) = clogged();
    let mut server = serve(Stdio::piped(), stderr);
    let mut stdout = BufReader::new(server.process.stdout.take().unwrap()).lines();
    server.invite = stdout.next().unwrap().unwrap().parse().unwrap();

    let mut ada = server.join("Ada").await;
    hears(&mut ada, "Welcome to Myriad server.").await;
    let joined_at = server.tick();
    eventually(|| server.tick() > joined_at + 10);
    succeeds(&mut server.command("health"));

    reader.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut log = BufReader::new(reader).lines().map(Result::unwrap);
    assert!(log.any(|line| line.contains("joined") && line.contains("Ada")));
}

#[test]
fn the_server_starts_and_stops_with_neither_stream_read() {
    let ((_stdout_reader, stdout), (_stderr_reader, stderr)) = (clogged(), clogged());
    let mut server = serve(stdout, stderr);
    eventually(|| server.command("health").output().unwrap().status.success());

    server.admin("shutdown");

    assert_eq!(server.process.exit_code(), Some(0));
}

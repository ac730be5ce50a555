//! Keeps the replays of the hub's matches after those are deleted, so that their links go on working.

use std::path::{Path, PathBuf};
use std::{fs, io};

use myriad_protocol::control::Invite;
use myriad_replay::Replay;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tracing::warn;

use super::{Matches, START_TIMEOUT};

/// The server that shows them, and its link. It is started for the first visitor.
pub(super) type ArchiveServer = Option<(JoinHandle<()>, Invite)>;

impl Matches {
    /// Takes the finished replays out of a server's data folder.
    pub(super) fn archive_replays_of(&self, data_dir: &Path) -> io::Result<()> {
        let archive = self.archive_folder().join("replays");
        let is_finished =
            |path: &PathBuf| Replay::open(path).is_ok_and(|it| it.summary().outcome.is_some());
        for replay in files_in(&data_dir.join("replays")).into_iter().filter(is_finished) {
            myriad_platform::files::create_folder(&archive)?;
            fs::rename(&replay, archive.join(replay.file_name().unwrap_or_default()))?;
        }
        let (mut bytes, quota) = (0, u64::from(self.options.archive_mb) * 1_000_000);
        for replay in files_in(&archive).into_iter().rev() {
            bytes += fs::metadata(&replay)?.len();
            if bytes > quota {
                fs::remove_file(replay)?;
            }
        }
        Ok(())
    }

    /// The link of the archive's room.
    pub(crate) async fn archive_link(&self) -> Option<Invite> {
        let mut server = self.archive.lock().await;
        if server.as_ref().is_none_or(|(task, _)| task.is_finished()) {
            let started = self.launcher.as_ref()?.archive(&self.archive_folder());
            let mut process =
                started.inspect_err(|why| warn!("cannot start the archive: {why}")).ok()?;
            let (registered, mut links) = mpsc::channel(1);
            let task = tokio::spawn(async move {
                process.follow(move |link| drop(registered.try_send(link))).await;
                process.stop().await;
            });
            *server = Some((task, timeout(START_TIMEOUT, links.recv()).await.ok()??));
        }
        server.as_ref().map(|(_, link)| link.clone())
    }

    fn archive_folder(&self) -> PathBuf {
        self.folder.with_file_name("archive")
    }
}

/// A replay's name begins with its date, so the oldest is first.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut replays = Vec::from_iter(
        paths.filter(|it| it.extension().is_some_and(|it| it == myriad_replay::EXTENSION)),
    );
    replays.sort();
    replays
}

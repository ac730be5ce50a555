//! The folder of a server's replays: their names, and the quota that they share.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use myriad_protocol::Epoch;
use tracing::info;

use super::EXTENSION;

pub(super) struct Folder {
    pub path: PathBuf,
    pub quota: u64,
}

impl Folder {
    /// The match's replay if it has one, or else a name that sorts by time.
    pub(super) fn path_of(&self, id: Epoch, now: SystemTime) -> PathBuf {
        let ending = format!("-{:016x}.{EXTENSION}", id.0);
        let mut paths = self.replays().unwrap_or_default().into_iter().map(|(_, path, _)| path);
        paths.find(|path| path.to_string_lossy().ends_with(&ending)).unwrap_or_else(|| {
            let time = humantime::format_rfc3339_seconds(now).to_string().replace(':', "");
            self.path.join(time + &ending)
        })
    }

    /// Deletes the oldest of the other replays until `own` can grow to `bytes`.
    pub(super) fn make_room(&self, own: &Path, bytes: u64) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let mut others = self.replays()?;
        others.retain(|(_, path, _)| path != own);
        others.sort();
        let mut total = bytes + others.iter().map(|(_, _, bytes)| bytes).sum::<u64>();
        for (_, path, bytes) in others {
            if total <= self.quota {
                break;
            }
            match fs::remove_file(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => info!(file = %path.display(), "deleted the oldest replay, to keep the quota"),
            }
            total -= bytes;
        }
        Ok(())
    }

    /// When each was last written, its path and its size. Other files are left alone.
    fn replays(&self) -> io::Result<Vec<(SystemTime, PathBuf, u64)>> {
        let replays = fs::read_dir(&self.path)?.flatten().filter_map(|entry| {
            let (path, metadata) = (entry.path(), entry.metadata().ok()?);
            let is_replay = metadata.is_file() && path.extension()? == EXTENSION;
            is_replay.then_some((metadata.modified().ok()?, path, metadata.len()))
        });
        Ok(replays.collect())
    }
}

/// A free name for a replay that cannot be read.
pub(super) fn place_aside(replay: &Path) -> PathBuf {
    let mut mark = String::from("damaged");
    loop {
        let aside = replay.with_extension(format!("{mark}.{EXTENSION}"));
        if !aside.exists() {
            return aside;
        }
        mark.push_str("-again");
    }
}

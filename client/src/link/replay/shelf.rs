//! The replays in the profile.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use myriad_protocol::Tick;
use myriad_server::replay::{EXTENSION, Replay, ReplayError, Summary};

/// Each folder under the profile, and how its replays came to be there. A server deletes old
/// replays to keep its quota, so no war that was only watched shares a folder with one that was played.
const FOLDERS: [(&str, &str); 4] = [
    (Shelf::KEPT, "Kept"),
    ("play/replays", "Played"),
    ("host/replays", "Hosted"),
    (Shelf::WATCHED, "Watched"),
];

/// The latest first, and those that cannot be played last.
pub(crate) struct Shelf(pub(crate) Vec<Entry>);

pub(crate) struct Entry {
    pub(crate) file: PathBuf,
    pub(crate) origin: &'static str,
    pub(crate) contents: Result<Summary, ReplayError>,
}

impl Shelf {
    /// For the player's own files. Nothing in it is ever deleted.
    pub(crate) const KEPT: &str = "replays";
    pub(crate) const WATCHED: &str = "watch/replays";

    pub(crate) fn read(profile: &Path) -> Self {
        let mut entries = Vec::new();
        for (folder, origin) in FOLDERS {
            let files = fs::read_dir(profile.join(folder)).into_iter().flatten().flatten();
            let files = files.map(|file| file.path());
            let replays = files.filter(|file| file.extension().is_some_and(|it| it == EXTENSION));
            entries.extend(replays.map(|file| Entry { contents: summary(&file), file, origin }));
        }
        entries.sort_by_cached_key(|entry| {
            (Reverse(entry.contents.as_ref().ok().map(|it| it.started)), entry.file.clone())
        });
        Self(entries)
    }
}

fn summary(file: &Path) -> Result<Summary, ReplayError> {
    let summary = Replay::open(file)?.summary().clone();
    if summary.end > Tick(0) {
        Ok(summary)
    } else {
        Err(ReplayError::NoMatch { path: file.into() })
    }
}

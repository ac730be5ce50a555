//! The replays in the profile.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use myriad_protocol::Tick;
use myriad_replay::{EXTENSION, Replay, ReplayError, Summary};

/// Each folder under the profile, and how its replays came to be there. A server deletes old
/// replays to keep its quota, so no war that was only watched shares a folder with one that was played.
const FOLDERS: [(&str, &str); 4] = [
    (ReplayList::KEPT, "Kept"),
    ("play/replays", "Played"),
    ("host/replays", "Hosted"),
    (ReplayList::WATCHED, "Watched"),
];

/// The latest first, and those that cannot be played last.
pub(crate) struct ReplayList(pub(crate) Vec<ListedReplay>);

pub(crate) struct ListedReplay {
    pub(crate) file: PathBuf,
    pub(crate) origin: &'static str,
    pub(crate) contents: Result<Summary, ReplayError>,
}

impl ReplayList {
    /// For the player's own files. Nothing in it is ever deleted.
    pub(crate) const KEPT: &str = "replays";
    pub(crate) const WATCHED: &str = "watch/replays";

    pub(crate) fn read(profile: &Path) -> Self {
        let mut entries = Vec::new();
        for (folder, origin) in FOLDERS {
            let files = fs::read_dir(profile.join(folder)).into_iter().flatten().flatten();
            let files = files.map(|file| file.path());
            let replays = files.filter(|file| file.extension().is_some_and(|it| it == EXTENSION));
            entries.extend(replays.map(|file| ListedReplay {
                contents: summary(&file),
                file,
                origin,
            }));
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

#[cfg(test)]
mod tests {
    use super::{super::playback::tests::FIXTURE, *};

    #[test]
    fn every_folder_is_listed_and_a_bad_file_comes_last_with_its_reason() {
        let (profile, replay) = (tempfile::tempdir().unwrap(), fs::read(FIXTURE).unwrap());
        for (file, bytes) in [
            ("replays/a.myriad-replay", &[][..]),
            ("replays/notes.txt", b"not listed"),
            ("play/replays/b.myriad-replay", &replay),
            ("host/replays/c.myriad-replay", &replay[..replay.len() * 9 / 10]),
            ("watch/replays/d.myriad-replay", &replay[..replay.len() / 50]),
        ] {
            let file = profile.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, bytes).unwrap();
        }

        let describe = |entry: &ListedReplay| match &entry.contents {
            Ok(summary) => format!("{} {:?}", entry.origin, summary.flaws()),
            Err(error) => error.to_string().rsplit_once(EXTENSION).unwrap().1[..12].to_owned(),
        };
        let lines: Vec<_> = ReplayList::read(profile.path()).0.iter().map(describe).collect();
        assert_eq!(
            lines,
            ["Hosted [CutOff(Tick(300))]", "Played []", " is empty, s", " is cut off "]
        );
    }
}

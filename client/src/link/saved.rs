//! The matches that are saved in the profile.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};

use myriad_local::{SaveKind, SaveListing, Saves};

/// Solo and hosted matches have a data folder each, so that one never displaces the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SaveFolder {
    Solo,
    Hosted,
}

/// A match that was shelved or kept.
#[derive(Clone)]
pub(crate) struct SavedMatch {
    pub(crate) folder: SaveFolder,
    pub(crate) listing: SaveListing,
    /// It is also the one that its folder goes on with, and may have a journal.
    pub(crate) is_latest: bool,
}

impl SaveFolder {
    pub(super) fn folder(self, profile: &Path) -> PathBuf {
        profile.join(match self {
            Self::Solo => "play",
            Self::Hosted => "host",
        })
    }

    pub(crate) fn saves(self, profile: &Path) -> Saves {
        Saves::in_data_dir(&self.folder(profile))
    }
}

impl SavedMatch {
    /// The newest first.
    pub(crate) fn list(profile: &Path) -> io::Result<Vec<Self>> {
        let mut matches = Vec::new();
        for folder in [SaveFolder::Solo, SaveFolder::Hosted] {
            let saves = folder.saves(profile);
            let latest = saves.unfinished_match();
            for listing in saves.list()?.into_iter().filter(|it| it.kind != SaveKind::Automatic) {
                let is_latest = latest.as_ref() == Some(&listing);
                matches.push(Self { folder, listing, is_latest });
            }
        }
        matches.sort_by_key(|it| Reverse(it.listing.saved_at));
        Ok(matches)
    }
}

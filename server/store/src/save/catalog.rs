//! The saves as people see them: listed, picked by name, and deleted on request.

use std::io;

use myriad_protocol::Tick;
use myriad_protocol::control::Name;
use serde::{Deserialize, Serialize};

use super::format::{self, Contents};
use super::names::{EXTENSION, within};
use super::records::About;
use super::retention::AutosaveList;
use super::{Label, Number, SaveFlaw, Saves};
use crate::StoreError;
use crate::disk::FileEntry;

/// Format 1 has no summary, so this is enough for all of its records.
const SUMMARY_BYTES: u64 = 4 << 20;
const SHORT_SUMMARY_BYTES: u64 = 64 << 10;

/// One save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveListing {
    /// Its file's name, without `.save`.
    pub name: String,
    pub kind: SaveKind,
    pub bytes: u64,
    /// Seconds since 1970, if the file says.
    pub saved_at: Option<u64>,
    pub preset: Option<String>,
    /// `None` for a lobby.
    pub tick: Option<Tick>,
    pub has_ended: bool,
    /// Those with a seat.
    pub players: Vec<Name>,
    /// Why this release cannot read it.
    pub problem: Option<String>,
}

/// Why a save is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SaveKind {
    /// One of the latest autosaves. No other kind is ever deleted by the server.
    Automatic,
    /// Its match made way for another.
    Shelved,
    /// Somebody asked for it, renamed it or put it there, or it is its match's only copy.
    Kept,
}

impl SaveListing {
    pub fn is_unfinished(&self) -> bool {
        self.tick.is_some() && !self.has_ended
    }
}

impl Saves {
    /// Every save, the newest first. This reads only the start of each, and changes nothing.
    pub fn list(&self) -> io::Result<Vec<SaveListing>> {
        let autosaves = AutosaveList::read(self);
        let files = self.files()?;
        let mut saves: Vec<_> =
            files.iter().filter_map(|it| self.listing(it, &autosaves)).collect();
        saves.sort_by_cached_key(|it| (it.saved_at, Number::of(&it.name), it.name.clone()));
        saves.reverse();
        Ok(saves)
    }

    /// The match that a server would go on with, unless that is over. This changes nothing.
    pub fn unfinished_match(&self) -> Option<SaveListing> {
        let (autosaves, files) = (AutosaveList::read(self), self.files().ok()?);
        let mut saves =
            self.resumable(&files).into_iter().filter_map(|it| self.listing(it.1, &autosaves));
        saves.find(|save| save.problem.is_none()).filter(SaveListing::is_unfinished)
    }

    /// For somebody who has asked for just that.
    pub fn delete(&self, save: &SaveListing) -> io::Result<()> {
        self.storage.remove(&within(&format!("{}{EXTENSION}", save.name)))
    }

    /// Offers `load` the save that somebody means by `name`, without its journal.
    pub fn load<T>(
        &self,
        name: &str,
        load: impl FnOnce(Contents) -> Result<T, SaveFlaw>,
    ) -> Result<T, StoreError> {
        let file = self.find(name)?;
        let bytes = self.read_save(&file)?;
        format::decode(&bytes).and_then(load).map_err(|flaw| StoreError::Unloadable {
            path: self.folder().join(&file.name),
            why: flaw.to_string(),
        })
    }

    /// By its file's name or path, or its number, or else the newest with that label.
    fn find(&self, wanted: &str) -> Result<FileEntry, StoreError> {
        let stem = |name: &str| name.strip_suffix(EXTENSION).unwrap_or(name).to_lowercase();
        let mut files = self.files().map_err(|cause| self.unusable("", cause))?;
        files.retain(|file| file.name.ends_with(EXTENSION));
        files.sort_by_key(|file| std::cmp::Reverse(Number::of(&file.name)));
        let own_path = files.iter().find(|it| self.folder().join(&it.name).as_os_str() == wanted);
        let name = stem(wanted.trim());
        let has_label = |file: &&FileEntry| {
            Number::of(&file.name)
                .is_some_and(|number| stem(&file.name) == format!("{number}-{name}"))
        };
        let number = name.parse().ok().map(Number);
        (own_path.or_else(|| files.iter().find(|file| stem(&file.name) == name)))
            .or_else(|| files.iter().find(has_label))
            .or_else(|| files.iter().find(|it| number.is_some() && Number::of(&it.name) == number))
            .cloned()
            .ok_or_else(|| StoreError::NoSuchSave { name: wanted.into(), folder: self.folder() })
    }

    pub(super) fn about(&self, name: &str) -> Result<About, SaveFlaw> {
        let read = |most| {
            format::about(&self.storage.read(&within(name), most).map_err(SaveFlaw::unreadable)?)
        };
        read(SHORT_SUMMARY_BYTES).or_else(|_| read(SUMMARY_BYTES))
    }

    fn listing(&self, file: &FileEntry, autosaves: &AutosaveList) -> Option<SaveListing> {
        let name = file.name.strip_suffix(EXTENSION)?.to_owned();
        let kind = match Number::of(&file.name) {
            Some(number) if file.name == number.labelled(&Label::shelved()) => SaveKind::Shelved,
            _ if autosaves.lists(&file.name) => SaveKind::Automatic,
            _ => SaveKind::Kept,
        };
        let about = self.about(&file.name);
        let (problem, about) = (about.as_ref().err().map(SaveFlaw::to_string), about.ok());
        Some(SaveListing {
            name,
            kind,
            bytes: file.bytes,
            saved_at: about.as_ref().and_then(|about| Some(about.filed?.unix_seconds)),
            preset: about.as_ref().map(|about| about.preset.clone()),
            tick: about.as_ref().and_then(|about| about.tick),
            has_ended: about.as_ref().is_some_and(|about| about.has_ended),
            players: about.map(|about| about.players).unwrap_or_default(),
            problem,
        })
    }
}

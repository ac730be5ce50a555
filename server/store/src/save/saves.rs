//! Writes a server's saves and starts their journals.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use myriad_protocol::Epoch;

use super::journal::{Entry, Journal, Origin};
use super::names::{FOLDER, within};
use super::records::Filed;
use super::retention::AutosaveList;
use super::{Label, Number, Occasion, Save, SaveError, Saved, format};
use crate::StoreError;
use crate::disk::{self, DataFolder, Disk, FileEntry, Storage};

/// The saves of one server. Clones are the same folder.
#[derive(Clone)]
pub struct Saves {
    pub storage: Arc<dyn Storage>,
}

impl Saves {
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Arc::new(storage) }
    }

    /// Those in a server's data folder. This touches nothing yet.
    pub fn in_data_dir(data_dir: &Path) -> Self {
        Self::new(Disk { root: data_dir.into(), claim: None })
    }

    /// The same for the server itself, once it is known that more can be written there.
    pub fn prepare(data: &Arc<DataFolder>) -> Result<Self, StoreError> {
        let path = data.path().join(FOLDER);
        disk::prepare(&path).map_err(|cause| StoreError::Data { path, cause })?;
        Ok(Self::new(Disk { root: data.path().into(), claim: Some(data.clone()) }))
    }

    /// Encodes, compresses and writes `save`, and only then lets an older autosave go.
    pub fn store(&self, save: &Save) -> Result<Saved, SaveError> {
        self.store_as(self.highest_number().next(), save)
    }

    /// Every file counts, even one that was set aside, so that no number is used twice.
    pub fn highest_number(&self) -> Number {
        let files = self.files().unwrap_or_default();
        files.iter().filter_map(|file| Number::of(&file.name)).max().unwrap_or_default()
    }

    pub fn store_as(&self, number: Number, save: &Save) -> Result<Saved, SaveError> {
        let unix_seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let bytes = format::encode(save, Filed { number, unix_seconds });
        let (game, records) = (save.records.game.id, &save.records);
        let written = match &save.occasion {
            Occasion::Routine | Occasion::Stop => {
                self.write_autosave(number, &bytes, game, records.is_unfinished())
            }
            Occasion::Asked(label) => self.write(number.labelled(label), &bytes),
            Occasion::Shelved => self
                .write(number.labelled(&Label::shelved()), &bytes)
                .inspect(|_| AutosaveList::read(self).note_shelved(game)),
        };
        let path = written.map_err(|cause| self.error(&cause))?;
        if save.occasion == Occasion::Stop {
            self.note_clean_stop(number);
        }
        Ok(Saved { path, tick: records.game.tick, bytes: bytes.len() as u64 })
    }

    /// Starts the journal of what follows `save`, which need not have been stored yet.
    pub fn start_journal(&self, number: Number, save: &Save) -> io::Result<Journal> {
        let log = self.storage.create_log(&within(&number.journal()))?;
        let mut journal = Journal { number, log, bytes: 0 };
        journal.append(&[Entry::Follows(Origin::of(&save.records.game))])?;
        Ok(journal)
    }

    /// False only if it is certain that somebody has deleted it.
    pub fn has_journal(&self, number: Number) -> bool {
        let read = self.storage.read(&within(&number.journal()), 0);
        !read.is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound)
    }

    pub fn error(&self, cause: &io::Error) -> SaveError {
        SaveError::new(&self.folder(), cause)
    }

    pub fn folder(&self) -> PathBuf {
        self.storage.root().join(FOLDER)
    }

    pub(super) fn files(&self) -> io::Result<Vec<FileEntry>> {
        self.storage.list(FOLDER)
    }

    fn write_autosave(
        &self,
        number: Number,
        bytes: &[u8],
        game: Epoch,
        is_unfinished: bool,
    ) -> io::Result<PathBuf> {
        let mut autosaves = AutosaveList::read(self);
        // First, or a crash in between would leave a save that is never cleared away.
        autosaves.expect(number, bytes, game, is_unfinished)?;
        self.write(number.autosave(), bytes).inspect(|_| autosaves.prune(number))
    }

    fn write(&self, name: String, bytes: &[u8]) -> io::Result<PathBuf> {
        self.storage.write(&within(&name), bytes).map(|()| self.folder().join(name))
    }
}

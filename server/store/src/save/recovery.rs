//! Finds the save that a server carries on from, and the journal that follows it.

use std::io::{self, ErrorKind};

use myriad_protocol::codec;
use tracing::{error, info};

use super::format::{self, Contents};
use super::journal::{self, Entry, Origin};
use super::names::{EXTENSION, within};
use super::{MAX_BYTES, Number, SaveFlaw, Saves};
use crate::StoreError;
use crate::disk::FileEntry;

/// Names the save with which the server stopped in good order. Being a file of its own, it can be
/// taken back even on a full disk.
const CLEAN_STOP: &str = "progress";
const CLEAN_STOP_TAG: u32 = 1;

/// What happened after the state that is being resumed, and so has been undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Nothing,
    /// Whatever had not reached the journal.
    Moments,
    Unknown,
}

impl Saves {
    /// Offers `resume` the newest save that is not damaged. It must change nothing when it finds a
    /// flaw.
    pub fn recover(
        &self,
        mut resume: impl FnMut(Contents, Loss) -> Result<(), SaveFlaw>,
    ) -> Result<(), StoreError> {
        let files = self.files().map_err(|cause| self.unusable("", cause))?;
        let clean_stop = self.storage.read(&within(CLEAN_STOP), 64).unwrap_or_default();
        let candidates = self.resumable(&files);
        for &(number, file) in &candidates {
            let bytes = self.read_save(file)?;
            let (mut contents, name) = match format::decode(&bytes) {
                Err(SaveFlaw::Damaged(how)) => {
                    self.set_aside(&file.name, how, &files)?;
                    continue;
                }
                decoded => (decoded.map_err(|it| self.refusal(&file.name, it))?, &file.name),
            };
            let replaces_damaged = files.iter().any(|other| {
                let is_aside = other.name.contains(".save.damaged");
                Number::of(&other.name) > Some(number)
                    && (is_aside || candidates.iter().any(|(_, it)| it.name == other.name))
            });
            let entries =
                self.read_journals(number, Origin::of(&contents.records.game), replaces_damaged)?;
            let loss = match (clean_stop == clean_stop_note(number), entries.is_empty()) {
                (true, _) => Loss::Nothing,
                (false, false) => Loss::Moments,
                (false, true) => Loss::Unknown,
            };
            contents.sequel = Some(journal::apply(entries, &mut contents.records));
            resume(contents, loss).map_err(|flaw| self.refusal(name, flaw))?;
            info!(path = %self.folder().join(name).display(), "read a save");
            return Ok(());
        }
        if !candidates.is_empty() {
            error!("every save is damaged, so the server starts afresh");
        }
        Ok(())
    }

    /// If this fails, the next start takes the stop for a crash, and loses nothing by it.
    pub(super) fn note_clean_stop(&self, number: Number) {
        self.storage.write(&within(CLEAN_STOP), &clean_stop_note(number)).ok();
    }

    /// Once the match moves on, the save is no longer all that has happened.
    pub fn forget_clean_stop(&self) -> Result<(), StoreError> {
        match self.storage.remove(&within(CLEAN_STOP)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(self.unusable(CLEAN_STOP, cause))
            }
            _ => Ok(()),
        }
    }

    /// The newest first. A name that only happens to start with a number does not count.
    pub(super) fn resumable<'a>(&self, files: &'a [FileEntry]) -> Vec<(Number, &'a FileEntry)> {
        let saves = files.iter().filter(|file| file.name.ends_with(EXTENSION));
        let mut saves: Vec<_> = saves.filter_map(|it| Some((Number::of(&it.name)?, it))).collect();
        saves.retain(|&(number, file)| {
            let own_number = || Some(self.about(&file.name).ok()?.filed?.number);
            file.name == number.autosave() || own_number() == Some(number)
        });
        saves.sort_by_key(|&(number, file)| std::cmp::Reverse((number, &file.name)));
        saves
    }

    pub(super) fn read_save(&self, file: &FileEntry) -> Result<Vec<u8>, StoreError> {
        if file.bytes > MAX_BYTES {
            let why = format!("it is over the limit of {} MiB", MAX_BYTES >> 20);
            return Err(self.refusal(&file.name, SaveFlaw::Unreadable(why)));
        }
        let bytes = self.storage.read(&within(&file.name), MAX_BYTES);
        bytes.map_err(|cause| self.unusable(&file.name, cause))
    }

    /// Follows one journal into the next. Old ones count only where a later save is damaged: if it
    /// has been moved away instead, somebody means to go back.
    fn read_journals(
        &self,
        mut number: Number,
        origin: Origin,
        even_old: bool,
    ) -> Result<Vec<Entry>, StoreError> {
        let mut entries = self.read_journal(number, even_old)?;
        if !matches!(entries.first(), Some(Entry::Follows(it)) if *it == origin) {
            return Ok(Vec::new());
        }
        while let Some(&Entry::Continues(next)) = entries.last()
            && next > number
        {
            number = next;
            entries.extend(self.read_journal(number, even_old)?);
        }
        Ok(entries)
    }

    fn read_journal(&self, number: Number, even_old: bool) -> Result<Vec<Entry>, StoreError> {
        for name in [number.journal()].into_iter().chain(even_old.then(|| number.old_journal())) {
            match self.storage.read(&within(&name), MAX_BYTES) {
                Ok(bytes) => return journal::read(&bytes).map_err(|it| self.refusal(&name, it)),
                Err(cause) if cause.kind() == ErrorKind::NotFound => {}
                Err(cause) => return Err(self.unusable(&name, cause)),
            }
        }
        Ok(Vec::new())
    }

    fn set_aside(&self, name: &str, how: &str, taken: &[FileEntry]) -> Result<(), StoreError> {
        let mut aside = format!("{name}.damaged");
        while taken.iter().any(|file| file.name == aside) {
            aside.push_str("-again");
        }
        let renamed = self.storage.rename(&within(name), &within(&aside));
        renamed.map_err(|cause| self.unusable(name, cause))?;
        error!("{} is damaged ({how}); it is kept as {aside}", self.folder().join(name).display());
        Ok(())
    }

    fn refusal(&self, name: &str, flaw: SaveFlaw) -> StoreError {
        let path = self.folder().join(name);
        match flaw {
            SaveFlaw::Newer { version } => {
                StoreError::NewerSave { path, version, known: format::VERSION }
            }
            flaw => StoreError::UnreadableSave { path, why: flaw.to_string() },
        }
    }

    pub(super) fn unusable(&self, name: &str, cause: io::Error) -> StoreError {
        StoreError::Data { path: self.folder().join(name), cause }
    }
}

fn clean_stop_note(number: Number) -> Vec<u8> {
    codec::encode(&(CLEAN_STOP_TAG, number.0))
}

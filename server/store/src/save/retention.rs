//! Decides which saves and journals a server deletes.
//!
//! A name proves nothing, since people rename saves and copy them back. So the server keeps a
//! list of the autosaves that it has written, and deletes no other.

use std::io::{self, ErrorKind};

use myriad_protocol::Epoch;
use serde::{Deserialize, Serialize};
use tracing::{info, warn};

use super::names::within;
use super::{MAX_BYTES, Number, Saves, format};

const FILE: &str = ".automatic";
const MAX_FILE_BYTES: u64 = 1 << 20;
const KEPT: usize = 3;

pub(super) struct AutosaveList<'a> {
    saves: &'a Saves,
    /// Oldest first.
    entries: Vec<Autosave>,
}

#[derive(Serialize, Deserialize)]
struct Autosave {
    number: Number,
    seal: String,
    game: Epoch,
    /// Its match was unfinished, and has not been shelved since.
    is_needed: bool,
}

impl<'a> AutosaveList<'a> {
    /// Without a sound list, every save counts as somebody else's.
    pub(super) fn read(saves: &'a Saves) -> Self {
        let bytes = saves.storage.read(&within(FILE), MAX_FILE_BYTES).unwrap_or_default();
        Self { saves, entries: serde_json::from_slice(&bytes).unwrap_or_default() }
    }

    pub(super) fn lists(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.number.autosave() == name)
    }

    /// Notes an autosave that is about to be written, and forgets those that are not there.
    pub(super) fn expect(
        &mut self,
        number: Number,
        file: &[u8],
        game: Epoch,
        is_unfinished: bool,
    ) -> io::Result<()> {
        let files = self.saves.files()?;
        self.entries.retain(|entry| files.iter().any(|it| it.name == entry.number.autosave()));
        let seal = format::seal(file);
        self.entries.push(Autosave { number, seal, game, is_needed: is_unfinished });
        self.write()
    }

    /// If this is not written, one autosave more is kept.
    pub(super) fn note_shelved(mut self, game: Epoch) {
        let of_game = self.entries.iter_mut().filter(|entry| entry.game == game);
        of_game.for_each(|entry| entry.is_needed = false);
        self.write().ok();
    }

    /// Call it once the autosave `newest` is on the disk.
    pub(super) fn prune(mut self, newest: Number) {
        let oldest =
            |autosaves: &Self| autosaves.entries.first().map_or(newest, |entry| entry.number);
        let (before, count) = (oldest(&self), self.entries.len());
        while self.entries.len() > KEPT {
            let old = self.entries.remove(0);
            let name = old.number.autosave();
            if old.is_needed && self.entries.iter().all(|later| later.game != old.game) {
                info!("{name} is the only copy of an unfinished match, and is kept for good");
            } else if self.is_as_written(&old) {
                self.remove(&name);
            }
        }
        if self.entries.len() < count {
            self.write().ok();
        }
        self.retire_journals(before..oldest(&self), newest);
    }

    /// A journal is of use for as long as its save is, in case a later save turns out damaged. But
    /// under its first name it would undo a rollback.
    fn retire_journals(&self, unwanted: std::ops::Range<Number>, newest: Number) {
        for file in self.saves.files().unwrap_or_default() {
            let Some(number) = Number::of(&file.name).filter(|&it| it < newest) else { continue };
            let (journal, old) = (number.journal(), number.old_journal());
            if unwanted.contains(&number) && [&journal, &old].contains(&&file.name) {
                self.remove(&file.name);
            } else if file.name == journal && number >= unwanted.start {
                self.saves.storage.rename(&within(&journal), &within(&old)).ok();
            }
        }
    }

    fn is_as_written(&self, save: &Autosave) -> bool {
        let file = self.saves.storage.read(&within(&save.number.autosave()), MAX_BYTES);
        file.is_ok_and(|file| format::seal(&file) == save.seal)
    }

    fn remove(&self, name: &str) {
        match self.saves.storage.remove(&within(name)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                warn!("cannot remove {}: {cause}", self.saves.folder().join(name).display());
            }
            _ => {}
        }
    }

    fn write(&self) -> io::Result<()> {
        self.saves.storage.write(&within(FILE), &serde_json::to_vec(&self.entries)?)
    }
}

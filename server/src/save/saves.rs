//! The saves of one server: numbered, the last three kept, and the newest sound one resumed.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use myriad_protocol::{Tick, Ticks, codec};
use tracing::{error, info, warn};

use super::Flaw;
use super::format::{self, Contents};
use super::records::{Match, Progress, Stage};
use super::storage::Disk;
use super::{Durability, Save, SaveError, Saved, Storage, folder};
use crate::ServerError;

const FOLDER: &str = "saves";
const PROGRESS: &str = "progress";
const KEPT: usize = 3;

/// The saves of one server.
pub struct Saves {
    storage: Box<dyn Storage>,
}

/// What happened after the save that is being resumed, and so has been undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Nothing,
    About(Ticks),
    Unknown,
}

/// A saved match that nobody has won yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnfinishedMatch {
    pub preset: String,
    pub tick: Tick,
}

impl Saves {
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self { storage: Box::new(storage) }
    }

    /// Those in a server's data folder. This touches nothing yet.
    pub fn in_data_dir(data_dir: &Path) -> Self {
        Self::new(Disk(data_dir.join(FOLDER)))
    }

    /// The same, once it is known that more can be written there.
    pub(crate) fn prepare(data_dir: &Path) -> Result<Self, ServerError> {
        let path = data_dir.join(FOLDER);
        folder::prepare(&path).map_err(|cause| ServerError::Data { path, cause })?;
        Ok(Self::in_data_dir(data_dir))
    }

    /// The match that a server would go on with. This changes nothing.
    pub fn unfinished_match(&self) -> Option<UnfinishedMatch> {
        let newest =
            numbers(&self.storage.list().ok()?).into_iter().find_map(
                |number| match format::decode(&self.storage.read(&name(number)).ok()?) {
                    Err(Flaw::Damaged(_)) => None,
                    result => Some(result.map(|contents| contents.records)),
                },
            );
        let records = newest?.ok().filter(|records| records.game.stage != Stage::Ended)?;
        let preset = records.settings.setup.rules.name().to_owned();
        Some(UnfinishedMatch { preset, tick: records.game.tick? })
    }

    /// Encodes, compresses and writes `save`, and only then lets the oldest go.
    pub fn store(&mut self, save: &Save) -> Result<Saved, SaveError> {
        self.try_store(save).map_err(|cause| {
            let folder = self.storage.folder().to_owned();
            match cause.kind() {
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => SaveError::DiskFull(folder),
                _ => SaveError::Unwritable { folder, cause: cause.to_string() },
            }
        })
    }

    fn try_store(&mut self, save: &Save) -> io::Result<Saved> {
        let names = self.storage.list()?;
        // Those that were set aside count too, so that no number is used twice.
        let highest = names.iter().filter_map(|name| number_in(name)).max();
        let (number, bytes) = (highest.unwrap_or(0).saturating_add(1), format::encode(save));
        self.storage.write(&name(number), &bytes, Durability::PowerCut)?;
        if save.is_last {
            self.note(Progress::Stopped { save: number });
        }
        for old in numbers(&names).into_iter().skip(KEPT - 1).map(name) {
            if let Err(cause) = self.storage.remove(&old) {
                warn!("cannot remove the old save {}: {cause}", self.path(&old).display());
            }
        }
        let (path, tick) = (self.path(&name(number)), save.records.game.tick);
        Ok(Saved { path, tick, bytes: bytes.len() as u64 })
    }

    /// If this fails, so will the next save, which says why.
    pub(crate) fn note(&mut self, progress: Progress) {
        let durability = match progress {
            Progress::Reached { .. } => Durability::Kill,
            Progress::Stopped { .. } => Durability::PowerCut,
        };
        self.storage.write(PROGRESS, &codec::encode(&progress), durability).ok();
    }

    /// Offers `resume` each save, the newest first, until it takes one. It must change nothing
    /// when it finds a flaw.
    pub(crate) fn load(
        &mut self,
        mut resume: impl FnMut(Contents, Loss) -> Result<(), Flaw>,
    ) -> Result<(), ServerError> {
        let names = self.storage.list().map_err(|cause| self.unusable("", cause))?;
        let progress = self.storage.read(PROGRESS).ok();
        let progress = progress.and_then(|bytes| codec::decode(&bytes).ok());
        let numbers = numbers(&names);
        for &number in &numbers {
            let (name, path) = (name(number), self.path(&name(number)));
            let file = match self.storage.read(&name) {
                Err(cause) if cause.kind() == ErrorKind::FileTooLarge => {
                    self.set_aside(&name, &cause.to_string(), &names)?;
                    continue;
                }
                file => file.map_err(|cause| self.unusable(&name, cause))?,
            };
            let resumed = format::decode(&file).and_then(|contents| {
                let loss = loss(progress, number, &contents.records.game);
                resume(contents, loss)
            });
            match resumed {
                Ok(()) => {
                    info!(path = %path.display(), "read a save");
                    return self.forget_progress();
                }
                Err(Flaw::Newer { version }) => {
                    return Err(ServerError::NewerSave { path, version, known: format::VERSION });
                }
                Err(Flaw::Damaged(how)) => self.set_aside(&name, &how, &names)?,
            }
        }
        if !numbers.is_empty() {
            error!("no save is sound, so the server starts afresh");
        }
        Ok(())
    }

    /// Once the match moves on, the save is no longer all that has happened.
    fn forget_progress(&mut self) -> Result<(), ServerError> {
        match self.storage.remove(PROGRESS) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(self.unusable(PROGRESS, cause))
            }
            _ => Ok(()),
        }
    }

    fn set_aside(&mut self, name: &str, how: &str, taken: &[String]) -> Result<(), ServerError> {
        let mut aside = format!("{name}.damaged");
        while taken.contains(&aside) {
            aside.push_str("-again");
        }
        self.storage.rename(name, &aside).map_err(|cause| self.unusable(name, cause))?;
        error!("{} is damaged ({how}); it is kept as {aside}", self.path(name).display());
        Ok(())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.storage.folder().join(name)
    }

    fn unusable(&self, name: &str, cause: io::Error) -> ServerError {
        ServerError::Data { path: self.path(name), cause }
    }
}

fn loss(progress: Option<Progress>, number: u64, saved: &Match) -> Loss {
    match (progress, saved.tick) {
        (Some(Progress::Stopped { save }), _) if save == number => Loss::Nothing,
        (Some(Progress::Reached { game, tick }), Some(saved_at)) if game == saved.id => {
            Loss::About(tick.since(saved_at))
        }
        _ => Loss::Unknown,
    }
}

fn name(number: u64) -> String {
    format!("{number:06}.save")
}

fn number_in(name: &str) -> Option<u64> {
    name.split_once(".save")?.0.parse().ok()
}

/// Of the saves among `names`, the newest first.
fn numbers(names: &[String]) -> Vec<u64> {
    let saves = names.iter().filter_map(|file| number_in(file).filter(|&n| name(n) == *file));
    let mut numbers: Vec<_> = saves.collect();
    numbers.sort_unstable_by(|a, b| b.cmp(a));
    numbers
}

//! A running server's claim to its data folder, which outlasts that folder's deletion.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use myriad_platform::files;
use same_file::Handle;
use serde::Serialize;
use tracing::warn;

use crate::StoreError;

const LOCK: &str = "server.lock";
/// [`DataFolder::is_unused`] holds the lock for an instant, which must not keep a server out.
const LOCK_RETRY: Duration = Duration::from_millis(50);

/// Keeps other servers out until it is dropped. The system lets go even of a killed server's lock.
pub struct DataFolder {
    path: PathBuf,
    state: Mutex<Claim>,
}

struct Claim {
    lock: Handle,
    /// The files that the invite and the admin depend on, by name.
    essentials: BTreeMap<&'static str, Essential>,
    /// How many more calls of [`DataFolder::mend`] write everything again.
    rewrites_due: u8,
}

struct Essential {
    content: toml::Table,
    is_written: bool,
}

impl DataFolder {
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        prepare(path).map_err(|cause| StoreError::Data { path: path.to_owned(), cause })?;
        let lock = lock(path).map_err(|cause| match cause.kind() {
            ErrorKind::ResourceBusy => StoreError::DataInUse(path.to_owned()),
            _ => StoreError::Data { path: path.join(LOCK), cause },
        })?;
        let state = Claim { lock, essentials: BTreeMap::new(), rewrites_due: 0 };
        Ok(Self { path: path.to_owned(), state: Mutex::new(state) })
    }

    /// Whether it is certain that no server runs in `path`. A lock is not copied with its folder.
    pub fn is_unused(path: &Path) -> bool {
        match File::open(path.join(LOCK)) {
            Ok(file) => file.try_lock_shared().is_ok(),
            Err(cause) => cause.kind() == ErrorKind::NotFound,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a small file unless it says that already, and again whenever the folder is deleted.
    /// If the disk has no room for it now, it is written as soon as there is.
    pub fn keep(&self, name: &'static str, content: &impl Serialize) -> io::Result<()> {
        let content = toml::Table::try_from(content).map_err(io::Error::other)?;
        let path = self.path.join(name);
        let mut state = self.state();
        let old = files::read::<toml::Table>(&path).ok().flatten().unwrap_or_default();
        let is_there = content.iter().all(|(key, value)| old.get(key) == Some(value));
        let written = if is_there { Ok(()) } else { files::write(&path, &content) };
        state.essentials.insert(name, Essential { content, is_written: written.is_ok() });
        written
    }

    /// Takes the folder again if it has been deleted, unless another server was quicker.
    pub(crate) fn reclaim(&self) -> io::Result<()> {
        let mut state = self.state();
        if Handle::from_path(self.path.join(LOCK)).is_ok_and(|there| there == state.lock) {
            return Ok(());
        }
        files::create_folder(&self.path)?;
        state.lock = lock(&self.path)?;
        // Twice, since whatever deletes the folder may still be at it.
        state.rewrites_due = 2;
        warn!("{} was deleted while in use, and is made again", self.path.display());
        Ok(())
    }

    /// A file that was deleted by itself stays deleted, since that is how a key is revoked.
    pub(crate) fn mend(&self) -> bool {
        if self.reclaim().is_err() {
            return false;
        }
        let mut state = self.state();
        let was_deleted = state.rewrites_due > 0;
        state.rewrites_due = state.rewrites_due.saturating_sub(1);
        for (name, file) in &mut state.essentials {
            if was_deleted || !file.is_written {
                file.is_written = files::write(&self.path.join(name), &file.content).is_ok();
            }
        }
        was_deleted
    }

    fn state(&self) -> MutexGuard<'_, Claim> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn lock(folder: &Path) -> io::Result<Handle> {
    let file = File::options().create(true).append(true).read(true).open(folder.join(LOCK))?;
    let retry = |_| {
        std::thread::sleep(LOCK_RETRY);
        file.try_lock()
    };
    match file.try_lock().or_else(retry) {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            return Err(io::Error::new(ErrorKind::ResourceBusy, "another server has taken it"));
        }
        // Some network file systems have no locks, which is no reason not to play.
        Err(TryLockError::Error(cause)) => {
            warn!("cannot lock {} ({cause}); run only one server in it", folder.display());
        }
    }
    Handle::from_file(file)
}

/// Makes `folder` if need be, and finds out now whether files can be made in it.
pub(crate) fn prepare(folder: &Path) -> io::Result<()> {
    files::create_folder(folder)?;
    match tempfile::tempfile_in(folder).map_err(|error| error.kind()) {
        // A full disk must not keep a saved match from going on. The next save reports it.
        Ok(_) | Err(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => Ok(()),
        Err(kind) => Err(io::Error::new(kind, format!("it is not writable ({kind})"))),
    }
}

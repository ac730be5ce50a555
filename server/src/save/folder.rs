//! The data folder: made, checked and locked before anything else touches it.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

use myriad_session::files;
use tracing::warn;

use crate::ServerError;

const LOCK: &str = "server.lock";

/// Keeps other servers out until it is dropped. The system lets go even of a killed server's lock.
pub(crate) struct DataFolder {
    _lock: File,
}

impl DataFolder {
    pub(crate) fn open(path: &Path) -> Result<Self, ServerError> {
        let unusable = |cause| ServerError::Data { path: path.to_owned(), cause };
        prepare(path).map_err(unusable)?;
        let lock = File::options().create(true).append(true).read(true).open(path.join(LOCK));
        let lock = lock.map_err(|cause| ServerError::Data { path: path.join(LOCK), cause })?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(ServerError::DataInUse(path.to_owned())),
            // Some network file systems have no locks, which is no reason not to play.
            Err(TryLockError::Error(cause)) => {
                warn!("cannot lock {} ({cause}); run only one server in it", path.display());
            }
        }
        Ok(Self { _lock: lock })
    }
}

/// Makes `folder` if need be, and finds out now whether files can be made in it.
pub(super) fn prepare(folder: &Path) -> io::Result<()> {
    files::create_folder(folder)?;
    match tempfile::tempfile_in(folder).map_err(|error| error.kind()) {
        // A full disk must not keep a saved match from going on. The next save reports it.
        Ok(_) | Err(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => Ok(()),
        Err(kind) => Err(io::Error::new(kind, format!("it is not writable ({kind})"))),
    }
}

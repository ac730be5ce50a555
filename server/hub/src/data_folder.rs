//! The hub's data folder, which one hub has to itself.

use std::fs::{File, TryLockError};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use myriad_platform::files;
use serde::{Deserialize, Serialize};

use crate::error::HubError;

const LOCK: &str = "lock";
const RUNNING: &str = "hub.toml";

/// Locked until it is dropped.
pub(crate) struct DataFolder {
    path: PathBuf,
    _lock: File,
}

#[derive(Serialize, Deserialize)]
struct Running {
    loopback: SocketAddr,
}

impl DataFolder {
    /// `loopback` is where `health` will find this hub.
    pub(crate) fn open(path: &Path, loopback: SocketAddr) -> Result<Self, HubError> {
        let unusable = |cause| HubError::Folder { path: path.into(), cause };
        files::create_folder(path).map_err(unusable)?;
        let lock = File::create(path.join(LOCK)).map_err(unusable)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => HubError::InUse(path.into()),
            TryLockError::Error(cause) => unusable(cause),
        })?;
        files::write(&path.join(RUNNING), &Running { loopback }).map_err(unusable)?;
        Ok(Self { path: std::path::absolute(path).map_err(unusable)?, _lock: lock })
    }

    /// A folder inside it that only this account can read.
    pub(crate) fn folder(&self, name: &str) -> Result<PathBuf, HubError> {
        let path = self.path.join(name);
        match files::create_folder(&path) {
            Ok(()) => Ok(path),
            Err(cause) => Err(HubError::Folder { path, cause }),
        }
    }

    /// Where the hub that last ran from `path` listened on loopback.
    pub(crate) fn loopback(path: &Path) -> io::Result<SocketAddr> {
        let running: Option<Running> = files::read(&path.join(RUNNING))?;
        running.map(|it| it.loopback).ok_or(io::Error::other("no hub has run from there"))
    }
}

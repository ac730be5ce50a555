//! What saving needs of a disk, so that tests can put a faulty one in its place.

mod data_folder;
mod file_system;

use std::io;
use std::path::Path;
use std::sync::Arc;

pub use self::data_folder::DataFolder;
pub(crate) use self::data_folder::prepare;
pub(crate) use self::file_system::Disk;

/// A data folder. Paths are relative to it, with `/` between their parts.
pub trait Storage: Send + Sync {
    /// For messages.
    fn root(&self) -> &Path;
    /// A folder that does not exist is empty.
    fn list(&self, folder: &str) -> io::Result<Vec<FileEntry>>;
    /// The file, or its first `most` bytes.
    fn read(&self, path: &str, most: u64) -> io::Result<Vec<u8>>;
    /// Either the whole file appears, and outlasts a power cut, or nothing changes.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;
    /// Makes a new, empty file.
    fn create_log(&self, path: &str) -> io::Result<Arc<dyn Log>>;
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
    /// The file stays gone after a power cut.
    fn remove(&self, path: &str) -> io::Result<()>;
    /// `None` if the system does not say.
    fn free_bytes(&self) -> Option<u64>;
    /// Makes the folder again if it has been deleted. True once for each time that it was.
    fn mend(&self) -> bool;
}

/// A file that only grows. One thread may append while another syncs.
pub trait Log: Send + Sync {
    /// The bytes outlast the process. A failure may leave some of them behind.
    fn append(&self, bytes: &[u8]) -> io::Result<()>;
    /// All that has been appended outlasts a power cut.
    fn sync(&self) -> io::Result<()>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileEntry {
    pub name: String,
    pub bytes: u64,
}

//! [`Storage`] on the real file system.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use myriad_platform::files;

use super::{DataFolder, FileEntry, Log, Storage};

pub(crate) struct Disk {
    pub(crate) root: PathBuf,
    /// A running server's claim to `root`.
    pub(crate) claim: Option<Arc<DataFolder>>,
}

struct LogFile {
    file: File,
    path: PathBuf,
    name_is_synced: Once,
}

impl Disk {
    /// Refuses to touch a folder that another server has taken over.
    fn for_writing(&self, path: &str) -> io::Result<PathBuf> {
        self.claim.as_deref().map(DataFolder::reclaim).transpose()?;
        let path = self.root.join(path);
        // The host may have cleared the saves away meanwhile.
        path.parent().map(files::create_folder).transpose()?;
        Ok(path)
    }
}

impl Storage for Disk {
    fn root(&self) -> &Path {
        &self.root
    }

    fn list(&self, folder: &str) -> io::Result<Vec<FileEntry>> {
        let entries = match fs::read_dir(self.root.join(folder)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let describe = |entry: fs::DirEntry| FileEntry {
            name: entry.file_name().to_string_lossy().into_owned(),
            bytes: fs::metadata(entry.path()).map_or(0, |metadata| metadata.len()),
        };
        entries.map(|entry| entry.map(describe)).collect()
    }

    fn read(&self, path: &str, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(self.root.join(path))?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let extension = path.rsplit(['.', '/']).next().unwrap_or(path);
        let path = self.for_writing(path)?;
        // Every save passes through `save.tmp`, so kills in mid-write leave one stray file in all.
        let partial = path.with_file_name(format!("{extension}.tmp"));
        let fill = |mut file: File| file.write_all(bytes).and_then(|()| file.sync_all());
        let written =
            File::create(&partial).and_then(fill).and_then(|()| fs::rename(&partial, &path));
        match written {
            Ok(()) => files::sync_name(&path),
            Err(_) => drop(fs::remove_file(partial)),
        }
        written
    }

    fn create_log(&self, path: &str) -> io::Result<Arc<dyn Log>> {
        let path = self.for_writing(path)?;
        let file = File::options().create_new(true).append(true).open(&path)?;
        Ok(Arc::new(LogFile { file, path, name_is_synced: Once::new() }))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.root.join(from), self.for_writing(to)?)
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        let path = self.for_writing(path)?;
        fs::remove_file(&path).inspect(|()| files::sync_name(&path))
    }

    fn free_bytes(&self) -> Option<u64> {
        fs4::available_space(&self.root).ok()
    }

    fn mend(&self) -> bool {
        self.claim.as_deref().is_some_and(DataFolder::mend)
    }
}

impl Log for LogFile {
    fn append(&self, bytes: &[u8]) -> io::Result<()> {
        (&self.file).write_all(bytes)
    }

    fn sync(&self) -> io::Result<()> {
        self.name_is_synced.call_once(|| files::sync_name(&self.path));
        self.file.sync_data()
    }
}

//! Where saves are kept: a flat folder of files that are replaced whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use myriad_protocol::limits::read_within;
use myriad_session::files;

use super::MAX_BYTES;

/// What a write must survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    Kill,
    PowerCut,
}

/// A folder, or something that stands in for one.
pub trait Storage: Send {
    /// For messages.
    fn folder(&self) -> &Path;
    /// The names of its files.
    fn list(&self) -> io::Result<Vec<String>>;
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;
    /// Either the whole file appears, or nothing changes.
    fn write(&mut self, name: &str, bytes: &[u8], durability: Durability) -> io::Result<()>;
    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;
    fn remove(&mut self, name: &str) -> io::Result<()>;
}

pub(super) struct Disk(pub(super) PathBuf);

impl Storage for Disk {
    fn folder(&self) -> &Path {
        &self.0
    }

    fn list(&self) -> io::Result<Vec<String>> {
        let entries = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let file = File::open(self.0.join(name))?;
        match file.metadata()?.len() {
            ..=MAX_BYTES => read_within(file, MAX_BYTES),
            _ => {
                let why = format!("it is over the limit of {} MiB", MAX_BYTES >> 20);
                Err(io::Error::new(ErrorKind::FileTooLarge, why))
            }
        }
    }

    fn write(&mut self, name: &str, bytes: &[u8], durability: Durability) -> io::Result<()> {
        // The host may have cleared the saves away meanwhile.
        files::create_folder(&self.0)?;
        // Every save passes through `save.tmp`, so kills in mid-write leave one stray file in all.
        let partial = self.0.join(format!("{}.tmp", name.rsplit('.').next().unwrap_or(name)));
        let written = fill(&partial, bytes, durability)
            .and_then(|()| fs::rename(&partial, self.0.join(name)));
        if written.is_err() {
            fs::remove_file(partial).ok();
        } else if cfg!(unix) && durability == Durability::PowerCut {
            // The new name must be on the disk before an old save goes. Not every file system can.
            File::open(&self.0).and_then(|folder| folder.sync_all()).ok();
        }
        written
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }
}

fn fill(path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    match durability {
        Durability::Kill => Ok(()),
        Durability::PowerCut => file.sync_all(),
    }
}

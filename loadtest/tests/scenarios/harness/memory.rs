//! A disk in memory, which can be made full.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use myriad_server::save::{Durability, Storage};

/// Clones are the same disk.
#[derive(Clone, Default)]
pub(crate) struct Memory(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<String, Vec<u8>>,
    full: bool,
}

impl Memory {
    pub(crate) fn files(&self) -> BTreeMap<String, Vec<u8>> {
        self.lock().files.clone()
    }

    pub(crate) fn set_full(&self, full: bool) {
        self.lock().full = full;
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap()
    }
}

impl Storage for Memory {
    fn folder(&self) -> &Path {
        Path::new("memory")
    }

    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.lock().files.keys().cloned().collect())
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        Ok(self.lock().files.get(name).ok_or(ErrorKind::NotFound)?.clone())
    }

    fn write(&mut self, name: &str, bytes: &[u8], _: Durability) -> io::Result<()> {
        if self.lock().full {
            return Err(ErrorKind::StorageFull.into());
        }
        self.lock().files.insert(name.into(), bytes.into());
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        let files = &mut self.lock().files;
        let bytes = files.remove(from).ok_or(ErrorKind::NotFound)?;
        files.insert(to.into(), bytes);
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.lock().files.remove(name).ok_or(ErrorKind::NotFound)?;
        Ok(())
    }
}

//! A disk in memory that fills up, fails, tears writes and loses power when it is told to.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use fastrand::Rng;
use myriad_store::disk::{FileEntry, Log, Storage};

/// Clones are the same disk.
#[derive(Clone, Default)]
pub struct MemoryDisk(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    files: BTreeMap<String, File>,
    logs_made: u64,
    is_full: bool,
    /// Of the coming changes, how many succeed, and how many then fail.
    failures: (u32, u32),
}

struct File {
    bytes: Vec<u8>,
    /// How much of it outlasts a power cut. `None` if not even its name does.
    synced: Option<usize>,
    /// Names a log, whatever it is renamed to.
    log: Option<u64>,
}

struct OpenLog(MemoryDisk, u64);

impl MemoryDisk {
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        self.lock().files.iter().map(|(path, file)| (path.clone(), file.bytes.clone())).collect()
    }

    /// The memory that its files take.
    pub fn heap_bytes(&self) -> usize {
        self.lock().files.values().map(|file| file.bytes.capacity()).sum()
    }

    /// Files can still be deleted and renamed.
    pub fn set_full(&self, is_full: bool) {
        self.lock().is_full = is_full;
    }

    /// After `good` more changes, `bad` of them fail.
    pub fn fail(&self, good: u32, bad: u32) {
        self.lock().failures = (good, bad);
    }

    /// What has not been synced is lost from some point on. It may leave zeros or rubbish behind.
    pub fn cut_power(&self, rng: &mut Rng) {
        self.lock().files.retain(|_, file| {
            let (length, synced) = (file.bytes.len(), file.synced);
            let kept = if rng.bool() {
                synced.unwrap_or(0)
            } else {
                rng.usize(synced.unwrap_or(0)..=length)
            };
            match rng.u8(..3) {
                0 => file.bytes[kept..].fill(0),
                1 => file.bytes[kept..].fill_with(|| rng.u8(..)),
                _ => file.bytes.truncate(kept),
            }
            file.synced = Some(file.bytes.len());
            synced.is_some() || rng.bool()
        });
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }
}

impl State {
    fn attempt(&mut self, takes_room: bool) -> io::Result<()> {
        match &mut self.failures {
            _ if takes_room && self.is_full => return Err(ErrorKind::StorageFull.into()),
            (_, 0) => {}
            (0, bad) => {
                *bad -= 1;
                return Err(io::Error::other("input/output error"));
            }
            (good, _) => *good -= 1,
        }
        Ok(())
    }

    /// Like a real one, a deleted log takes writes that go nowhere.
    fn log(&mut self, id: u64) -> Option<&mut File> {
        self.files.values_mut().find(|file| file.log == Some(id))
    }
}

impl Storage for MemoryDisk {
    fn root(&self) -> &Path {
        Path::new("memory")
    }

    fn list(&self, folder: &str) -> io::Result<Vec<FileEntry>> {
        let entry = |(path, file): (&String, &File)| {
            let name = path.strip_prefix(folder)?.strip_prefix('/')?.into();
            Some(FileEntry { name, bytes: file.bytes.len() as u64 })
        };
        Ok(self.lock().files.iter().filter_map(entry).collect())
    }

    fn read(&self, path: &str, most: u64) -> io::Result<Vec<u8>> {
        let state = self.lock();
        let bytes = &state.files.get(path).ok_or(ErrorKind::NotFound)?.bytes;
        Ok(bytes[..bytes.len().min(most as usize)].into())
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let mut state = self.lock();
        state.attempt(true)?;
        state.files.insert(
            path.into(),
            File { bytes: bytes.into(), synced: Some(bytes.len()), log: None },
        );
        Ok(())
    }

    fn create_log(&self, path: &str) -> io::Result<Arc<dyn Log>> {
        let mut state = self.lock();
        state.attempt(false)?;
        assert!(!state.files.contains_key(path), "{path} is there already");
        state.logs_made += 1;
        let id = state.logs_made;
        state.files.insert(path.into(), File { bytes: Vec::new(), synced: None, log: Some(id) });
        Ok(Arc::new(OpenLog(self.clone(), id)))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let mut state = self.lock();
        state.attempt(false)?;
        let file = state.files.remove(from).ok_or(ErrorKind::NotFound)?;
        state.files.insert(to.into(), file);
        Ok(())
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        let mut state = self.lock();
        state.attempt(false)?;
        state.files.remove(path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn free_bytes(&self) -> Option<u64> {
        Some(if self.lock().is_full { 0 } else { 1 << 40 })
    }

    fn mend(&self) -> bool {
        false
    }
}

impl Log for OpenLog {
    /// A failure leaves half of the bytes behind.
    fn append(&self, bytes: &[u8]) -> io::Result<()> {
        let mut state = self.0.lock();
        let outcome = state.attempt(true);
        let written = if outcome.is_ok() { bytes } else { &bytes[..bytes.len() / 2] };
        state.log(self.1).into_iter().for_each(|file| file.bytes.extend(written));
        outcome
    }

    fn sync(&self) -> io::Result<()> {
        let mut state = self.0.lock();
        state.attempt(false)?;
        state.log(self.1).into_iter().for_each(|file| file.synced = Some(file.bytes.len()));
        Ok(())
    }
}

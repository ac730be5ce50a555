//! The folder of a server's replays: their names, and which of them give way when room is short.
//!
//! People rename the replays that they want to keep, and put friends' replays beside them. So the
//! server keeps a list of those that it has recorded, and counts and deletes no other.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use myriad_protocol::Epoch;
use myriad_protocol::control::ReplayName;
use myriad_replay::file::ReplayFile;
use myriad_replay::{EXTENSION, Replay};
use serde::{Deserialize, Serialize};
use tracing::info;

const LEDGER: &str = ".automatic";

/// The writer of replays and the writer of saves both make room.
static TIDYING: Mutex<()> = Mutex::new(());

pub struct Folder {
    pub path: PathBuf,
    /// The present match. None of its files is deleted, not even those of a rollback.
    pub game: Epoch,
}

/// What a replay may take.
#[derive(Clone, Copy)]
pub(super) struct DiskLimits {
    /// With all the others.
    pub quota: u64,
    /// What the disk must have left, for saves.
    pub reserve: u64,
}

/// Sorts by age.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Recorded {
    /// As its opening says, since copying a folder changes the files' times.
    started: u64,
    name: String,
}

impl Folder {
    /// A file that the server has named for this match: `name`, or else the latest.
    pub(super) fn find(&self, name: Option<&str>) -> Option<PathBuf> {
        let names = self.names().into_iter().filter(|it| name.is_none_or(|name| it == name));
        let own = names.filter(|name| self.is_own(name));
        own.max().map(|name| self.path.join(name))
    }

    /// The replay of a match that the server has recorded to its end. Any other could show a match
    /// that is still played, or will be. So could one of the present match, unless that `has_ended`.
    pub fn finished(&self, name: &ReplayName, has_ended: bool) -> Option<Replay> {
        let name = format!("{name}.{EXTENSION}");
        parse_name(&name).filter(|&(_, game)| has_ended || game != self.game)?;
        Replay::open(&self.path.join(name)).ok().filter(|it| it.summary().outcome.is_some())
    }

    /// A free name, which sorts by time.
    pub(super) fn new_path(&self, now: SystemTime) -> PathBuf {
        let path = |time| self.path.join(name_at(time, self.game));
        let mut paths = (0..).map(|later| path(now + Duration::from_secs(later)));
        paths.find(|path| !path.exists()).expect("time goes on")
    }

    /// `stem`, or else `stem-2` and so on.
    pub(super) fn free_path(&self, stem: &str) -> PathBuf {
        let stems = [stem.into()].into_iter().chain((2..).map(|again| format!("{stem}-{again}")));
        let mut paths = stems.map(|stem| self.path.join(format!("{stem}.{EXTENSION}")));
        paths.find(|path| !path.exists()).expect("numbers go on")
    }

    /// Notes a file that is about to be made.
    pub(super) fn adopt(&self, path: &Path, started: u64) -> io::Result<()> {
        let _tidying = TIDYING.lock().unwrap_or_else(PoisonError::into_inner);
        fs::create_dir_all(&self.path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut ledger = self.ledger();
        ledger.retain(|known| known.name != name);
        ledger.push(Recorded { started, name });
        self.write_ledger(&ledger)
    }

    /// Deletes the oldest replays until `own` can be `bytes` long.
    pub(super) fn make_room(&self, own: &Path, bytes: u64, limits: DiskLimits) -> io::Result<()> {
        let others = self.ledger().into_iter().map(|it| self.path.join(it.name));
        let total = bytes + others.filter(|path| path != own).map(|it| size(&it)).sum::<u64>();
        let over_quota = total.saturating_sub(limits.quota);
        let free = fs4::available_space(&self.path).unwrap_or(u64::MAX);
        let short = (limits.reserve + bytes.saturating_sub(size(own))).saturating_sub(free);
        match self.free(over_quota.max(short)) {
            freed if freed < over_quota => Err(io::Error::other("the replay quota has no room")),
            freed if freed < short => Err(io::Error::other("the disk's last room is for saves")),
            _ => Ok(()),
        }
    }

    /// Deletes the oldest replays until that has freed `bytes`. Returns what it has freed.
    pub fn free(&self, bytes: u64) -> u64 {
        if bytes == 0 {
            return 0;
        }
        let _tidying = TIDYING.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut ledger, mut freed) = (self.ledger(), 0);
        ledger.retain(|replay| {
            let path = self.path.join(&replay.name);
            let is_spared = parse_name(&replay.name).is_none() || self.is_own(&replay.name);
            let size = size(&path);
            if freed >= bytes || is_spared || fs::remove_file(&path).is_err() {
                return true;
            }
            info!(file = %path.display(), "deleted the oldest replay, to make room");
            freed += size;
            false
        });
        if freed > 0 {
            self.write_ledger(&ledger).ok();
        }
        freed
    }

    /// Those that are still there, oldest first. A folder that has no list yet starts with the
    /// replays that bear the very name that they were given.
    fn ledger(&self) -> Vec<Recorded> {
        let names = self.names();
        let mut ledger: Vec<Recorded> = match fs::read(self.path.join(LEDGER)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                names.iter().filter_map(|name| self.as_first_named(name)).collect()
            }
            read => serde_json::from_slice(&read.unwrap_or_default()).unwrap_or_default(),
        };
        // The present match's may be yet to be made.
        ledger.retain(|replay| {
            names.binary_search(&replay.name).is_ok() || self.is_own(&replay.name)
        });
        ledger.sort();
        ledger
    }

    fn is_own(&self, name: &str) -> bool {
        parse_name(name).is_some_and(|(_, game)| game == self.game)
    }

    fn as_first_named(&self, name: &str) -> Option<Recorded> {
        let (time, _) = parse_name(name)?;
        let started =
            ReplayFile::open(&self.path.join(name)).ok()?.opening().ok()?.about().ok()?.started;
        (time == SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(started))?)
            .then(|| Recorded { started, name: name.into() })
    }

    fn write_ledger(&self, ledger: &[Recorded]) -> io::Result<()> {
        let partial = self.path.join(format!("{LEDGER}.tmp"));
        let mut file = fs::File::create(&partial)?;
        file.write_all(&serde_json::to_vec(ledger)?)?;
        file.sync_all()?;
        fs::rename(partial, self.path.join(LEDGER))
    }

    /// Sorted.
    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            entries.filter_map(|it| it.file_name().into_string().ok()).collect();
        names.sort();
        names
    }
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}

fn name_at(time: SystemTime, game: Epoch) -> String {
    let time = humantime::format_rfc3339_seconds(time).to_string().replace(':', "");
    format!("{time}-{:016x}.{EXTENSION}", game.0)
}

/// Undoes [`name_at`].
fn parse_name(name: &str) -> Option<(SystemTime, Epoch)> {
    let (time, game) = name.strip_suffix(EXTENSION)?.strip_suffix('.')?.rsplit_once('-')?;
    let time = [time.get(..13)?, time.get(13..15)?, time.get(15..)?].join(":");
    let parts = (humantime::parse_rfc3339(&time).ok()?, Epoch(u64::from_str_radix(game, 16).ok()?));
    (name_at(parts.0, parts.1) == name).then_some(parts)
}

/// A free name for a replay that cannot be read.
pub(super) fn place_aside(replay: &Path) -> PathBuf {
    let mut mark = String::from("damaged");
    loop {
        let aside = replay.with_extension(format!("{mark}.{EXTENSION}"));
        if !aside.exists() {
            return aside;
        }
        mark.push_str("-again");
    }
}

//! The slow parts of saving, each as a value that any thread can carry out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use myriad_store::disk::Log;
use myriad_store::replay;
use myriad_store::save::access::Access;
use myriad_store::save::{Number, Occasion, Save, SaveError, Saved, Saves};
use tracing::{debug, error, info};

use super::holds::Ticket;

/// What is freed for the first new try after a full disk. It doubles for each further one.
const FIRST_CLEARING: u64 = 1 << 20;

pub(super) struct DiskJob {
    pub(super) ticket: Ticket,
    pub(super) saves: Saves,
    /// They give way when the disk is full.
    pub(super) replays: Option<replay::Folder>,
    pub(super) task: Task,
}

pub(super) enum Task {
    Store {
        number: Number,
        save: Box<Save>,
        copying: Duration,
    },
    /// Oldest first, so that no journal outlasts a power cut without the one that leads to it.
    Sync {
        logs: Vec<Arc<dyn Log>>,
        journal: Option<Number>,
    },
    WriteAccess(Access),
    /// Looks at the folder and the disk, and keeps `reserve` bytes free if replays can give them.
    Inspect {
        journal: Option<Number>,
        reserve: u64,
    },
}

pub(super) struct JobReport {
    pub(super) ticket: Ticket,
    pub(super) result: JobResult,
}

pub(super) enum JobResult {
    /// `unshelved` is a match that has failed to be shelved.
    Stored {
        number: Number,
        outcome: Result<Saved, SaveError>,
        unshelved: Option<Box<Save>>,
    },
    Synced {
        journal: Option<Number>,
        outcome: Result<(), SaveError>,
    },
    AccessWritten(Result<(), SaveError>),
    Inspected {
        free_bytes: Option<u64>,
        was_deleted: bool,
        lost_journal: Option<Number>,
    },
}

impl DiskJob {
    pub(super) fn run(self) -> JobReport {
        let Self { ticket, saves, replays, task } = self;
        let result = match task {
            Task::Store { number, save, copying } => {
                let start = Instant::now();
                let outcome = making_room(replays, || saves.store_as(number, &save));
                log(&save, &outcome, copying, start.elapsed());
                let is_unshelved = outcome.is_err() && save.occasion == Occasion::Shelved;
                JobResult::Stored { number, outcome, unshelved: is_unshelved.then_some(save) }
            }
            Task::Sync { logs, journal } => {
                let outcome = logs.iter().try_for_each(|log| log.sync());
                JobResult::Synced { journal, outcome: outcome.map_err(|cause| saves.error(&cause)) }
            }
            Task::WriteAccess(access) => {
                let outcome = making_room(replays, || saves.write_access(&access));
                JobResult::AccessWritten(
                    outcome.inspect_err(|why| error!("The ban list is not saved. {why}")),
                )
            }
            Task::Inspect { journal, reserve } => {
                let short =
                    saves.storage.free_bytes().map_or(0, |free| reserve.saturating_sub(free));
                replays.into_iter().for_each(|replays| _ = replays.free(short));
                JobResult::Inspected {
                    was_deleted: saves.storage.mend(),
                    free_bytes: saves.storage.free_bytes(),
                    lost_journal: journal.filter(|&number| !saves.has_journal(number)),
                }
            }
        };
        JobReport { ticket, result }
    }
}

/// Old replays give way until `write` succeeds, or none is left.
fn making_room<T>(
    replays: Option<replay::Folder>,
    write: impl Fn() -> Result<T, SaveError>,
) -> Result<T, SaveError> {
    let mut clearing = FIRST_CLEARING;
    loop {
        match (write(), &replays) {
            (Err(SaveError::DiskFull(_)), Some(replays)) if replays.free(clearing) > 0 => {
                clearing *= 2
            }
            (outcome, _) => return outcome,
        }
    }
}

fn log(save: &Save, outcome: &Result<Saved, SaveError>, copying: Duration, writing: Duration) {
    match outcome {
        Ok(Saved { path, tick, bytes }) => {
            let (path, tick) = (path.display(), tick.map(|tick| tick.0));
            let (stall_us, write_ms) = (copying.as_micros() as u64, writing.as_millis() as u64);
            match save.occasion {
                Occasion::Routine => debug!(%path, tick, bytes, stall_us, write_ms, "saved"),
                _ => info!(%path, tick, bytes, stall_us, write_ms, "saved"),
            }
        }
        // Whoever stops the server says so.
        Err(_) if save.occasion == Occasion::Stop => {}
        Err(why) => error!("{why} The match goes on."),
    }
}

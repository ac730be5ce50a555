//! Puts what the host does on the disk, and lets its output go only once that has happened.
//!
//! The journal is appended to on the host's thread, which takes microseconds and is enough to
//! outlast a kill. One worker syncs it and writes the ban list; another writes the saves. So neither
//! a tick nor a ban waits for a large save.

mod directives;
mod holds;
mod jobs;
mod worker;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use myriad_host::admin::Answer;
use myriad_host::{ConnectionId, Hold, Host, Output, Unsaved};
use myriad_protocol::control::{Refusal, ServerTime};
use myriad_protocol::{Tick, Ticks};
use myriad_store::disk::Log;
use myriad_store::save::journal::{Entry, Journal};
use myriad_store::save::{Number, Occasion, Save, SaveError, Saved, Saves};
use tracing::error;

use self::holds::{Holds, Ticket};
use self::jobs::{DiskJob, JobReport, JobResult, Task};
use self::worker::Worker;

/// The journal is synced after this much real time or game time, whichever passes first.
const SYNC_AFTER: (Duration, Ticks) = (Duration::from_millis(500), Ticks::SECOND);
const INSPECT_EVERY: Duration = Duration::from_secs(1);
/// A journal of this size is ended by a save, so it never fills.
const JOURNAL_BYTES: u64 = 64 << 20;
/// After this long, a job is no longer waited for.
const STALLED_AFTER: Duration = Duration::from_secs(20);
/// A broken journal is replaced at once, but not over and over.
const RESCUE_EVERY: Duration = Duration::from_secs(5);
/// The room that replays leave: for the next save, one that is asked for, growth, and the journal.
const RESERVE: (u64, u64) = (3, 1 << 20);
/// How many matches wait in memory for a disk that had no room to shelve them.
const MAX_UNSHELVED: usize = 4;

/// Whoever waits for a directive's answer.
pub(crate) type Asker = tokio::sync::oneshot::Sender<Result<Answer, Refusal>>;

/// The host thread's end of saving.
pub struct Saver {
    saves: Saves,
    writer: Worker,
    syncer: Worker,
    holds: Holds,
    /// Those who wait for a save that they asked for.
    askers: Vec<(Ticket, Asker)>,
    last_ticket: Ticket,
    last_number: Number,
    now: ServerTime,

    /// `None` once it has failed, until the next save.
    journal: Option<Journal>,
    /// No save on the disk leads to the journal until this one, or a later one, is there.
    awaited_save: Option<Number>,
    unsynced: Vec<Arc<dyn Log>>,
    last_sync: (ServerTime, Tick),
    next_inspection: ServerTime,
    next_rescue: ServerTime,
    unshelved: Vec<(Number, Box<Save>)>,

    failures: Failures,
    free_bytes: Option<u64>,
    save_bytes: u64,
}

#[derive(Default)]
struct Failures {
    save: Option<SaveError>,
    journal: Option<SaveError>,
    access: Option<SaveError>,
}

impl Saver {
    /// With threads of its own. Call it on the host's thread.
    pub(crate) fn start(saves: Saves, host: &mut Host) -> io::Result<Self> {
        let (writer, syncer) = (Worker::spawn("myriad-saves")?, Worker::spawn("myriad-journal")?);
        Ok(Self::with(saves, host, writer, syncer))
    }

    /// Its disk moves only in [`Self::work_on_saves`] and [`Self::work_on_journal`].
    pub fn stepped(saves: Saves, host: &mut Host) -> Self {
        Self::with(saves, host, Worker::stepped(), Worker::stepped())
    }

    fn with(saves: Saves, host: &mut Host, writer: Worker, syncer: Worker) -> Self {
        host.start_journaling();
        Self {
            saves,
            writer,
            syncer,
            holds: Holds::default(),
            askers: Vec::new(),
            last_ticket: Ticket::default(),
            last_number: Number::default(),
            now: ServerTime::default(),
            journal: None,
            awaited_save: None,
            unsynced: Vec::new(),
            last_sync: (ServerTime::default(), Tick(0)),
            next_inspection: ServerTime::default(),
            next_rescue: ServerTime::default(),
            unshelved: Vec::new(),
            failures: Failures::default(),
            free_bytes: None,
            save_bytes: 0,
        }
    }

    /// Call it in place of [`Host::take_output`]. It never waits for a sync.
    pub fn attend(&mut self, host: &mut Host, now: ServerTime) -> Vec<(ConnectionId, Output)> {
        self.now = now;
        while let Some(report) = self.syncer.poll(now).or_else(|| self.writer.poll(now)) {
            self.hear(report, host);
        }
        self.write_down(host);
        self.start_what_is_due(host);

        let is_stalled = self.writer.busy_for(now).max(self.syncer.busy_for(now)) >= STALLED_AFTER;
        let stall = is_stalled.then(|| SaveError::Stalled(self.saves.folder()));
        stall.iter().for_each(|why| self.holds.give_up(why));
        let Failures { save, journal, access } = &self.failures;
        let failure = [&stall, save, journal, access].into_iter().flatten().next();
        host.set_disk_health(failure, self.free_bytes, self.reserve());
        self.holds.pass(host.take_output())
    }

    /// While it is so, the host should not advance, since nobody would see it.
    pub fn holds_everything(&self) -> bool {
        self.holds.strongest() == Hold::Everything
    }

    /// Takes the last save. `send` gets the host's last words, which do not wait for that.
    pub fn finish(
        mut self,
        host: &mut Host,
        send: impl FnOnce(Vec<(ConnectionId, Output)>),
    ) -> Result<Saved, SaveError> {
        self.write_down(host);
        self.sync(host);
        self.inspect(host);
        self.drain(host);
        let (start, number) = (Instant::now(), self.next_number());
        self.retry(host);
        let save = Box::new(host.suspend());
        let ticket = self.store(host, number, save, start.elapsed());
        send(self.holds.pass(host.take_output()));

        let mut last = Err(SaveError::NotSaving);
        while let Some(report) = self.writer.wait(self.now) {
            match report.result {
                JobResult::Stored { outcome, .. } if report.ticket == ticket => last = outcome,
                _ => self.hear(report, host),
            }
        }
        self.drain(host);
        let unshelved = self.failures.save.filter(|_| !self.unshelved.is_empty());
        self.failures.access.or(unshelved).map_or(last, Err)
    }

    /// Does a stepped saver's jobs on saves, and returns what came of each save.
    pub fn work_on_saves(&mut self) -> Vec<Result<Saved, SaveError>> {
        let outcome = |report: &JobReport| match &report.result {
            JobResult::Stored { outcome, .. } => Some(outcome.clone()),
            _ => None,
        };
        std::iter::from_fn(|| self.writer.work(outcome)).flatten().collect()
    }

    /// Does a stepped saver's jobs on the journal and the ban list.
    pub fn work_on_journal(&mut self) {
        while self.syncer.work(|_| ()).is_some() {}
    }

    fn drain(&mut self, host: &mut Host) {
        while let Some(report) = self.writer.wait(self.now).or_else(|| self.syncer.wait(self.now)) {
            self.hear(report, host);
        }
    }

    /// Returns how much now waits for what it has written.
    fn write_down(&mut self, host: &mut Host) -> Hold {
        let Unsaved { entries, mut hold, access, shelved, mut starts_over } = host.take_unsaved();
        if starts_over {
            self.journal = None;
        } else if !entries.is_empty() {
            self.append(&entries);
        }
        // What the journal has missed is safe again as soon as there is a save.
        if self.journal.is_none()
            && self.failures.save.is_none()
            && self.now >= self.next_rescue
            && !starts_over
        {
            (starts_over, self.next_rescue) = (true, self.now + RESCUE_EVERY);
        }
        if hold > Hold::Nothing && !starts_over {
            let ticket = self.sync(host);
            self.holds.add(ticket, hold);
        }
        if let Some(access) = access {
            let ticket = self.send(host, Task::WriteAccess(access));
            self.holds.add(ticket, Hold::Answers);
            hold = hold.max(Hold::Answers);
        }
        for save in shelved {
            let number = self.next_number();
            self.store(host, number, Box::new(save), Duration::ZERO);
        }
        if starts_over {
            let ticket = self.save(host, Occasion::Routine);
            self.holds.add(ticket, Hold::Everything);
            hold = Hold::Everything;
            // A failure that nobody has heard of is kept quiet, while all output waits for the save.
            if !host.fails_to_save() {
                self.trust_journal();
            }
        }
        hold
    }

    fn start_what_is_due(&mut self, host: &mut Host) {
        let is_long = self.journal.as_ref().is_some_and(|journal| journal.bytes >= JOURNAL_BYTES);
        if self.writer.is_idle() && (host.wants_save() || is_long) {
            self.retry(host);
            self.save(host, Occasion::Routine);
        } else if self.writer.is_idle() && self.now >= self.next_inspection {
            self.inspect(host);
        }
        let ((at, tick), (time, ticks)) = (self.last_sync, SYNC_AFTER);
        let is_due = self.now.since(at) >= time
            || host.present_tick().unwrap_or_default().since(tick) >= ticks;
        if is_due && !self.unsynced.is_empty() && self.syncer.is_idle() {
            self.sync(host);
        }
    }

    /// Tries again what has failed, and is in no later save.
    fn retry(&mut self, host: &Host) {
        for (number, save) in std::mem::take(&mut self.unshelved) {
            self.store(host, number, save, Duration::ZERO);
        }
        if self.failures.access.is_some() {
            self.send(host, Task::WriteAccess(host.access().clone()));
        }
    }

    /// Takes a save, and goes on in the journal that follows it.
    fn save(&mut self, host: &mut Host, occasion: Occasion) -> Ticket {
        let (start, number) = (Instant::now(), self.next_number());
        let save = Box::new(host.save_for(occasion));
        let next = self.saves.start_journal(number, &save);
        self.append(&[Entry::Continues(number)]);
        if self.journal.is_none() {
            self.awaited_save = Some(number);
        }
        match next {
            Ok(next) => {
                self.unsynced.push(next.log.clone());
                self.journal = Some(next);
            }
            Err(cause) => self.lose_journal(self.saves.error(&cause)),
        }
        self.store(host, number, save, start.elapsed())
    }

    fn append(&mut self, entries: &[Entry]) {
        let Some(journal) = &mut self.journal else { return };
        if !self.unsynced.last().is_some_and(|log| Arc::ptr_eq(log, &journal.log)) {
            self.unsynced.push(journal.log.clone());
        }
        if let Err(cause) = journal.append(entries) {
            self.lose_journal(self.saves.error(&cause));
        }
    }

    fn lose_journal(&mut self, why: SaveError) {
        if self.failures.journal.is_none() {
            error!("The journal has failed. {why}");
        }
        (self.journal, self.failures.journal) = (None, Some(why));
    }

    fn trust_journal(&mut self) {
        self.failures.journal.take_if(|_| self.journal.is_some());
    }

    fn store(&mut self, host: &Host, number: Number, save: Box<Save>, copying: Duration) -> Ticket {
        self.send(host, Task::Store { number, save, copying })
    }

    fn sync(&mut self, host: &Host) -> Ticket {
        self.last_sync = (self.now, host.present_tick().unwrap_or_default());
        let logs = std::mem::take(&mut self.unsynced);
        self.send(host, Task::Sync { logs, journal: self.journal_number() })
    }

    fn inspect(&mut self, host: &Host) {
        self.next_inspection = self.now + INSPECT_EVERY;
        self.send(host, Task::Inspect { journal: self.journal_number(), reserve: self.reserve() });
    }

    fn journal_number(&self) -> Option<Number> {
        self.journal.as_ref().map(|journal| journal.number)
    }

    fn send(&mut self, host: &Host, task: Task) -> Ticket {
        self.last_ticket.0 += 1;
        let worker = match task {
            Task::Store { .. } | Task::Inspect { .. } => &mut self.writer,
            Task::Sync { .. } | Task::WriteAccess(_) => &mut self.syncer,
        };
        let (saves, replays) = (self.saves.clone(), host.replays_beside_saves());
        worker.send(DiskJob { ticket: self.last_ticket, saves, replays, task }, self.now);
        self.last_ticket
    }

    fn hear(&mut self, JobReport { ticket, result }: JobReport, host: &Host) {
        let outcome = match result {
            JobResult::Stored { number, outcome, unshelved } => {
                self.stored(ticket, number, outcome, unshelved)
            }
            JobResult::Synced { outcome: Err(why), .. } => {
                self.lose_journal(why.clone());
                Err(why)
            }
            // A journal that no save leads to holds nothing.
            JobResult::Synced { journal, outcome: Ok(()) } => match (journal, self.awaited_save) {
                (None, _) => Err(self.failures.journal.clone().unwrap_or(SaveError::NotSaving)),
                (_, Some(_)) => self.failures.save.clone().map_or(Ok(()), Err),
                (_, None) => Ok(()),
            },
            JobResult::AccessWritten(outcome) => {
                self.failures.access = outcome.clone().err();
                outcome
            }
            JobResult::Inspected { free_bytes, was_deleted, lost_journal } => {
                if lost_journal == self.journal_number() {
                    self.journal = None;
                }
                if was_deleted {
                    self.send(host, Task::WriteAccess(host.access().clone()));
                }
                self.free_bytes = free_bytes;
                Ok(())
            }
        };
        self.holds.settle(ticket, outcome);
    }

    fn stored(
        &mut self,
        ticket: Ticket,
        number: Number,
        outcome: Result<Saved, SaveError>,
        unshelved: Option<Box<Save>>,
    ) -> Result<(), SaveError> {
        if self.unshelved.len() < MAX_UNSHELVED {
            self.unshelved.extend(unshelved.map(|save| (number, save)));
        }
        match &outcome {
            Ok(saved) => {
                self.save_bytes = saved.bytes;
                self.awaited_save = self.awaited_save.filter(|&awaited| awaited > number);
                if self.awaited_save.is_none() {
                    self.trust_journal();
                }
                self.failures.save =
                    self.failures.save.take().filter(|_| !self.unshelved.is_empty());
            }
            Err(why) => self.failures.save = Some(why.clone()),
        }
        for (_, asker) in self.askers.extract_if(.., |(asked, _)| *asked == ticket) {
            let done = |saved: Saved| Answer::Done(format!("Saved to {}.", saved.path.display()));
            let answer = outcome.clone().map(done).map_err(|why| Refusal::coded("not_saved", why));
            asker.send(answer).ok();
        }
        self.failures.save.clone().map_or(Ok(()), Err)
    }

    /// Somebody may have put a save with a higher number there meanwhile.
    fn next_number(&mut self) -> Number {
        self.last_number = self.last_number.max(self.saves.highest_number()).next();
        self.last_number
    }

    fn reserve(&self) -> u64 {
        let (saves, bytes) = RESERVE;
        self.save_bytes * saves + bytes
    }
}

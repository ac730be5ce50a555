//! Writes saves on a thread of their own, one at a time, so that a slow disk never holds a tick up.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle, Thread};
use std::time::{Duration, Instant};

use myriad_protocol::control::ServerTime;
use tokio::sync::oneshot;
use tracing::{debug, error, info};

use crate::host::Host;
use crate::save::records::Progress;
use crate::save::{Save, SaveError, Saved, Saves};

/// How finely a crash's loss is known.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

type Outcome = Result<Saved, SaveError>;
type Waiter = oneshot::Sender<Outcome>;
pub(crate) type SaveRequests = Receiver<Waiter>;

/// Asks a running server for a save, from any thread.
#[derive(Clone, Debug)]
pub(crate) struct SaveTrigger {
    requests: Sender<Waiter>,
    host_thread: Thread,
}

impl SaveTrigger {
    /// Every request is refused once the other end of `requests` is gone.
    pub(crate) fn new(requests: Sender<Waiter>, host_thread: Thread) -> Self {
        Self { requests, host_thread }
    }

    /// Resolves once a save that was taken after this call is on the disk.
    pub(crate) async fn save(&self) -> Result<Saved, SaveError> {
        let (waiter, outcome) = oneshot::channel();
        self.requests.send(waiter).ok();
        self.host_thread.unpark();
        outcome.await.unwrap_or(Err(SaveError::NotSaving))
    }
}

enum Job {
    Store { save: Box<Save>, copying: Duration, waiters: Vec<Waiter> },
    Note(Progress),
}

/// The host thread's end of the writing thread.
pub(crate) struct Saver {
    requests: SaveRequests,
    jobs: Sender<Job>,
    /// One for each job, with the outcome if it was a save.
    done: Receiver<Option<Outcome>>,
    busy: bool,
    noted: Option<(Progress, ServerTime)>,
    thread: JoinHandle<()>,
}

impl Saver {
    pub(crate) fn start(mut saves: Saves, requests: SaveRequests) -> io::Result<Self> {
        let ((jobs, queue), (report, done)) = (mpsc::channel(), mpsc::channel());
        let host_thread = thread::current();
        let thread = thread::Builder::new().name("myriad-saves".into()).spawn(move || {
            for job in queue {
                report.send(work(&mut saves, job)).ok();
                host_thread.unpark();
            }
        })?;
        Ok(Self { requests, jobs, done, busy: false, noted: None, thread })
    }

    /// Hands over whatever is due, unless the last job is still under way. It never waits.
    pub(crate) fn attend(&mut self, host: &mut Host, now: ServerTime) {
        if let Ok(outcome) = self.done.try_recv() {
            self.hear(outcome.as_ref(), host);
        }
        if self.busy {
            return;
        }
        let waiters: Vec<_> = self.requests.try_iter().collect();
        if host.wants_save() || !waiters.is_empty() {
            self.store(|| host.save(), waiters);
        } else if let Some(progress) = host.progress()
            && self
                .noted
                .is_none_or(|(old, at)| old != progress && now.since(at) >= PROGRESS_INTERVAL)
        {
            self.noted = Some((progress, now));
            self.send(Job::Note(progress));
        }
    }

    /// Waits for the job that is under way, and gives its outcome if it was a save.
    pub(crate) fn wait(&mut self, host: &mut Host) -> Option<Outcome> {
        let outcome = self.busy.then(|| self.done.recv().ok())??;
        self.hear(outcome.as_ref(), host);
        outcome
    }

    /// Takes the last save, which is on the disk once the returned thread has ended.
    pub(crate) fn finish(mut self, host: &mut Host) -> JoinHandle<()> {
        let waiters = self.requests.try_iter().collect();
        self.store(|| host.suspend(), waiters);
        self.thread
    }

    fn hear(&mut self, outcome: Option<&Outcome>, host: &mut Host) {
        self.busy = false;
        outcome.into_iter().for_each(|outcome| host.saved(outcome));
    }

    fn store(&mut self, copy: impl FnOnce() -> Save, waiters: Vec<Waiter>) {
        let start = Instant::now();
        let save = Box::new(copy());
        self.send(Job::Store { save, copying: start.elapsed(), waiters });
    }

    fn send(&mut self, job: Job) {
        self.busy = true;
        self.jobs.send(job).expect("the writing thread runs until its queue is dropped");
    }
}

fn work(saves: &mut Saves, job: Job) -> Option<Outcome> {
    let (save, copying, waiters) = match job {
        Job::Store { save, copying, waiters } => (save, copying, waiters),
        Job::Note(progress) => {
            saves.note(progress);
            return None;
        }
    };
    let start = Instant::now();
    let outcome = saves.store(&save);
    match &outcome {
        Ok(Saved { path, tick, bytes }) => {
            let (path, tick) = (path.display(), tick.map(|tick| tick.0));
            let (stall_us, write_ms) =
                (copying.as_micros() as u64, start.elapsed().as_millis() as u64);
            if save.is_last || !waiters.is_empty() {
                info!(%path, tick, bytes, stall_us, write_ms, "saved");
            } else {
                debug!(%path, tick, bytes, stall_us, write_ms, "saved");
            }
        }
        Err(why) if save.is_last => error!("{why} The next start goes back to an earlier save."),
        Err(why) => error!("{why} The match goes on."),
    }
    for waiter in waiters {
        waiter.send(outcome.clone()).ok();
    }
    Some(outcome)
}

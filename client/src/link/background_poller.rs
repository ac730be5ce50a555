//! Keeps the session going while the main thread draws.
//!
//! The server sends only as fast as snapshots are reported back. Polled once a frame, a slow
//! renderer would look like a slow link, and be sent ever fewer ships.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use myriad_session::{Event, Session};

/// Longer than a frame on a real GPU, where the poller therefore never has anything to do.
const PERIOD: Duration = Duration::from_millis(35);
/// A hidden window may draw no frame for hours, and the change log must not grow for ever.
const LONGEST_LOAN: Duration = Duration::from_secs(5);

/// Its thread ends when it is dropped.
pub(super) struct BackgroundPoller(Arc<Mutex<Option<Loan>>>);

pub(super) struct Loan {
    pub(super) session: Box<Session>,
    pub(super) events: Vec<Event>,
    pub(super) cpu: Duration,
    began: Instant,
}

impl BackgroundPoller {
    pub(super) fn new() -> std::io::Result<Self> {
        let poller = Self(Arc::default());
        let slot = Arc::downgrade(&poller.0);
        thread::Builder::new().name("myriad-poller".into()).spawn(move || {
            while let Some(slot) = slot.upgrade() {
                lock(&slot).iter_mut().for_each(Loan::poll);
                drop(slot);
                thread::sleep(PERIOD);
            }
        })?;
        Ok(poller)
    }

    pub(super) fn lend(&self, session: Box<Session>) {
        *lock(&self.0) =
            Some(Loan { session, events: Vec::new(), cpu: Duration::ZERO, began: Instant::now() });
    }

    pub(super) fn reclaim(&self) -> Option<Loan> {
        lock(&self.0).take()
    }
}

impl Drop for BackgroundPoller {
    /// The session says goodbye now, and not whenever the thread next wakes.
    fn drop(&mut self) {
        self.reclaim();
    }
}

impl Loan {
    fn poll(&mut self) {
        if (PERIOD..LONGEST_LOAN).contains(&self.began.elapsed()) {
            let started = ThreadTime::now();
            self.events.extend(std::iter::from_fn(|| self.session.poll()));
            self.cpu += started.elapsed();
        }
    }
}

fn lock(slot: &Mutex<Option<Loan>>) -> MutexGuard<'_, Option<Loan>> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Keeps the session going while the main thread draws.
//!
//! The server sends only as fast as snapshots are reported back. Polled once a frame, a slow
//! renderer would look like a slow link, and be sent ever fewer ships.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use myriad_session::{Event, Session};

/// Longer than a frame on a real GPU, where the stand-in therefore never has anything to do.
const PERIOD: Duration = Duration::from_millis(35);
/// A hidden window may draw no frame for hours, and the change log must not grow for ever.
const LONGEST_SHIFT: Duration = Duration::from_secs(5);

/// Its thread ends when it is dropped.
pub(super) struct StandIn(Arc<Mutex<Option<Shift>>>);

pub(super) struct Shift {
    pub(super) session: Box<Session>,
    pub(super) events: Vec<Event>,
    pub(super) cpu: Duration,
    began: Instant,
}

impl StandIn {
    pub(super) fn new() -> std::io::Result<Self> {
        let stand_in = Self(Arc::default());
        let desk = Arc::downgrade(&stand_in.0);
        thread::Builder::new().name("myriad-stand-in".into()).spawn(move || {
            while let Some(desk) = desk.upgrade() {
                lock(&desk).iter_mut().for_each(Shift::work);
                drop(desk);
                thread::sleep(PERIOD);
            }
        })?;
        Ok(stand_in)
    }

    pub(super) fn lend(&self, session: Box<Session>) {
        *lock(&self.0) =
            Some(Shift { session, events: Vec::new(), cpu: Duration::ZERO, began: Instant::now() });
    }

    pub(super) fn reclaim(&self) -> Option<Shift> {
        lock(&self.0).take()
    }
}

impl Drop for StandIn {
    /// The session says goodbye now, and not whenever the thread next wakes.
    fn drop(&mut self) {
        self.reclaim();
    }
}

impl Shift {
    fn work(&mut self) {
        if (PERIOD..LONGEST_SHIFT).contains(&self.began.elapsed()) {
            let started = ThreadTime::now();
            self.events.extend(std::iter::from_fn(|| self.session.poll()));
            self.cpu += started.elapsed();
        }
    }
}

fn lock(desk: &Mutex<Option<Shift>>) -> MutexGuard<'_, Option<Shift>> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}

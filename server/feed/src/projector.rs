//! Where flashbacks are decoded and encoded: on a thread of their own, so that no tick waits.

use std::sync::mpsc::{self, Sender};
use std::time::Instant;
use std::{io, panic, thread};

type Job = Box<dyn FnOnce() + Send>;

/// The default works on its caller's thread, so that a run repeats exactly.
#[derive(Clone, Debug, Default)]
pub struct Projector(Option<Sender<Job>>);

impl Projector {
    /// Its thread ends with its last clone.
    pub fn spawn() -> io::Result<Self> {
        let (sender, jobs) = mpsc::channel::<Job>();
        thread::Builder::new().name("myriad-rewinds".into()).spawn(move || {
            for job in jobs {
                let started = Instant::now();
                // One damaged replay must not end everybody's rewinds.
                panic::catch_unwind(panic::AssertUnwindSafe(job)).ok();
                // However much spectators seek, they get no more than half of a core.
                thread::sleep(started.elapsed());
            }
        })?;
        Ok(Self(Some(sender)))
    }

    pub(crate) fn is_in_step(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn run(&self, job: impl FnOnce() + Send + 'static) {
        match &self.0 {
            Some(jobs) => drop(jobs.send(Box::new(job))),
            None => job(),
        }
    }
}

//! Hands lines to a thread that writes them, so that nobody else waits for their reader.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

/// Several thousand lines: more than a full server's clients cause by all joining at once.
const CAPACITY_BYTES: usize = 1 << 20;

#[derive(Debug, PartialEq)]
pub(super) enum Queued {
    Line(Vec<u8>),
    /// Stands where this many lines found the queue full.
    Dropped(u64),
}

pub(super) struct Queue(Arc<SharedBacklog>);

#[derive(Default)]
struct SharedBacklog {
    state: Mutex<Backlog>,
    changed: Condvar,
}

#[derive(Default)]
struct Backlog {
    entries: VecDeque<Queued>,
    bytes: usize,
    pushed: u64,
    written: u64,
}

impl Queue {
    /// `write` gets a thread of its own, which lasts as long as the process, and may block for ever.
    pub(super) fn start(
        name: &str,
        mut write: impl FnMut(Queued) + Send + 'static,
    ) -> io::Result<Self> {
        let queue = Self(Arc::default());
        let shared = queue.0.clone();
        thread::Builder::new().name(name.into()).spawn(move || {
            loop {
                write(shared.pop());
                shared.lock().written += 1;
                shared.changed.notify_all();
            }
        })?;
        Ok(queue)
    }

    pub(super) fn push(&self, line: Vec<u8>) {
        let mut state = self.0.lock();
        let entry = if state.bytes + line.len() <= CAPACITY_BYTES {
            state.bytes += line.len();
            Queued::Line(line)
        } else if let Some(Queued::Dropped(count)) = state.entries.back_mut() {
            return *count += 1;
        } else {
            Queued::Dropped(1)
        };
        state.entries.push_back(entry);
        state.pushed += 1;
        self.0.changed.notify_all();
    }

    /// Waits until all that was pushed before is written, but no longer than `patience`.
    pub(super) fn flush(&self, patience: Duration) {
        let state = self.0.lock();
        let pushed = state.pushed;
        drop(self.0.changed.wait_timeout_while(state, patience, |state| state.written < pushed));
    }
}

impl SharedBacklog {
    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pop(&self) -> Queued {
        let state = self.changed.wait_while(self.lock(), |state| state.entries.is_empty());
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        let entry = state.entries.pop_front().expect("the wait ended on an entry");
        if let Queued::Line(line) = &entry {
            state.bytes -= line.len();
        }
        entry
    }
}

/// Each write is kept or dropped whole, and `tracing` writes an event in one.
impl io::Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.push(line.into());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_stalled_reader_holds_nobody_up_and_later_learns_how_much_it_missed() {
        let (sender, reader) = mpsc::sync_channel(0);
        let (taken, is_taken) = mpsc::channel();
        let write = move |entry| drop((taken.send(()), sender.send(entry)));
        let queue = Queue::start("test", write).unwrap();
        let line = |number| vec![number; CAPACITY_BYTES / 4];
        queue.push(line(0));
        is_taken.recv().unwrap();

        (1..=100).for_each(|number| queue.push(line(number)));
        queue.flush(Duration::from_millis(1));

        assert!((0..=4).all(|number| reader.recv() == Ok(Queued::Line(line(number)))));
        queue.push(line(101));
        assert_eq!(reader.recv(), Ok(Queued::Dropped(96)));
        assert!(reader.recv() == Ok(Queued::Line(line(101))));
    }

    #[test]
    fn a_flush_waits_for_a_slow_reader() {
        let (sender, reader) = mpsc::channel();
        let write = move |entry| {
            thread::sleep(Duration::from_millis(10));
            sender.send(entry).unwrap();
        };
        let queue = Queue::start("test", write).unwrap();
        (0..3).for_each(|number| queue.push(vec![number]));
        queue.flush(Duration::from_secs(120));
        assert_eq!(reader.try_iter().count(), 3);
    }
}

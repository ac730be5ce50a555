//! How late the network's threads are with their work, for the host to read.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use myriad_protocol::control::Micros;

/// In turns of the sender: about half a second.
const MEMORY: u32 = 100;

/// A moving average. Clones share it, and one of them writes.
#[derive(Clone, Default)]
pub(crate) struct NetworkLag(Arc<AtomicU32>);

impl NetworkLag {
    pub(crate) fn get(&self) -> Duration {
        Micros(self.0.load(Ordering::Relaxed)).into()
    }

    pub(crate) fn note(&self, lateness: Duration) {
        self.set((self.get() * (MEMORY - 1) + lateness) / MEMORY);
    }

    pub(crate) fn set(&self, lag: Duration) {
        self.0.store(Micros::from(lag).0, Ordering::Relaxed);
    }
}

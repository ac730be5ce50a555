//! The time of a snapshot, in the match and on the server's clock.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Tick;

/// When a snapshot was taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub tick: Tick,
    due_micros: u64,
}

impl Stamp {
    pub fn new(tick: Tick, due: Duration) -> Self {
        Self { tick, due_micros: due.as_micros() as u64 }
    }

    /// When it was due, on the server's clock.
    pub fn due(&self) -> Duration {
        Duration::from_micros(self.due_micros)
    }
}

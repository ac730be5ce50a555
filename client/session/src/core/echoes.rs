//! Decides when the control stream is worth an echo: while an order goes unanswered.

use std::time::Duration;

use myriad_protocol::control::StreamTail;
use web_time::Instant;

/// With the camera's, this is as many datagrams as a server takes.
const INTERVAL: Duration = Duration::from_millis(50);
/// After this many, it is not chance that holds the answer up.
const MOST: u32 = 10;

#[derive(Default)]
pub(super) struct Echoes {
    tail: StreamTail,
    left: u32,
    due: Option<Instant>,
}

impl Echoes {
    pub(super) fn begin(&mut self) {
        self.left = MOST;
    }

    pub(super) fn end(&mut self) {
        (self.left, self.due) = (0, None);
    }

    pub(super) fn note_sent(&mut self, bytes: &[u8], now: Instant) {
        self.tail.push(bytes);
        if self.left > 0 {
            self.due.get_or_insert(now + INTERVAL);
        }
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.due
    }

    pub(super) fn take(&mut self, now: Instant) -> Option<Vec<u8>> {
        self.due.filter(|&due| now >= due)?;
        self.left -= 1;
        self.due = (self.left > 0).then(|| now + INTERVAL);
        Some(self.tail.echo().to_frame())
    }
}

//! Measures the link: how much it carries, and how soon orders are answered.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use myriad_protocol::control::OrderNumber;
use web_time::Instant;

const ANSWERS_KEPT: usize = 500;
const RATE_PERIOD: Duration = Duration::from_secs(2);

pub(crate) struct Meter {
    pub(crate) kbit_per_second: f32,
    /// How long each of the latest orders waited for its answer, oldest first.
    pub(crate) answers: VecDeque<Duration>,
    unanswered: BTreeMap<OrderNumber, Instant>,
    /// When the present period began, and the bytes received by then.
    counted: (Instant, u64),
}

impl Meter {
    pub(super) fn new(now: Instant) -> Self {
        let (answers, unanswered) = Default::default();
        Self { kbit_per_second: 0.0, answers, unanswered, counted: (now, 0) }
    }

    pub(super) fn note_order(&mut self, number: OrderNumber, now: Instant) {
        self.unanswered.insert(number, now);
    }

    pub(super) fn note_reply(&mut self, number: OrderNumber, now: Instant) {
        self.answers.extend(self.unanswered.remove(&number).map(|given| now - given));
        if self.answers.len() > ANSWERS_KEPT {
            self.answers.pop_front();
        }
    }

    pub(super) fn count_bytes(&mut self, total: u64, now: Instant) {
        let (since, before) = self.counted;
        if now - since >= RATE_PERIOD {
            self.kbit_per_second = (total - before) as f32 / 125.0 / (now - since).as_secs_f32();
            self.counted = (now, total);
        }
    }
}

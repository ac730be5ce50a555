//! How much a viewer may be sent, from its budget and from what it reports having received.

use std::collections::VecDeque;
use std::time::Duration;

use crate::interest::FULL_PAGE_BYTES;
use crate::queue_delay::{LONGEST_DELAY, QueueDelay};
use crate::{Budget, DELTA_SHARE, SNAPSHOTS_PER_SECOND};

/// The share of a budget that is left after the headers of QUIC, UDP and IP.
const GOODPUT: f64 = 0.93;
/// A snapshot may be this many times its share of the rate, or more if a full page needs that.
const BURST: f64 = 1.25;
const SMALLEST_SNAPSHOT: f64 = 200.0;
/// Unspent shares that are kept for a busy moment.
const SAVINGS: f64 = 3.0;
const RATE_WINDOW: Duration = Duration::from_secs(2);
/// Beyond two round trips, what may be unreported on a healthy link.
const SLACK: Duration = Duration::from_millis(200);
/// Before the first report, this many bytes may be on their way; each byte reported adds one. A
/// slow link would otherwise start many seconds behind.
const FIRST_WINDOW: f64 = 16_000.0;
/// One lost packet holds the stream up for less than this, and is no reason to slow down.
const PATIENCE: Duration = Duration::from_millis(500);
/// With this much more unreported, the viewer is given up on until it has caught up.
const HOPELESS: Duration = Duration::from_millis(1500);
/// Per snapshot, while all is well: a lowered rate doubles in three seconds.
const RECOVERY: f64 = 1.025;
/// With this much unreported beyond a round trip, snapshots are waiting somewhere on the way. It
/// exceeds one snapshot's burst, which a healthy link still carries when the next is made.
const QUEUE: Duration = Duration::from_millis(130);
/// Lost packets make a queue for a few round trips. One that lasts longer is a full link's.
const STANDING_TRIPS: u32 = 6;
/// Per snapshot, while a queue stands. A viewer that is behind gets no pages, which clears enough of
/// its backlog to look well again, so without this its rate would climb far above its link's.
const EASING: f64 = 0.95;
/// Easing stops at this share of a link's capacity: a queue that still stands is somebody else's.
const EASED_MOST: f64 = 0.6;
const SLOWED: f64 = 0.75;

#[derive(Default)]
pub(crate) struct Pace {
    /// What the viewer asked for. The budget is less while the server is short.
    asked: f64,
    /// Both in bytes per second.
    budget: f64,
    rate: f64,
    /// Bytes that may be sent. Negative after something that could not be split.
    credit: f64,
    /// What the latest restart cost, which must not by itself bring on another.
    restart_bytes: f64,
    sent: u64,
    applied: u64,
    /// `applied` at each snapshot of the last two seconds.
    history: VecDeque<(Duration, u64)>,
    /// The best delivered rate since the last cut.
    capacity: f64,
    min_rtt: Duration,
    delay: QueueDelay,
    queueing_since: Option<Duration>,
    behind_since: Option<Duration>,
}

/// What one snapshot may hold, in bytes.
#[derive(Clone, Copy)]
pub(crate) struct SnapshotBudget {
    /// The average over many snapshots.
    pub share: f32,
    pub limit: usize,
    /// Earlier snapshots are overdue, so nothing optional should be added.
    pub is_behind: bool,
}

impl Pace {
    pub(crate) fn new(budget: Budget) -> Self {
        let budget = f64::from(budget.bytes_per_second()) * GOODPUT;
        // Until the first report, assume a long way.
        Self {
            asked: budget,
            budget,
            rate: budget,
            min_rtt: Duration::from_millis(200),
            ..Self::default()
        }
    }

    /// Returns whether that is less than the viewer asked for.
    pub(crate) fn cap(&mut self, most: Option<Budget>) -> bool {
        let most = most.map_or(self.asked, |it| f64::from(it.bytes_per_second()) * GOODPUT);
        self.budget = self.asked.min(most);
        self.budget < self.asked
    }

    /// Whether the way to the viewer carries well under its budget.
    pub(crate) fn is_slowed(&self) -> bool {
        self.rate < self.budget * SLOWED
    }

    pub(crate) fn hear(&mut self, applied: u64, min_rtt: Duration) {
        self.applied = applied.clamp(self.applied, self.sent);
        // A client could inflate its round trip, and with it what the server holds for it.
        self.min_rtt = min_rtt.min(LONGEST_DELAY);
    }

    /// `stream` bytes will be reported on; `other` bytes only count against the budget.
    pub(crate) fn spend(&mut self, stream: usize, other: usize) {
        self.sent += stream as u64;
        self.credit -= (stream + other) as f64;
    }

    pub(crate) fn delivered_rate(&self) -> f64 {
        let (Some(&(then, before)), Some(&(now, after))) =
            (self.history.front(), self.history.back())
        else {
            return 0.0;
        };
        ((after - before) as f64 / now.saturating_sub(then).as_secs_f64().max(0.1)).min(self.budget)
    }

    /// Call it once a snapshot. `None` if nothing at all should be sent.
    pub(crate) fn next_budget(&mut self, now: Duration) -> Option<SnapshotBudget> {
        self.history.push_back((now, self.applied));
        let is_old = |(then, _): &mut (Duration, u64)| now.saturating_sub(*then) > RATE_WINDOW;
        while self.history.pop_front_if(is_old).is_some() {}

        let unreported = (self.sent - self.applied) as f64;
        let trip = self.delay.lasting(now, self.sent, self.applied).max(self.min_rtt);
        let healthy = 2 * trip + SLACK;
        let proven = FIRST_WINDOW + self.applied as f64;
        let is_behind = unreported > (self.rate * healthy.as_secs_f64()).min(proven);
        self.adjust_rate(now, trip, unreported, is_behind);

        let share = self.rate / SNAPSHOTS_PER_SECOND;
        // The strategic state goes out whatever it costs. Only the budget can hold that back.
        let overdraft = if self.rate < self.budget { -share } else { f64::MIN };
        self.credit = (self.credit + share).clamp(overdraft, share * SAVINGS);
        let is_hopeless =
            unreported > self.rate.max(FIRST_WINDOW / 2.0) * (healthy + HOPELESS).as_secs_f64();
        let is_in_debt = self.credit < -(self.budget + self.restart_bytes);
        let burst = (share * BURST).max(share * f64::from(DELTA_SHARE) + FULL_PAGE_BYTES as f64);
        (!is_hopeless && !is_in_debt).then_some(SnapshotBudget {
            share: share as f32,
            limit: self.credit.min(burst).max(SMALLEST_SNAPSHOT) as usize,
            is_behind,
        })
    }

    fn adjust_rate(&mut self, now: Duration, trip: Duration, unreported: f64, is_behind: bool) {
        let is_queueing = unreported > self.rate * (trip + QUEUE).as_secs_f64();
        self.queueing_since = is_queueing.then(|| self.queueing_since.unwrap_or(now));
        self.behind_since = is_behind.then(|| self.behind_since.unwrap_or(now));
        let lasted = |since: Option<Duration>| now.saturating_sub(since.unwrap_or(now));

        let delivered = self.delivered_rate();
        self.capacity = self.capacity.max(delivered);
        let is_standing = lasted(self.queueing_since) > STANDING_TRIPS * trip;
        if lasted(self.behind_since) >= PATIENCE {
            self.capacity = delivered;
            // Below what the link delivers, so that the backlog drains.
            self.rate = (delivered * 0.85).clamp(self.rate / 4.0, self.rate);
            self.behind_since = Some(now);
        } else if is_standing && self.rate * EASING > self.capacity * EASED_MOST {
            self.rate *= EASING;
        } else if !is_behind {
            self.rate *= RECOVERY;
        }
        self.rate = self.rate.max(SMALLEST_SNAPSHOT * SNAPSHOTS_PER_SECOND).min(self.budget);
    }

    /// What was learnt of the link during a stall says little about it afterwards.
    pub(crate) fn restart(&mut self, bytes: usize) {
        self.restart_bytes = bytes as f64;
        self.rate = self.rate.max(self.budget / 8.0);
    }

    /// There is room to send the whole strategic state again.
    pub(crate) fn has_caught_up(&self) -> bool {
        self.behind_since.is_none() && self.credit >= 0.0
    }
}

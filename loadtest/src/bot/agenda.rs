//! What one bot has to do, and when. The times are fixed in advance, whatever the server does.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::Plan;
use crate::plan::Part;

const SAMPLE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chore {
    Sample,
    Order,
    Churn,
    Reconnect,
    /// Stop waiting for the server's last answers.
    GiveUp,
}

pub(super) struct Agenda(Vec<DueChore>);

struct DueChore {
    chore: Chore,
    due: Instant,
    every: Option<Duration>,
}

impl Agenda {
    pub(super) fn new(now: Instant) -> Self {
        let due = now + SAMPLE_INTERVAL;
        Self(vec![DueChore { chore: Chore::Sample, due, every: Some(SAMPLE_INTERVAL) }])
    }

    /// Plans the measurement that began at `since`, for the bot that was number `index` to join.
    pub(super) fn fill(
        &mut self,
        plan: &Plan,
        part: Part,
        index: u32,
        since: Instant,
        rng: &mut Rng,
    ) {
        let mut add =
            |chore, after, every| self.0.push(DueChore { chore, due: since + after, every });
        if part.plays() {
            let first = plan.order_interval.min(plan.duration).mul_f64(rng.f64());
            add(Chore::Order, first, Some(plan.order_interval));
        }
        if let Some(interval) = plan.churn_interval.filter(|_| part.is_healthy()) {
            // The bots take turns, the last to have joined first.
            let turn = plan.healthy() - 1 - index;
            add(Chore::Churn, interval * turn + interval / 2, Some(interval * plan.healthy()));
        }
        if let Some(after) = plan.reconnect_at.filter(|_| part.is_healthy()) {
            add(Chore::Reconnect, after, None);
        }
    }

    pub(super) fn wind_down(&mut self, until: Instant) {
        self.0 = vec![DueChore { chore: Chore::GiveUp, due: until, every: None }];
    }

    pub(super) fn next_due(&self) -> Option<Instant> {
        self.0.iter().map(|entry| entry.due).min()
    }

    /// The earliest chore and when it was due. One that is late does not put off its next turn.
    pub(super) fn take(&mut self) -> Option<(Chore, Instant)> {
        let index = (0..self.0.len()).min_by_key(|&index| self.0[index].due)?;
        let DueChore { chore, due, every } = self.0.swap_remove(index);
        self.0.extend(every.map(|interval| DueChore { chore, due: due + interval, every }));
        Some((chore, due))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When each bot of `plan` has `wanted` to do in the first minute, in seconds.
    fn times(plan: &Plan, wanted: Chore) -> Vec<f64> {
        let start = Instant::now();
        let mut times = Vec::new();
        for (index, part) in (0..).zip(plan.parts()) {
            let mut agenda = Agenda::new(start);
            agenda.fill(plan, part, index, start, &mut Rng::with_seed(index.into()));
            let chores = std::iter::from_fn(|| agenda.take());
            let chores = chores.map(|(chore, due)| (chore, (due - start).as_secs_f64()));
            let chores = chores.take_while(|&(_, at)| at < 60.0);
            times.extend(chores.filter(|&(chore, _)| chore == wanted).map(|(_, at)| at));
        }
        times.sort_by(f64::total_cmp);
        times
    }

    #[test]
    fn the_bots_between_them_keep_the_planned_rates() {
        let churn_interval = Some(Duration::from_secs(10));
        let plan = Plan { players: 2, spectators: 2, slow: 3, churn_interval, ..Plan::default() };

        assert_eq!(times(&plan, Chore::Churn), [5.0, 15.0, 25.0, 35.0, 45.0, 55.0]);
        assert_eq!(times(&plan, Chore::Order).len(), 120);
    }
}

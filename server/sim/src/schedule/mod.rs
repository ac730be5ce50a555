//! Runs legion systems in an order derived from what they declare, and times each.
//!
//! legion's own executor is not used: it drops the ordering between systems on different
//! archetypes, which can race, and it cannot be given a thread count.

mod batch;
mod columns;
mod events;
mod order;
#[cfg(test)]
mod tests;
mod threads;

use std::sync::Arc;

pub(crate) use self::columns::{columns, prefetch};
use batch::Batch;
pub use batch::SystemTiming;
pub use events::{Inbox, Outbox};
use legion::systems::{ParallelRunnable, Resource, Runnable};
use legion::{Resources, World};
use myriad_protocol::{Tick, Ticks};
pub use order::ScheduleError;
pub(crate) use threads::Threads;

/// Every system of a stage runs before any of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Last tick's events take effect.
    Arrivals,
    /// Grids are rebuilt and the AI makes its plans.
    Planning,
    Ships,
    Planets,
    /// The dead are removed and the result is published.
    Aftermath,
}

/// A system and its place in the schedule.
pub struct Entry {
    name: String,
    stage: Stage,
    after: Vec<String>,
    before: Vec<String>,
    /// The core is 0, and modules count up as they are installed.
    module: usize,
    period: Ticks,
    system: Box<dyn ParallelRunnable>,
    stopwatch: batch::Stopwatch,
}

impl Entry {
    /// The system must follow this one, which may be in the same stage or an earlier one.
    pub fn after(&mut self, system: &str) -> &mut Self {
        self.after.push(system.into());
        self
    }

    /// The system must run before this one, which may be in the same stage or a later one.
    pub fn before(&mut self, system: &str) -> &mut Self {
        self.before.push(system.into());
        self
    }

    /// Runs the system only on ticks that are a multiple of `period`.
    pub fn every(&mut self, period: Ticks) -> &mut Self {
        self.period = period.max(Ticks(1));
        self
    }
}

#[derive(Default)]
pub(crate) struct ScheduleBuilder {
    entries: Vec<Entry>,
    deliveries: Vec<fn(&Resources)>,
    module: usize,
}

impl ScheduleBuilder {
    /// The systems added from here on are another module's.
    pub(crate) fn next_module(&mut self) {
        self.module += 1;
    }

    /// A system is known by the name of its function.
    pub(crate) fn add(
        &mut self,
        stage: Stage,
        system: impl ParallelRunnable + 'static,
    ) -> &mut Entry {
        self.entries.push_mut(Entry {
            name: system.name().map(ToString::to_string).unwrap_or_default(),
            stage,
            after: Vec::new(),
            before: Vec::new(),
            module: self.module,
            period: Ticks(1),
            system: Box::new(system),
            stopwatch: batch::Stopwatch::default(),
        })
    }

    /// Gives events of this type an [`Outbox`] and an [`Inbox`].
    pub(crate) fn add_event<Event: Resource>(&mut self, resources: &mut Resources) {
        self.deliveries.push(events::register::<Event>(resources));
    }

    pub(crate) fn build(self, threads: &Arc<Threads>) -> Result<Schedule, ScheduleError> {
        let batches = order::into_batches(self.entries)?;
        let batches = batches.into_iter().map(|entries| Batch::new(entries, threads.clone()));
        Ok(Schedule { batches: batches.collect(), deliveries: self.deliveries })
    }
}

pub(crate) struct Schedule {
    batches: Vec<Batch>,
    deliveries: Vec<fn(&Resources)>,
}

impl Schedule {
    pub(crate) fn run(&mut self, now: Tick, world: &mut World, resources: &mut Resources) {
        self.deliveries.iter().for_each(|deliver| deliver(resources));
        for batch in &mut self.batches {
            batch.now = now;
            batch.run(world, resources);
        }
    }

    pub(crate) fn reset_timings(&mut self) {
        let entries = self.batches.iter_mut().flat_map(|batch| &mut batch.entries);
        entries.for_each(|entry| entry.stopwatch = batch::Stopwatch::default());
    }

    /// In the order in which the systems run.
    pub(crate) fn timings(&self) -> impl Iterator<Item = (&str, SystemTiming)> {
        let entries = self.batches.iter().flat_map(|batch| &batch.entries);
        entries.map(|entry| (entry.name.as_str(), entry.stopwatch.timing()))
    }
}

//! Runs systems with disjoint access side by side.

use std::sync::Arc;
use std::time::{Duration, Instant};

use legion::World;
use legion::storage::ComponentTypeId;
use legion::systems::{CommandBuffer, ResourceTypeId, Runnable, SystemId, UnsafeResources};
use legion::world::{ArchetypeAccess, WorldId};
use myriad_protocol::Tick;

use super::Entry;
use crate::schedule::Threads;

/// A system cheaper than this is not worth another thread's waking up for.
const WORTH_A_THREAD: Duration = Duration::from_micros(100);

/// What a system costs per tick. A tick on which it is not due counts as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SystemTiming {
    pub last: Duration,
    pub min: Duration,
    pub max: Duration,
    pub mean: Duration,
}

/// The only reader of a clock in this crate. Its readings never reach the state of the match.
#[derive(Default)]
pub(super) struct Stopwatch {
    last: Duration,
    min: Option<Duration>,
    max: Duration,
    total: Duration,
    ticks: u32,
}

impl Stopwatch {
    fn record(&mut self, took: Duration) {
        self.last = took;
        self.min = Some(self.min.map_or(took, |min| min.min(took)));
        self.max = self.max.max(took);
        self.total += took;
        self.ticks += 1;
    }

    pub(super) fn timing(&self) -> SystemTiming {
        let mean = self.total / self.ticks.max(1);
        SystemTiming { last: self.last, min: self.min.unwrap_or_default(), max: self.max, mean }
    }

    fn may_be_heavy(&self) -> bool {
        self.ticks == 0 || self.total > WORTH_A_THREAD * self.ticks
    }
}

/// It is a [`Runnable`] itself because legion hands out shared access to the resources only there.
pub(super) struct Batch {
    pub entries: Vec<Entry>,
    pub now: Tick,
    threads: Arc<Threads>,
}

impl Batch {
    /// The entries must not conflict; [`super::order::into_batches`] sees to that.
    pub(super) fn new(entries: Vec<Entry>, threads: Arc<Threads>) -> Self {
        Self { entries, now: Tick(0), threads }
    }
}

#[expect(unsafe_code, reason = "legion runs a system on shared data only through an unsafe call")]
impl Runnable for Batch {
    unsafe fn run_unsafe(&mut self, world: &World, resources: &UnsafeResources) {
        let is_due = |entry: &Entry| self.now.0.is_multiple_of(entry.period.0);
        let heavy = self.entries.iter().filter(|e| is_due(e) && e.stopwatch.may_be_heavy()).count();
        self.threads.each(heavy > 1, self.entries.iter_mut(), |entry| {
            let started = is_due(entry).then(Instant::now);
            if started.is_some() {
                entry.system.prepare(world);
                // SAFETY: `Runnable::run`, the only caller, holds the world and the resources
                // exclusively. No system here writes a component or resource that another uses.
                // A `ParallelRunnable` names only resources that are `Send`, or `Sync` if shared.
                unsafe { entry.system.run_unsafe(world, resources) };
            }
            entry.stopwatch.record(started.map(|at| at.elapsed()).unwrap_or_default());
        });
    }

    // A batch is only ever run, never scheduled, so it declares nothing.

    fn name(&self) -> Option<&SystemId> {
        None
    }

    fn reads(&self) -> (&[ResourceTypeId], &[ComponentTypeId]) {
        (&[], &[])
    }

    fn writes(&self) -> (&[ResourceTypeId], &[ComponentTypeId]) {
        (&[], &[])
    }

    fn prepare(&mut self, _: &World) {}

    fn accesses_archetypes(&self) -> &ArchetypeAccess {
        &ArchetypeAccess::All
    }

    fn command_buffer_mut(&mut self, _: WorldId) -> Option<&mut CommandBuffer> {
        None
    }
}

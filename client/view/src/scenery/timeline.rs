//! Holds each change to a ship until the picture reaches its tick.
//!
//! It also gives each ship a slot in the GPU's buffer. The replica's keys come in sparse pages, and
//! the GPU looks at every slot on every frame, so slots are kept dense.

use std::collections::VecDeque;

use myriad_protocol::{Change, Course, PlanetId, Ship, Tick};

/// The ticks between two snapshots: three, or more in a game that runs fast.
const SNAPSHOT_TICKS: std::ops::RangeInclusive<u32> = 3..=90;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Enter(PlanetId, Ship),
    Steer(Course),
    Die,
    Leave,
}

#[derive(Default)]
pub(super) struct Timeline {
    /// The steps of each tick, by slot. There are few ticks, and most steps belong to the last ones.
    ticks: VecDeque<(Tick, Vec<(u32, Step)>)>,
    snapshot: Tick,
    previous: Tick,
    /// By key: its slot, and the tick of its last step, which a later step may not overtake.
    keys: Vec<(u32, Tick)>,
    free_slots: Vec<u32>,
    slots_used: u32,
}

const NO_SLOT: u32 = u32::MAX;
/// So many steps take about as long as a cache miss.
const READ_AHEAD: usize = 8;

impl Timeline {
    pub(super) fn add(&mut self, change: Change) {
        match change {
            Change::Cleared => *self = Self { snapshot: self.snapshot, ..Self::default() },
            Change::Snapshot(stamp) => (self.previous, self.snapshot) = (self.snapshot, stamp.tick),
            Change::Entered { key, zone, ship } => {
                self.schedule(key.index(), self.snapshot, Step::Enter(zone, ship))
            }
            Change::Updated { key, ship } => {
                let start = ship.course.start().min(self.snapshot);
                self.schedule(key.index(), start, Step::Steer(ship.course));
            }
            Change::Died { key } => {
                // Deaths are spread over the snapshot's span, so as not to come in pulses.
                let earlier = key.index() as u32 % self.span();
                let tick = Tick(self.snapshot.0.saturating_sub(earlier));
                self.schedule(key.index(), tick, Step::Die);
            }
            Change::Left { key } => self.schedule(key.index(), self.snapshot, Step::Leave),
        }
    }

    fn span(&self) -> u32 {
        self.snapshot.since(self.previous).0.clamp(*SNAPSHOT_TICKS.start(), *SNAPSHOT_TICKS.end())
    }

    fn schedule(&mut self, key: usize, wanted: Tick, step: Step) {
        if key >= self.keys.len() {
            self.keys.resize(key + 1, (NO_SLOT, Tick(0)));
        }
        let span = self.span();
        let (held, last) = &mut self.keys[key];
        // A ship that only lost health has a course of long ago.
        *last = wanted.max(*last).max(Tick(self.snapshot.0.saturating_sub(span)));
        let slot = match step {
            Step::Enter(..) => {
                *held = self.free_slots.pop().unwrap_or(self.slots_used);
                self.slots_used = self.slots_used.max(*held + 1);
                *held
            }
            Step::Steer(_) => *held,
            Step::Die | Step::Leave => std::mem::replace(held, NO_SLOT),
        };
        if slot == NO_SLOT {
            return;
        }
        let place = self.ticks.iter().rposition(|&(tick, _)| tick <= *last);
        match place {
            Some(index) if self.ticks[index].0 == *last => self.ticks[index].1.push((slot, step)),
            _ => self.ticks.insert(place.map_or(0, |index| index + 1), (*last, vec![(slot, step)])),
        }
    }

    /// Hands over every step up to `now`, in order, with a slot whose turn comes soon after.
    pub(super) fn play(&mut self, now: Tick, mut take: impl FnMut(Tick, u32, Step, u32)) {
        while let Some((tick, steps)) = self.ticks.pop_front_if(|(tick, _)| *tick <= now) {
            for (index, &(slot, step)) in steps.iter().enumerate() {
                take(tick, slot, step, steps.get(index + READ_AHEAD).map_or(slot, |it| it.0));
                if matches!(step, Step::Die | Step::Leave) {
                    self.free_slots.push(slot);
                }
            }
        }
    }

    pub(super) fn ships(&self) -> usize {
        self.slots_used as usize - self.free_slots.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enter() -> Step {
        Step::Enter(PlanetId(0), Ship::default())
    }

    fn played(timeline: &mut Timeline, now: u32) -> Vec<(u32, Step)> {
        let mut steps = Vec::new();
        timeline.play(Tick(now), |_, slot, step, _| steps.push((slot, step)));
        steps
    }

    #[test]
    fn a_turn_waits_for_its_tick_but_never_comes_before_its_ship() {
        let mut timeline =
            Timeline { previous: Tick(27), snapshot: Tick(30), ..Timeline::default() };
        let steer = Step::Steer(Course::default());
        timeline.schedule(700, Tick(30), enter());
        timeline.schedule(700, Tick(29), steer);
        timeline.snapshot = Tick(33);
        timeline.schedule(700, Tick(32), steer);

        assert_eq!(played(&mut timeline, 29), []);
        assert_eq!(played(&mut timeline, 31), [(0, enter()), (0, steer)]);
        assert_eq!(played(&mut timeline, 32), [(0, steer)]);
    }

    #[test]
    fn a_slot_is_reused_only_once_the_picture_has_seen_its_ship_go() {
        let mut timeline = Timeline { snapshot: Tick(6), ..Timeline::default() };
        timeline.schedule(9, Tick(3), enter());
        timeline.schedule(9, Tick(6), Step::Die);
        timeline.schedule(9, Tick(6), enter());
        assert_eq!(played(&mut timeline, 6), [(0, enter()), (0, Step::Die), (1, enter())]);

        timeline.schedule(500, Tick(6), enter());
        assert_eq!(played(&mut timeline, 6), [(0, enter())]);
        assert_eq!(timeline.ships(), 2);
    }
}

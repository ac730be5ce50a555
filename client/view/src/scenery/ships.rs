//! Keeps the ships as the picture shows them, and plays each change when its moment comes.

use myriad_protocol::{Change, PlanetId, Ship, Tick};
use prefetch_index::prefetch_index;

use super::timeline::{Step, Timeline};
use super::{BattleSpots, Crowds, Effects, Lens, Styles};

#[derive(Default)]
pub struct Ships {
    timeline: Timeline,
    /// What is in each slot of the GPU's buffer.
    pub slots: Vec<ShipSlot>,
}

/// The ship that is in a slot, or was last.
#[derive(Clone, Copy, Default)]
pub struct ShipSlot {
    pub zone: PlanetId,
    pub ship: Ship,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fate {
    Flying,
    /// For another zone, or out of the sample.
    #[default]
    Left,
    Died,
}

impl Ships {
    pub fn followed(&self) -> usize {
        self.timeline.ships()
    }

    pub fn add(&mut self, change: Change) {
        if change == Change::Cleared {
            self.slots.clear();
        }
        self.timeline.add(change);
    }

    /// Plays the changes up to `now`, and calls `show` with each slot that they alter.
    pub fn play(
        &mut self,
        now: Tick,
        styles: &Styles,
        crowds: &mut Crowds,
        effects: &mut Effects<impl Lens>,
        spots: &mut BattleSpots,
        mut show: impl FnMut(Tick, u32, &ShipSlot),
    ) {
        spots.forget_old(now);
        let Self { timeline, slots } = self;
        timeline.play(now, |tick, slot, step, soon| {
            prefetch_index(&*slots, soon as usize);
            if slot as usize >= slots.len() {
                slots.resize(slot as usize + 1, ShipSlot::default());
            }
            let held = &mut slots[slot as usize];
            match step {
                Step::Enter(zone, ship) => {
                    *held = ShipSlot { zone, ship, fate: Fate::Flying };
                    crowds.count(zone, styles.look(&ship).sampled, 1);
                }
                Step::Steer(course) if course != held.ship.course => held.ship.course = course,
                Step::Steer(_) => return,
                Step::Die | Step::Leave => {
                    held.fate = if step == Step::Die { Fate::Died } else { Fate::Left };
                    crowds.count(held.zone, styles.look(&held.ship).sampled, -1);
                }
            }
            show(tick, slot, held);
            if step == Step::Die {
                let ShipSlot { zone, ship, .. } = *held;
                let (look, (at, heading)) = (styles.look(&ship), ship.course.arc().at(tick.into()));
                let copies = if look.sampled { crowds.zone(zone).copies.max(1.0) } else { 1.0 };
                spots.note(tick, at, copies);
                let velocity = heading * ship.course.speed();
                effects.wreck(tick, at, velocity, look.length, styles.tint(&ship), copies);
            }
        });
    }
}

/// Adds `changes` to those that a picture has not looked at yet.
pub fn gather(waiting: &mut Vec<Change>, changes: impl Iterator<Item = Change>) {
    for change in changes {
        // What came before may be of another match, whose ids mean nothing on this one's chart.
        if change == Change::Cleared {
            // A reset follows its own stamp, and that says when its ships enter.
            let stamp = waiting.pop().filter(|last| matches!(last, Change::Snapshot(_)));
            waiting.clear();
            waiting.extend(stamp);
        }
        waiting.push(change);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use myriad_protocol::Stamp;

    use super::*;

    #[test]
    fn a_reset_into_the_past_keeps_its_own_stamp() {
        let [present, past] =
            [3000, 1200].map(|tick| Change::Snapshot(Stamp::new(Tick(tick), Duration::ZERO)));
        let mut waiting = Vec::new();
        gather(&mut waiting, [present, past, Change::Cleared].into_iter());
        assert_eq!(waiting, [past, Change::Cleared]);
    }
}

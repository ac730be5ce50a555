//! Writes each change to a ship as a patch to the renderer's table of courses.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use myriad_protocol::{CourseArc, Tick};
use myriad_view::scenery::{Fate, ShipSlot, Styles};

/// How far back a wake reaches. This and the flag mirror `ship.glsl`.
const WAKE_TICKS: u32 = 18;
const SAMPLED: u32 = 1 << 24;

/// Mirrors `ship.glsl` and `ship-table.ts`. A length of 0 empties the slot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ShipPatch {
    origin: Vec3,
    start: u32,
    forward: Vec3,
    step: f32,
    inward: Vec3,
    turn: u32,
    /// Linear RGB, and then the mark that the ship keeps from zone to zone.
    colour: [u8; 4],
    length: f32,
    /// The zone, above it the shape, and above that [`SAMPLED`].
    kind: u32,
    padding: u32,
    square: Vec3,
    /// The tick at which the picture takes the patch.
    due: u32,
    cube: Vec3,
    slot: u32,
}

/// Where each slot's ship has been, which its wake runs through.
#[derive(Default)]
pub(super) struct Tracks(Vec<Option<Track>>);

/// A course, and a cubic that leads into it, so that a wake needs no list of earlier courses.
#[derive(Clone, Copy)]
struct Track {
    arc: CourseArc,
    square: Vec3,
    cube: Vec3,
}

impl Tracks {
    pub(super) fn patch(
        &mut self,
        due: Tick,
        slot: u32,
        held: &ShipSlot,
        styles: &Styles,
    ) -> ShipPatch {
        if slot as usize >= self.0.len() {
            self.0.resize(slot as usize + 1, None);
        }
        let (ShipSlot { zone, ship, fate }, kept) = (held, &mut self.0[slot as usize]);
        *kept = (*fate == Fate::Flying).then(|| Track::new(ship.course.arc(), kept.as_ref()));
        let Some(Track { arc, square, cube }) = *kept else {
            return ShipPatch { due: due.0, slot, ..Zeroable::zeroed() };
        };
        let look = styles.look(ship);
        let flags = if look.sampled { SAMPLED } else { 0 };
        ShipPatch {
            origin: arc.origin,
            start: arc.start.0,
            forward: arc.forward,
            step: arc.step,
            inward: arc.inward,
            turn: arc.turn,
            colour: (styles.tint(ship) * 255.0).as_u8vec3().extend(ship.mark).to_array(),
            length: look.length,
            kind: u32::from(zone.0) | (look.shape as u32) << 16 | flags,
            padding: 0,
            square,
            due: due.0,
            cube,
            slot,
        }
    }
}

impl Track {
    /// The cubic passes through where the ship was half a wake and a whole wake ago.
    fn new(arc: CourseArc, before: Option<&Self>) -> Self {
        let straight = Self { arc, square: Vec3::ZERO, cube: Vec3::ZERO };
        let Some(before) = before else { return straight };
        let [half, whole] = [WAKE_TICKS / 2, WAKE_TICKS].map(|back| {
            let then = Tick(arc.start.0.saturating_sub(back));
            // A ship that jumps, as through a wormhole, takes its wake along.
            let jump = arc.origin - before.place(arc.start);
            before.place(then) + jump - straight.place(then)
        });
        Self { arc, square: half * 8.0 - whole, cube: whole * 2.0 - half * 8.0 }
    }

    fn place(&self, tick: Tick) -> Vec3 {
        let Self { arc, square, cube } = *self;
        if tick >= arc.start {
            return arc.at(tick.into()).0;
        }
        let back = arc.start.since(tick).0 as f32;
        let share = (back / WAKE_TICKS as f32).min(1.0);
        arc.origin - arc.forward * arc.step * back + (square + cube * share) * share * share
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Course, Pose};

    use super::*;

    #[test]
    fn a_wake_keeps_the_bend_of_the_course_before() {
        let from = Pose::nearest(Vec3::ZERO, Vec3::X);
        let turn = Course::turning(Tick(100), from, 20.0, Vec3::Z, 2.0);
        let onward = Course::straight(Tick(130), turn.pose_at(Tick(130)), 20.0);
        let track = Track::new(onward.arc(), Some(&Track::new(turn.arc(), None)));

        for tick in (130 - WAKE_TICKS..130).map(Tick) {
            assert!(track.place(tick).distance(turn.position_at(tick)) < 0.1, "at {tick:?}");
        }
    }
}

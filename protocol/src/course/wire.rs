//! Courses as bits.

use glam::IVec3;

use super::{Course, Heading, Point, Pose, ROLL_BITS, SPEED_BITS, TURN_BITS};
use crate::Tick;
use crate::bits::{BitReader, BitWriter};

/// A two-bit class picks the width of the age, and another that of the three coordinates.
const AGE_WIDTHS: [u32; 4] = [2, 8, 14, 32];
const OFFSET_WIDTHS: [u32; 4] = [13, 15, 18, 32];

impl Course {
    /// Writes the course, timed back from `now` and placed relative to `anchor`.
    #[inline]
    pub(crate) fn write(&self, out: &mut BitWriter, now: Tick, anchor: Point) {
        write_age(out, self.start, now);
        write_point(out, self.origin, anchor);
        out.put(self.heading().0, Heading::BITS);
        out.put(self.speed_code(), SPEED_BITS);
        self.write_turn(out);
    }

    #[inline]
    pub(crate) fn read(bits: &mut BitReader, now: Tick, anchor: Point) -> Self {
        let start = read_age(bits, now);
        let point = read_point(bits, anchor);
        let heading = Heading(bits.take(Heading::BITS));
        let speed = bits.take(SPEED_BITS);
        let (turn, roll) = read_turn(bits);
        Self::from_codes(start, Pose { point, heading }, speed, turn, roll)
    }

    /// Writes only what cannot be worked out from the course `before`: usually just the turn.
    #[inline]
    pub(crate) fn write_after(&self, before: &Self, out: &mut BitWriter, now: Tick, anchor: Point) {
        let expected = before.pose_at(self.start);
        write_age(out, self.start, now);
        if out.flag(self.origin != expected.point) {
            write_point(out, self.origin, anchor);
        }
        if out.flag(self.heading() != expected.heading) {
            out.put(self.heading().0, Heading::BITS);
        }
        if out.flag(self.speed_code() != before.speed_code()) {
            out.put(self.speed_code(), SPEED_BITS);
        }
        self.write_turn(out);
    }

    #[inline]
    pub(crate) fn read_after(
        before: &Self,
        bits: &mut BitReader,
        now: Tick,
        anchor: Point,
    ) -> Self {
        let start = read_age(bits, now);
        let mut pose = before.pose_at(start);
        if bits.flag() {
            pose.point = read_point(bits, anchor);
        }
        if bits.flag() {
            pose.heading = Heading(bits.take(Heading::BITS));
        }
        let speed = if bits.flag() { bits.take(SPEED_BITS) } else { before.speed_code() };
        let (turn, roll) = read_turn(bits);
        Self::from_codes(start, pose, speed, turn, roll)
    }

    #[inline]
    fn write_turn(&self, out: &mut BitWriter) {
        if out.flag(!self.is_straight()) {
            out.put(self.turn_code(), TURN_BITS);
            out.put(self.roll_code(), ROLL_BITS);
        }
    }
}

#[inline]
fn read_turn(bits: &mut BitReader) -> (u32, u32) {
    if bits.flag() { (bits.take(TURN_BITS), bits.take(ROLL_BITS)) } else { (0, 0) }
}

/// Writes the class of the narrowest width that holds `value`, and returns that width.
#[inline]
fn write_width(out: &mut BitWriter, widths: [u32; 4], value: u32) -> u32 {
    let needed = u32::BITS - value.leading_zeros();
    let class = widths.iter().filter(|&&width| width < needed).count();
    out.put(class as u32, 2);
    widths[class]
}

#[inline]
fn write_age(out: &mut BitWriter, start: Tick, now: Tick) {
    let age = now.0.wrapping_sub(start.0);
    let width = write_width(out, AGE_WIDTHS, age);
    out.put(age, width);
}

#[inline]
fn read_age(bits: &mut BitReader, now: Tick) -> Tick {
    let width = AGE_WIDTHS[bits.take(2) as usize];
    Tick(now.0.wrapping_sub(bits.take(width)))
}

#[inline]
fn write_point(out: &mut BitWriter, point: Point, anchor: Point) {
    let zigzag = point.0.wrapping_sub(anchor.0).to_array().map(|c| ((c << 1) ^ (c >> 31)) as u32);
    let width = write_width(out, OFFSET_WIDTHS, zigzag[0] | zigzag[1] | zigzag[2]);
    for coordinate in zigzag {
        out.put(coordinate, width);
    }
}

#[inline]
fn read_point(bits: &mut BitReader, anchor: Point) -> Point {
    let width = OFFSET_WIDTHS[bits.take(2) as usize];
    let mut coordinate = || {
        let zigzag = bits.take(width);
        (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32)
    };
    Point(anchor.0.wrapping_add(IVec3::new(coordinate(), coordinate(), coordinate())))
}

//! A ship's motion: one quantised circular arc at a time.
//!
//! The quantised course is the motion itself, not an approximation of it. The simulation, the
//! wire and the vertex shader all evaluate this one form.

mod arc;
mod pose;
mod wire;

pub use arc::CourseArc;
use glam::{BVec3, Vec3};
pub use pose::{Heading, Point, Pose};

use crate::trig::{Angle, atan2, nearest};
use crate::{TICKS_PER_SECOND, Tick};

const SPEED_BITS: u32 = 10;
const TURN_BITS: u32 = 12;
const ROLL_BITS: u32 = 10;
const FLIGHT_BITS: u32 = Heading::BITS + SPEED_BITS + TURN_BITS + ROLL_BITS;
const SPEED_STEP: f32 = 1.0 / 8.0;
const TURN_STEP: f32 = CourseArc::RADIANS_PER_TURN_STEP * TICKS_PER_SECOND as f32;

/// A circular arc flown at constant speed from a starting tick. A straight line is an arc that
/// does not turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Course {
    start: Tick,
    origin: Point,
    /// Heading, speed, turn rate and roll, from the low bits up.
    flight: u64,
}

/// Where a course has brought its ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fix {
    pub position: Vec3,
    pub heading: Vec3,
    /// From the course's origin.
    pub travel: Vec3,
}

impl Course {
    /// The fastest course, in units per second.
    pub const MAX_SPEED: f32 = ((1 << SPEED_BITS) - 1) as f32 * SPEED_STEP;
    /// The tightest turn, in radians per second.
    pub const MAX_TURN_RATE: f32 = ((1 << TURN_BITS) - 1) as f32 * TURN_STEP;

    /// `speed` is in units per second.
    #[inline]
    pub fn straight(start: Tick, from: Pose, speed: f32) -> Self {
        Self::from_codes(start, from, code(speed / SPEED_STEP, SPEED_BITS), 0, 0)
    }

    /// A turn at `rate` radians per second, to the side on which the vector `toward` lies.
    #[inline]
    pub fn turning(start: Tick, from: Pose, speed: f32, toward: Vec3, rate: f32) -> Self {
        let turn = code(rate / TURN_STEP, TURN_BITS);
        if turn == 0 {
            return Self::straight(start, from, speed);
        }
        let (right, up) = across(from.heading.direction());
        let turns = atan2(toward.dot(up), toward.dot(right)) * (1.0 / std::f32::consts::TAU);
        let roll = nearest(turns * (1 << ROLL_BITS) as f32) as u32 & mask(ROLL_BITS);
        Self::from_codes(start, from, code(speed / SPEED_STEP, SPEED_BITS), turn, roll)
    }

    #[inline]
    pub fn start(&self) -> Tick {
        self.start
    }

    /// In units per second.
    #[inline]
    pub fn speed(&self) -> f32 {
        self.speed_code() as f32 * SPEED_STEP
    }

    #[inline]
    pub fn is_straight(&self) -> bool {
        self.turn_code() == 0
    }

    #[inline(always)]
    pub fn arc(&self) -> CourseArc {
        let line = self.line();
        if self.is_straight() { line } else { self.bend(line) }
    }

    /// The same bits as [`Self::arc`] leads to. It has no branch, so a loop of it vectorises.
    #[inline(always)]
    pub fn fix_at(&self, tick: Tick) -> Fix {
        let arc = self.bend(self.line());
        let (line, circle) = (arc.along_line(tick.into()), arc.along_circle(tick.into()));
        let is_straight = BVec3::splat(self.is_straight());
        let travel = Vec3::select(is_straight, line.0, circle.0);
        let heading = Vec3::select(is_straight, line.1, circle.1);
        Fix { position: arc.origin + travel, heading, travel }
    }

    #[inline]
    pub fn position_at(&self, tick: Tick) -> Vec3 {
        self.arc().at(tick.into()).0
    }

    /// The pose from which a new course carries on smoothly. The wire omits such a pose, because
    /// a replica can work it out.
    #[inline]
    pub fn pose_at(&self, tick: Tick) -> Pose {
        let (travel, direction) = self.arc().travel(tick.into());
        self.pose_after(travel, direction)
    }

    /// [`Self::pose_at`], for one who has the [`Fix`] of that tick.
    #[inline]
    pub fn pose_after(&self, travel: Vec3, direction: Vec3) -> Pose {
        let heading = if self.is_straight() { self.heading() } else { Heading::nearest(direction) };
        Pose { point: self.origin.moved(travel), heading }
    }

    /// The inverse of [`Self::words`].
    #[inline]
    pub fn from_words([first, second, flight]: [u64; 3]) -> Self {
        let origin = glam::IVec3::new((first >> 32) as i32, second as i32, (second >> 32) as i32);
        Self {
            start: Tick(first as u32),
            origin: Point(origin),
            flight: flight & ((1 << FLIGHT_BITS) - 1),
        }
    }

    /// All of the course as three words, for hashing and storing.
    #[inline]
    pub fn words(&self) -> [u64; 3] {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let origin = self.origin.0.as_uvec3();
        [pair(self.start.0, origin.x), pair(origin.y, origin.z), self.flight]
    }

    /// The arc, without the side to which it turns.
    #[inline(always)]
    fn line(&self) -> CourseArc {
        CourseArc {
            start: self.start,
            origin: self.origin.position(),
            forward: self.heading().direction(),
            inward: Vec3::ZERO,
            step: self.speed_code() as f32 * (SPEED_STEP / TICKS_PER_SECOND as f32),
            turn: self.turn_code(),
        }
    }

    #[inline(always)]
    fn bend(&self, line: CourseArc) -> CourseArc {
        let (right, up) = across(line.forward);
        let (sin, cos) = Angle(self.roll_code() << (32 - ROLL_BITS)).sin_cos();
        CourseArc { inward: right * cos + up * sin, ..line }
    }

    #[inline]
    fn from_codes(start: Tick, from: Pose, speed: u32, turn: u32, roll: u32) -> Self {
        let rest = speed | turn << SPEED_BITS | roll << (SPEED_BITS + TURN_BITS);
        let flight = u64::from(from.heading.0) | u64::from(rest) << Heading::BITS;
        Self { start, origin: from.point, flight }
    }

    #[inline]
    fn heading(&self) -> Heading {
        Heading(self.flight as u32 & mask(Heading::BITS))
    }

    #[inline]
    fn speed_code(&self) -> u32 {
        (self.flight >> Heading::BITS) as u32 & mask(SPEED_BITS)
    }

    #[inline]
    fn turn_code(&self) -> u32 {
        (self.flight >> (Heading::BITS + SPEED_BITS)) as u32 & mask(TURN_BITS)
    }

    #[inline]
    fn roll_code(&self) -> u32 {
        (self.flight >> (Heading::BITS + SPEED_BITS + TURN_BITS)) as u32
    }
}

const fn mask(bits: u32) -> u32 {
    (1 << bits) - 1
}

#[inline]
fn code(steps: f32, bits: u32) -> u32 {
    nearest(steps).clamp(0, mask(bits) as i32) as u32
}

/// The two axes from which roll is measured (Duff et al., 2017). They are written out here, not
/// taken from glam, because they are part of the wire format.
#[inline(always)]
fn across(Vec3 { x, y, z }: Vec3) -> (Vec3, Vec3) {
    let sign = 1.0_f32.copysign(z);
    let a = -1.0 / (sign + z);
    let b = x * y * a;
    (Vec3::new(1.0 + sign * x * x * a, sign * b, -sign * x), Vec3::new(b, sign + y * y * a, -y))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEN_HOURS: u32 = 10 * 3600 * TICKS_PER_SECOND;

    fn pose() -> Pose {
        Pose::nearest(Vec3::new(600.0, -20.0, 3.0), Vec3::new(1.0, 2.0, -2.0))
    }

    #[test]
    fn a_straight_course_covers_speed_times_time() {
        let course = Course::straight(Tick(100), pose(), 12.0);
        let expected = pose().point.position() + Vec3::new(1.0, 2.0, -2.0) * 8.0;
        assert!(course.position_at(Tick(160)).distance(expected) < 0.03);
    }

    #[test]
    fn an_orbit_ten_hours_old_is_still_on_its_ring() {
        let inward = Vec3::new(2.0, 1.0, 2.0) / 3.0;
        let course = Course::turning(Tick(7), pose(), 10.0, inward, 0.5);
        let centre = pose().point.position() + inward * 20.0;
        for tick in TEN_HOURS..TEN_HOURS + 400 {
            let [here, next] = [tick, tick + 1].map(|t| course.position_at(Tick(t)));
            assert!((here.distance(centre) - 20.0).abs() < 0.15);
            assert!((here.distance(next) - 1.0 / 3.0).abs() < 1e-3);
        }
    }

    #[test]
    fn a_course_set_from_the_last_pose_does_not_jump() {
        let first = Course::turning(Tick(0), pose(), 20.0, Vec3::X, 6.0);
        let second = Course::straight(Tick(11), first.pose_at(Tick(11)), 20.0);
        let [(a, a_way), (b, b_way)] = [first, second].map(|c| c.arc().at(Tick(11).into()));
        assert!(a.distance(b) < 0.015 && a_way.distance(b_way) < 0.002);
    }

    #[test]
    fn a_whole_fraction_reaches_the_next_tick() {
        let arc = Course::turning(Tick(0), pose(), 20.0, Vec3::X, 6.0).arc();
        let nearly = arc.at(crate::Moment { tick: Tick(40), fraction: 1.0 }).0;
        assert!(nearly.distance(arc.at(Tick(41).into()).0) < 1e-3);
    }
}

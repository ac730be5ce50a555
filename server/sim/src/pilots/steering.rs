//! Turns "go there" into a course that is safe until the pilot next wakes.
//!
//! Every new course costs each viewer a few bytes, so the steering keeps the present one if it can.

use glam::{Vec3, Vec3Swizzles};
use myriad_protocol::terrain::Tile;
use myriad_protocol::trig::atan2;
use myriad_protocol::{Course, Heading, Planet, Pose, TICKS_PER_SECOND, Tick, Ticks};

use crate::tiles::Cursor;

/// The shortest turn, and the time between changes of speed.
pub(super) const STEP: Ticks = Ticks(15);
/// The cosine of an error of heading too small to correct.
const ON_COURSE: f32 = 0.9999;
/// The cosine of an error small enough to correct at a stroke, which saves flying a turn.
const NEARLY_ON_COURSE: f32 = 0.985;
/// No course comes nearer to a planet's surface.
const CLEARANCE: f32 = 0.25;
/// Nor to rock. It covers the bulge of a turn between two ticks.
const ROCK_CLEARANCE: f32 = 0.3;
/// A ship that is only passing a planet gives it this much room.
const PASSING_ROOM: f32 = 2.0;
/// In radians per second. Any faster and a holding fleet looks frantic.
const ORBIT_RATE: f32 = 0.6;

/// The orbits around `centre` that count as having arrived.
pub(super) struct Ring {
    pub centre: Vec3,
    pub inner: f32,
    pub outer: f32,
    /// From 0 to 1: where between the two this ship would like to be.
    pub taste: f32,
    /// Fall into orbit on touching the ring, as if parking, instead of gliding onto it.
    pub docks: bool,
}

pub(super) enum Approach {
    /// The course is good for this long.
    UnderWay(Ticks),
    /// The course is an orbit, and good for ever.
    OnStation,
}

pub(super) struct Steering<'a> {
    pub now: Tick,
    pub course: Course,
    pub position: Vec3,
    pub heading: Vec3,
    /// Since the course began.
    pub travel: Vec3,
    /// The nearest planet, and how far the ship may fly before another could matter.
    pub planet: &'a Planet,
    pub leg: f32,
    pub top_speed: f32,
    pub acceleration: f32,
    pub turn_rate: f32,
    /// The share of its speed that the ship has here.
    pub pace: f32,
    pub tiles: Cursor<'a>,
    /// Rock kept it from the course that it wanted.
    pub was_baulked: bool,
}

impl Steering<'_> {
    /// Flies onto the ring along a tangent, so that the orbit is centred on it.
    pub(super) fn approach(&mut self, ring: &Ring) -> Approach {
        let inward = ring.centre - self.position;
        let distance = inward.length();
        let is_abeam = inward.dot(self.heading).abs() < 0.25 * distance;
        if (ring.inner..=ring.outer).contains(&distance) && (ring.docks || is_abeam) {
            self.orbit(inward, distance);
            return Approach::OnStation;
        }
        let (way, length) = self.line_to(ring);
        // At full speed a wide turner would circle its goal without ever touching it.
        let speed = self.top_speed.min((self.turn_rate * 0.4 * distance).max(3.0));
        Approach::UnderWay(self.steer(way, length, speed, self.turn_rate))
    }

    /// The point at which [`Self::approach`] would meet the ring.
    pub(super) fn aim(&self, ring: &Ring) -> Vec3 {
        let (way, length) = self.line_to(ring);
        self.position + way * length
    }

    /// Flies towards `point`, until it is `short` of it.
    pub(super) fn head_for(&mut self, point: Vec3, short: f32) -> Ticks {
        let (way, distance) = (point - self.position).normalize_and_length();
        // A wide turner would circle the point for ever, so near it every ship is nimble.
        let turn_rate =
            self.turn_rate.max(3.0 * self.top_speed / distance).min(Course::MAX_TURN_RATE);
        self.steer(way, (distance - short).max(1.0), self.top_speed, turn_rate)
    }

    /// Goes to exactly `point`, and stops if it is there. No rock may be in between.
    pub(super) fn settle(&mut self, point: Vec3) -> Ticks {
        let (way, distance) = (point - self.position).normalize_and_length();
        let ticks = Ticks::from_seconds(distance / self.top_speed).max(STEP);
        let speed = distance / ticks.seconds();
        let course = if distance < 0.5 {
            Course::straight(self.now, self.pose(), 0.0)
        } else if self.is_blocked(way, distance + 0.5) {
            Course::straight(self.now, self.pose_facing(self.way_round(way)), speed)
        } else {
            Course::straight(self.now, self.pose_facing(way), speed)
        };
        if course.speed() > 0.0 || self.course.speed() > 0.0 {
            self.course = course;
        }
        ticks
    }

    /// The direction and the length of the way onto the ring.
    #[inline]
    fn line_to(&self, ring: &Ring) -> (Vec3, f32) {
        let inward = ring.centre - self.position;
        let (distance, ahead) = (inward.length(), inward.dot(self.heading));
        let band = ring.inner..=ring.outer;
        let miss = (distance * distance - ahead * ahead).max(0.0).sqrt();
        let radius = ring.inner + (ring.outer - ring.inner) * (0.15 + 0.7 * ring.taste);
        let (way, length) = if self.course.is_straight() && ahead > 0.0 && band.contains(&miss) {
            (self.heading, ahead)
        } else if distance < ring.inner {
            (
                self.tangent(inward, radius, self.heading) - inward.normalize_or_zero(),
                radius - distance,
            )
        } else {
            let length = (distance * distance - radius * radius).max(1.0).sqrt();
            (self.tangent(inward, radius, self.heading), length)
        };
        (way.normalize_or(self.heading), length)
    }

    /// One swoop towards a target. The ship's engines, not its nose, limit how tightly it curves.
    pub(super) fn chase(&mut self, target: Vec3) -> Ticks {
        let way = (target - self.position).normalize_or(self.heading);
        let rate = self.turn_rate.min(self.acceleration / self.top_speed);
        let length = self.top_speed * STEP.seconds();
        self.steer(way, length, self.top_speed, rate).min(STEP)
    }

    /// Heads along `way` for at most `length`, going round the planet if that is in between.
    fn steer(&mut self, way: Vec3, length: f32, wanted_speed: f32, turn_rate: f32) -> Ticks {
        let inward = self.planet.position - self.position;
        let (way, length) = if self.is_blocked(way, length.min(self.leg + PASSING_ROOM)) {
            (self.way_round(way), inward.length())
        } else {
            (way, length)
        };
        let (present, wanted_speed) = (self.course.speed(), wanted_speed * self.pace);
        let boost = self.acceleration * STEP.seconds();
        let speed = match wanted_speed - present {
            shortfall if shortfall.abs() < 0.15 * wanted_speed => present,
            shortfall => present + shortfall.clamp(-boost, boost),
        };
        let time_for =
            |length: f32| Ticks((length / speed * TICKS_PER_SECOND as f32) as u32).max(Ticks(1));
        let mut limit = time_for(self.leg);
        if (wanted_speed - speed).abs() >= 0.15 * wanted_speed {
            limit = limit.min(STEP);
        }

        let cosine = self.heading.dot(way);
        if cosine > NEARLY_ON_COURSE {
            let course = match self.course.is_straight() && cosine > ON_COURSE {
                true if speed == present => self.course,
                true => Course::straight(self.now, self.pose(), speed),
                false => Course::straight(self.now, self.pose_facing(way), speed),
            };
            return self.commit(course, limit.min(time_for(length)), way);
        }
        let angle = atan2(self.heading.cross(way).length(), cosine);
        let ticks = Ticks::from_seconds(angle / turn_rate).max(STEP);
        let course = Course::turning(self.now, self.pose(), speed, way, angle / ticks.seconds());
        self.commit(course, ticks.min(limit), way)
    }

    fn orbit(&mut self, inward: Vec3, radius: f32) {
        let wanted = self.top_speed.min(ORBIT_RATE.min(self.turn_rate) * radius);
        // The radius is only right if the rate goes with the speed as a course rounds it.
        let speed = ((wanted * 8.0) as u32).max(1) as f32 / 8.0;
        let pose = self.pose_facing(self.sideways(inward, self.heading));
        self.course = Course::turning(self.now, pose, speed, inward, speed / radius);
    }

    /// Sets `course` if it misses the planet, and a line past the planet if not.
    fn commit(&mut self, mut course: Course, mut ticks: Ticks, way: Vec3) -> Ticks {
        if !self.is_safe(&course, ticks) {
            let pose = self.pose_facing(self.way_round(self.heading));
            (course, ticks) = (Course::straight(self.now, pose, course.speed()), ticks.min(STEP));
        }
        if !self.misses_rock(&course, ticks) {
            return self.dodge(way, course.speed(), ticks);
        }
        self.course = course;
        ticks
    }

    /// Turns at a stroke if that gets past the rock. Otherwise it falls back on the middle of its
    /// tile, which it can always reach and from which it can always leave.
    #[cold]
    fn dodge(&mut self, way: Vec3, speed: f32, ticks: Ticks) -> Ticks {
        self.was_baulked = true;
        let course = Course::straight(self.now, self.pose_facing(way), speed);
        let ticks = ticks.min(STEP);
        if !self.is_safe(&course, ticks) || !self.misses_rock(&course, ticks) {
            return self.settle(Tile::at(self.position).at_height(self.position.y));
        }
        self.course = course;
        ticks
    }

    #[inline]
    fn misses_rock(&mut self, course: &Course, ticks: Ticks) -> bool {
        if self.tiles.is_roomy(self.position, course.speed() * ticks.seconds()) {
            return true;
        }
        let (arc, mut last, mut done) = (course.arc(), self.position, 0);
        let at = |ticks| arc.at((self.now + Ticks(ticks)).into()).0;
        if course.is_straight() {
            return self.tiles.is_clear(last, at(ticks.0), ROCK_CLEARANCE);
        }
        while done < ticks.0 {
            // The ticks in which it cannot come near rock, however it turns, need no look.
            let free = ((self.tiles.room(last.xz()) - 1.0) / arc.step) as u32;
            done = done.saturating_add(free.max(1));
            let next = at(done.min(ticks.0));
            if free == 0 && !self.tiles.is_clear(last, next, ROCK_CLEARANCE) {
                return false;
            }
            last = next;
        }
        true
    }

    fn is_safe(&self, course: &Course, ticks: Ticks) -> bool {
        let length = course.speed() * ticks.seconds();
        let keep_out = self.planet.radius + CLEARANCE;
        let beyond =
            |point: Vec3, limit: f32| point.distance_squared(self.planet.position) > limit * limit;
        if beyond(self.position, keep_out + length) {
            return true;
        }
        let arc = course.arc();
        if course.is_straight() {
            return !self.is_blocked(arc.forward, length);
        }
        // Half a step of margin covers the path between two ticks.
        (1..=ticks.0).all(|tick| {
            beyond(arc.at((self.now + Ticks(tick)).into()).0, keep_out + arc.step / 2.0)
        })
    }

    fn is_blocked(&self, way: Vec3, length: f32) -> bool {
        let inward = self.planet.position - self.position;
        let ahead = inward.dot(way);
        let keep_out = self.planet.radius + CLEARANCE;
        ahead > 0.0 && (way * ahead.min(length)).distance_squared(inward) < keep_out * keep_out
    }

    /// A direction that clears the planet, on the side to which `leaning` points.
    fn way_round(&self, leaning: Vec3) -> Vec3 {
        self.tangent(
            self.planet.position - self.position,
            self.planet.radius + PASSING_ROOM,
            leaning,
        )
    }

    /// The direction that grazes the sphere of `radius` around the point at `inward`. From inside
    /// the sphere it is square to the radius, and a hair outward.
    fn tangent(&self, inward: Vec3, radius: f32, leaning: Vec3) -> Vec3 {
        let distance = inward.length().max(1e-3);
        let sine = radius / distance;
        let (sine, cosine) =
            if sine < 1.0 { (sine, (1.0 - sine * sine).sqrt()) } else { (0.9987, -0.05) };
        inward * (cosine / distance) + self.sideways(inward, leaning) * sine
    }

    /// The unit vector square to `inward` that is nearest to `leaning`.
    fn sideways(&self, inward: Vec3, leaning: Vec3) -> Vec3 {
        let axis = inward.normalize_or(Vec3::Y);
        let square = leaning.reject_from_normalized(axis);
        if square.length_squared() > 1e-6 {
            square.normalize()
        } else {
            axis.any_orthonormal_vector()
        }
    }

    fn pose(&self) -> Pose {
        self.course.pose_after(self.travel, self.heading)
    }

    fn pose_facing(&self, way: Vec3) -> Pose {
        Pose { heading: Heading::nearest(way), ..self.pose() }
    }
}

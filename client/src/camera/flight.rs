//! Free flight: a camera that turns about its own eye and goes where it looks.

use bevy::prelude::*;

use super::Viewport;
use super::pose::{Pose, remoteness, turn};

/// How quickly it gathers and loses speed, per second.
const AGILITY: f32 = 5.0;
const STEEPEST: f32 = 1.5;
/// How near it may come to a planet's surface.
const CLEARANCE: f32 = 2.0;
/// Its speed follows the distance to the nearest planet, as if that were never less than this.
const LEAST_REACH: f32 = 45.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    eye: Vec3,
    yaw: f32,
    downward: f32,
    /// The way that it has still to go.
    drift: Vec3,
    /// How far off the things are that it is among.
    reach: f32,
}

impl Flight {
    pub(super) fn from_pose(pose: Pose) -> Self {
        let eye = pose.viewport(Vec2::ONE, 1.0).eye;
        Self { eye, yaw: pose.yaw, downward: pose.tilt(), drift: Vec3::ZERO, reach: pose.distance }
    }

    /// The orbiting pose that shows the same view.
    pub(super) fn pose(&self) -> Pose {
        let focus = self.eye + turn(self.yaw, self.downward) * Vec3::NEG_Z * self.reach;
        Pose::tilted(focus, self.reach, self.yaw, self.downward)
    }

    pub(super) fn viewport(&self, size: Vec2, pixels_per_point: f32) -> Viewport {
        let turn = turn(self.yaw, self.downward);
        Viewport::new(self.eye, turn, size, pixels_per_point, remoteness(self.reach))
    }

    pub(super) fn look(&mut self, yaw: f32, downward: f32) {
        self.yaw += yaw;
        self.downward = (self.downward + downward).clamp(-STEEPEST, STEEPEST);
    }

    /// Sets off rightward, upward and backward, by so many times its reach.
    pub(super) fn push(&mut self, way: Vec3) {
        self.drift += turn(self.yaw, self.downward) * way * self.reach;
    }

    /// Flies on, outside of every planet and within `limit` of the galaxy's centre.
    pub(super) fn fly(
        &mut self,
        seconds: f32,
        planets: impl Iterator<Item = (Vec3, f32)>,
        limit: f32,
    ) {
        let share = 1.0 - (-AGILITY * seconds).exp();
        self.eye = (self.eye + self.drift * share).clamp_length_max(limit);
        self.drift *= 1.0 - share;
        let nearest =
            planets.min_by(|a, b| self.eye.distance(a.0).total_cmp(&self.eye.distance(b.0)));
        if let Some((centre, radius)) = nearest {
            let (outward, least) = (self.eye - centre, radius + CLEARANCE);
            self.eye = centre + outward.normalize_or(Vec3::Y) * outward.length().max(least);
            self.reach = self.reach.lerp(outward.length().max(LEAST_REACH), share);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POSE: Pose = Pose { focus: Vec3::ZERO, distance: 200.0, yaw: 0.7, pitch: 1.0 };

    #[test]
    fn taking_off_and_landing_keep_the_view_and_looking_round_keeps_the_eye() {
        let mut flight = Flight::from_pose(POSE);
        let eye = POSE.viewport(Vec2::ONE, 1.0).eye;
        assert!(flight.pose().focus.length() < 0.01 && (flight.pose().pitch - 1.0).abs() < 1e-4);

        flight.look(2.0, -1.2);
        let viewport = flight.viewport(Vec2::ONE, 1.0);
        assert!(viewport.eye == eye && viewport.forward.y > 0.0);
    }

    #[test]
    fn it_flies_where_it_looks_but_never_into_a_planet() {
        let mut flight = Flight::from_pose(POSE);
        let mut nearest = f32::MAX;
        for _ in 0..600 {
            flight.push(Vec3::NEG_Z / 60.0);
            flight.fly(1.0 / 60.0, [(Vec3::ZERO, 8.0)].into_iter(), 1000.0);
            nearest = nearest.min(flight.eye.length());
        }
        assert!((nearest - 8.0 - CLEARANCE).abs() < 0.01, "{nearest}");
    }
}

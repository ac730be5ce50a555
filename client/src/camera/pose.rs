//! Where an orbiting camera is, and the way from one such place to another.

use bevy::prelude::*;

use super::BATTLE_DISTANCE;
use crate::state::Viewport;

/// How much flatter than over the map the camera looks at battle zoom, in radians.
const BATTLE_TILT: f32 = 0.52;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub(super) focus: Vec3,
    pub(super) distance: f32,
    pub(super) yaw: f32,
    /// As it would be from afar; see [`Self::tilt`].
    pub(super) pitch: f32,
}

/// 0 at battle zoom, 1 at galaxy zoom.
pub(super) fn remoteness(distance: f32) -> f32 {
    ((distance / BATTLE_DISTANCE).ln() / 11f32.ln()).clamp(0.0, 1.0)
}

pub(super) fn turn(yaw: f32, downward: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw, -downward, 0.0)
}

impl Pose {
    /// The pose from which `focus` is seen looking this far downward.
    pub(super) fn tilted(focus: Vec3, distance: f32, yaw: f32, tilt: f32) -> Self {
        Self { focus, distance, yaw, pitch: tilt + BATTLE_TILT * (1.0 - remoteness(distance)) }
    }

    /// How far downward it looks, in radians.
    pub(super) fn tilt(&self) -> f32 {
        (self.pitch - BATTLE_TILT * (1.0 - remoteness(self.distance))).max(0.05)
    }

    pub(super) fn viewport(&self, size: Vec2, pixels_per_point: f32) -> Viewport {
        let turn = turn(self.yaw, self.tilt());
        let eye = self.focus + turn * Vec3::Z * self.distance;
        Viewport::new(eye, turn, size, pixels_per_point, remoteness(self.distance))
    }

    pub(super) fn lerp(self, to: Self, share: f32) -> Self {
        Self {
            focus: self.focus.lerp(to.focus, share),
            distance: self.distance.lerp(to.distance, share),
            yaw: self.yaw.lerp(to.yaw, share),
            pitch: self.pitch.lerp(to.pitch, share),
        }
    }

    /// A crane move, `progress` of the way from 0 to 1. It starts and ends gently, zooms at a
    /// steady rate to the eye, and rises over a long way so that both ends are seen together.
    pub(super) fn crane(self, to: Self, progress: f32) -> Self {
        let t = EaseFunction::SmoothStep.sample_clamped(progress);
        let zoom = to.distance / self.distance;
        // Crossing in step with the distance keeps the nearer end from sliding off the screen.
        let crossed = if zoom.ln().abs() < 0.01 { t } else { (zoom.powf(t) - 1.0) / (zoom - 1.0) };
        let Self { focus, distance, .. } = self.lerp(to, crossed);
        let rise = (self.focus.distance(to.focus) * 1.2 - self.distance.max(to.distance)).max(0.0);
        let distance = distance + rise * 4.0 * crossed * (1.0 - crossed);
        Self { focus, distance, ..self.lerp(to, t) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crane_move_joins_its_ends_without_a_jump_and_rises_between_far_ones() {
        let from = Pose { focus: Vec3::ZERO, distance: 150.0, yaw: 0.0, pitch: 1.0 };
        for distance in [150.0, 170.0, 2500.0] {
            let to = Pose { focus: Vec3::X * 800.0, distance, yaw: 0.5, pitch: 0.8 };
            let path: Vec<_> =
                (0..=270).map(|frame| from.crane(to, frame as f32 / 270.0)).collect();

            assert_eq!(path[0], from);
            assert!(
                path[270].focus.distance(to.focus) + (path[270].distance - distance).abs() < 0.1
            );
            assert!(path[135].distance > 600.0);
            for step in path.windows(2) {
                assert!(step[0].focus.distance(step[1].focus) < step[0].distance * 0.02);
            }
        }
    }
}

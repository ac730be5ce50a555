//! Goes between the world and the screen.

use bevy::prelude::*;

/// This frame's view. Screen positions are egui's: points, from the top left.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct Viewport {
    pub(crate) eye: Vec3,
    pub(crate) right: Vec3,
    pub(crate) up: Vec3,
    pub(crate) forward: Vec3,
    /// Points spanned by one world unit at depth 1.
    pub(crate) focal: f32,
    pub(crate) size: Vec2,
    pub(crate) pixels_per_point: f32,
    /// 0 at battle zoom, 1 at galaxy zoom.
    pub(crate) remoteness: f32,
}

/// Where something in front of the camera appears.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScreenPoint {
    pub(crate) at: Vec2,
    /// Points spanned by one world unit there.
    pub(crate) scale: f32,
}

impl Viewport {
    pub(crate) const NEAR: f32 = 0.5;
    /// A narrow view keeps the far side of the map nearly as large as the near side.
    const FIELD_OF_VIEW: f32 = 0.5;

    pub(crate) fn new(
        eye: Vec3,
        turn: Quat,
        size: Vec2,
        pixels_per_point: f32,
        remoteness: f32,
    ) -> Self {
        Self {
            eye,
            right: turn * Vec3::X,
            up: turn * Vec3::Y,
            forward: turn * Vec3::NEG_Z,
            focal: size.y * 0.5 / (Self::FIELD_OF_VIEW * 0.5).tan(),
            size,
            pixels_per_point,
            remoteness,
        }
    }

    pub(crate) fn clip_from_world(&self) -> Mat4 {
        let aspect = self.size.x / self.size.y;
        Mat4::perspective_infinite_reverse_rh(Self::FIELD_OF_VIEW, aspect, Self::NEAR)
            * Mat4::look_to_rh(self.eye, self.forward, self.up)
    }

    pub(crate) fn project(&self, world: Vec3) -> Option<ScreenPoint> {
        let offset = world - self.eye;
        let depth = offset.dot(self.forward);
        (depth > Self::NEAR).then(|| {
            let scale = self.focal / depth;
            let at = self.size * 0.5 + vec2(offset.dot(self.right), -offset.dot(self.up)) * scale;
            ScreenPoint { at, scale }
        })
    }

    /// The same, if a ball of `radius` there is in the window or within `margin` points of it.
    pub(crate) fn find(&self, world: Vec3, radius: f32, margin: f32) -> Option<ScreenPoint> {
        self.project(world).filter(|seen| self.shows(seen.at, margin + radius * seen.scale))
    }

    /// The point under a screen position that is as far from the camera as `reference`.
    pub(crate) fn beside(&self, screen: Vec2, reference: Vec3) -> Vec3 {
        let slope = (screen - self.size * 0.5) / self.focal;
        let depth = (reference - self.eye).dot(self.forward).max(Self::NEAR);
        self.eye + (self.forward + self.right * slope.x - self.up * slope.y) * depth
    }

    /// Whether a screen position is in the window, or within `margin` of it.
    pub(crate) fn shows(&self, at: Vec2, margin: f32) -> bool {
        at.cmpgt(Vec2::splat(-margin)).all() && at.cmplt(self.size + margin).all()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interface_and_the_shaders_put_a_point_in_the_same_place() {
        let turn = Quat::from_euler(EulerRot::YXZ, 0.7, -0.9, 0.0);
        let viewport = Viewport::new(turn * Vec3::Z * 300.0, turn, vec2(1280.0, 720.0), 1.0, 0.0);
        let world = vec3(40.0, -12.0, 25.0);

        let at = viewport.project(world).unwrap().at;
        let clip = viewport.clip_from_world().project_point3(world);

        assert!(at.distance(vec2(1.0 + clip.x, 1.0 - clip.y) * viewport.size * 0.5) < 0.01);
        assert!(viewport.beside(at, world).distance(world) < 0.01);
        assert!(viewport.project(viewport.eye - viewport.forward).is_none());
    }
}

//! Where a viewer is looking.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::limits;

/// The server spends a viewer's bytes on what is near its camera.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// The point in the middle of the screen.
    pub focus: Vec3,
    /// From the eye to the focus, which is also about the width of the view.
    pub distance: f32,
}

impl Camera {
    /// A server ignores any other.
    pub fn is_sound(&self) -> bool {
        limits::is_place(self.focus) && limits::is_size(self.distance)
    }
}

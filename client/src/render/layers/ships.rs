//! Ships, at each level of detail.

use crate::render::{
    layer::{Form, Layer, Surface},
    shapes::SHIP_SHAPES,
    ships::{DOTS, STREAKS},
};

pub(super) fn hulls() -> Layer {
    Layer {
        name: "hulls",
        shader: &SHADER[1..],
        form: Form::Ships(0..SHIP_SHAPES),
        surface: Surface::Solid,
    }
}

pub(super) fn streaks() -> Layer {
    Layer {
        name: "streaks",
        shader: &SHADER,
        form: Form::Ships(STREAKS..STREAKS + 1),
        surface: Surface::Light,
    }
}

pub(super) fn dots() -> Layer {
    Layer { name: "dots", form: Form::Ships(DOTS..DOTS + 1), ..streaks() }
}

static SHADER: [&str; 4] = [
    include_str!("../shaders/hull.wgsl"),
    include_str!("../shaders/course.wgsl"),
    include_str!("../shaders/ships.wgsl"),
    include_str!("ships.wgsl"),
];

//! Ships, at each level of detail, and the light of their thrusters.

use crate::render::layer::{Form, Layer, Surface};
use crate::render::ships::Specks;

pub(super) fn hulls() -> Layer {
    Layer {
        name: "hulls",
        shader: &[include_str!("hulls.wgsl")],
        form: Form::Hulls,
        surface: Surface::Solid,
    }
}

pub(super) fn dots() -> Layer {
    Layer {
        name: "dots",
        shader: &[include_str!("specks.wgsl")],
        form: Form::Specks(Specks::Dots),
        surface: Surface::Light,
    }
}

pub(super) fn streaks() -> Layer {
    Layer { name: "streaks", form: Form::Specks(Specks::Streaks), ..dots() }
}

pub(super) fn wakes() -> Layer {
    Layer { name: "wakes", form: Form::Specks(Specks::Wakes), ..dots() }
}

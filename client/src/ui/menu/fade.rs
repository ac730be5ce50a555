//! Fades in the war behind the menu, and darkens it under the menu's words.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Id, Mesh, pos2};

use crate::link::MenuWar;
use crate::state::ShownWar;
use crate::ui::kit::Canvas;

/// Seconds in which the war fades in, while its first ships arrive.
const FADE: f32 = 1.5;
/// Across the window from the left, as far as each share of its width, the shade is this dark.
const SHADE: [(f32, u8); 4] = [(0.0, 248), (0.3, 238), (0.43, 170), (0.6, 0)];

pub(super) fn paint(canvas: Res<Canvas>, menu_war: Res<MenuWar>, war: Option<Res<ShownWar>>) {
    let (painter, window) = (canvas.map_painter(), canvas.content_rect());
    let is_dark = menu_war.is_expected() && war.is_none();
    let seconds = if is_dark { 0.0 } else { FADE };
    let darkness = canvas.animate_bool_with_time(Id::new("darkness"), is_dark, seconds);
    if darkness > 0.0 {
        painter.rect_filled(window, 0, Color32::BLACK.gamma_multiply(darkness.sqrt()));
    }

    let mut shade = Mesh::default();
    for (share, alpha) in SHADE {
        for y in [window.top(), window.bottom()] {
            let x = egui::lerp(window.x_range(), share);
            shade.colored_vertex(pos2(x, y), Color32::from_black_alpha(alpha));
        }
    }
    for corner in 2..shade.vertices.len() as u32 {
        shade.add_triangle(corner - 2, corner - 1, corner);
    }
    painter.add(shade);
}

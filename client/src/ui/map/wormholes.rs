//! Joins each wormhole's mouths with a dashed arc, and says when it opens or closes.

use bevy::prelude::{Res, Vec3};
use bevy_egui::egui::{Align2, Color32, Shape, Stroke, vec2};
use myriad_view::news::WormholeState;

use super::fleets::on_screen;
use crate::state::{ShownWar, Viewport};
use crate::ui::kit::{Canvas, pos, tag};

const COLOUR: Color32 = Color32::from_rgb(160, 170, 255);
const SEGMENTS: u8 = 32;

pub(super) fn paint(canvas: Res<Canvas>, war: Res<ShownWar>, viewport: Res<Viewport>) {
    let painter = canvas.map_painter();
    for wormhole in &war.state.wormholes {
        let [a, b] = wormhole.mouths.map(|mouth| mouth.position.as_vec3());
        let bulge = (b - a).cross(Vec3::Y) * 0.4 + Vec3::Y * a.distance(b) * 0.4;
        let shares = (0..=SEGMENTS).map(|step| f32::from(step) / f32::from(SEGMENTS));
        let point = |t: f32| a.lerp(b, t) + bulge * t * (1.0 - t);
        let arc = on_screen(&viewport, shares.map(point));
        let (strength, dash) = if wormhole.is_open(war.tick) { (0.7, 9.0) } else { (0.4, 2.0) };
        let stroke = Stroke::new(1.4, COLOUR.gamma_multiply(strength * viewport.remoteness));
        painter.extend(Shape::dashed_line(&arc, stroke, dash, 6.0));
        // From afar the mouths are among the planets' names, with room for only a number.
        let state = WormholeState::of(&war, wormhole);
        let label = if viewport.remoteness > 0.9 && !state.is_settled() {
            format!("{} s", state.seconds)
        } else {
            state.next_change()
        };
        for seen in [a, b].into_iter().filter_map(|mouth| viewport.project(mouth)) {
            let above = pos(seen.at) - vec2(0.0, (seen.scale * 10.0).max(11.0));
            tag(&painter, above, Align2::CENTER_BOTTOM, label.clone(), COLOUR);
        }
    }
}

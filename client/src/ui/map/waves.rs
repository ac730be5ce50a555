//! Where the next wave will come from: a ring on the rim, and arrows to the planet that it meets.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Shape, Stroke};
use myriad_protocol::TICKS_PER_SECOND;
use myriad_view::words::brief;

use crate::state::{ShownWar, Viewport};
use crate::ui::kit::{Canvas, pos, theme, write};

const RADIUS: f32 = 15.0;
/// The ring fills over the last this many seconds.
const FUSE: f32 = 60.0;
/// The points between one arrow and the next.
const GAP: f32 = 16.0;
/// A gate that is out of sight is pinned this far inside the window, clear of the bars.
const INSET: Vec2 = vec2(30.0, 110.0);

pub(super) fn paint(canvas: Res<Canvas>, war: Res<ShownWar>, viewport: Res<Viewport>) {
    let Some((wave, team)) = war.state.next_wave.as_ref().zip(war.chart.outsider()) else { return };
    let (painter, colour) = (canvas.map_painter(), theme::team_text(&war.chart, team));
    let left =
        wave.arrives.since(war.now.tick).seconds() - war.now.fraction / TICKS_PER_SECOND as f32;
    let nearness = (1.0 - left / FUSE).clamp(0.0, 1.0);
    for front in &wave.fronts {
        let ends =
            viewport.project(front.gate.as_vec3()).zip(viewport.project(war.place(front.planet)));
        let Some((gate, planet)) = ends else { continue };
        let at = gate.at.min(viewport.size - INSET).max(INSET);
        let way = planet.at - at;
        if viewport.shows(planet.at, 0.0) {
            let colour = colour.gamma_multiply(0.35 + 0.65 * nearness);
            arrows(&painter, at, way, (-left).rem_euclid(1.0), colour);
        }
        let edge = Stroke::new(1.0, colour.gamma_multiply(0.45));
        painter.circle(pos(at), RADIUS, theme::DARK.gamma_multiply(0.9), edge);
        let lit = (0..=40).map(|step| (nearness * step as f32 / 40.0 - 0.25) * TAU);
        let fuse = lit.map(|angle| pos(at) + egui::Vec2::angled(angle) * RADIUS);
        painter.add(Shape::line(fuse.collect(), Stroke::new(2.5, colour)));
        let strength = brief(front.might.strength);
        write(&painter, pos(at), Align2::CENTER_CENTER, strength, 11.5, Color32::WHITE);
    }
}

/// Chevrons that creep along `way`, by `phase` of the gap between them.
fn arrows(painter: &Painter, from: Vec2, way: Vec2, phase: f32, colour: Color32) {
    let (ahead, length) = way.normalize_and_length();
    let room = length - 2.0 * RADIUS;
    let marks = (0..).map(|index| (index as f32 + phase) * GAP).take_while(|&along| along < room);
    for along in marks {
        let tip = from + ahead * (RADIUS + 4.0 + along);
        let barb = |side: f32| pos(tip - ahead * 5.0 + ahead.perp() * side * 5.5);
        let fade = (along.min(room - along) / GAP).min(1.0);
        painter.line(
            vec![barb(-1.0), pos(tip), barb(1.0)],
            Stroke::new(1.8, colour.gamma_multiply(fade)),
        );
    }
}

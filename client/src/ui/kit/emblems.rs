//! Each team has a shape as well as a colour, for players who cannot tell the colours apart.

use bevy_egui::egui::{Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use myriad_protocol::{Chart, TeamId};

use super::theme;

/// A piece of an emblem, within about 1 of its centre. Y is down.
enum Part {
    Solid(&'static [[f32; 2]]),
    Outline(&'static [[f32; 2]]),
    Line(&'static [[f32; 2]]),
    Disc,
    Ring,
}

/// The first eight differ in their outlines alone, even when they are ten pixels wide.
const EMBLEMS: [&[Part]; 16] = {
    use Part::*;
    const UP: &[[f32; 2]] = &[[0.0, -1.05], [1.1, 0.9], [-1.1, 0.9]];
    [
        &[Solid(UP)],
        &[Ring],
        &[Solid(&[[-0.85, -0.85], [0.85, -0.85], [0.85, 0.85], [-0.85, 0.85]])],
        &[Line(&[[0.0, -1.1], [0.0, 1.1]]), Line(&[[-1.1, 0.0], [1.1, 0.0]])],
        &[Solid(&[[0.0, 1.05], [-1.1, -0.9], [1.1, -0.9]])],
        &[Line(&[[-1.0, -0.5], [1.0, -0.5]]), Line(&[[-1.0, 0.5], [1.0, 0.5]])],
        &[Solid(&[[0.0, -1.25], [0.8, 0.0], [0.0, 1.25], [-0.8, 0.0]])],
        &[Line(&[[-0.85, -0.85], [0.85, 0.85]]), Line(&[[-0.85, 0.85], [0.85, -0.85]])],
        &[Disc],
        &[Line(&[[-0.5, -1.0], [-0.5, 1.0]]), Line(&[[0.5, -1.0], [0.5, 1.0]])],
        &[Outline(&[[-0.75, -0.75], [0.75, -0.75], [0.75, 0.75], [-0.75, 0.75]])],
        &[Line(&[[-0.95, 0.6], [0.0, -0.55], [0.95, 0.6]])],
        &[
            Solid(&[[-0.9, -1.0], [0.9, -1.0], [0.0, 0.1]]),
            Solid(&[[0.0, -0.1], [0.9, 1.0], [-0.9, 1.0]]),
        ],
        &[Line(&[[-1.0, -0.75], [1.0, -0.75]]), Line(&[[0.0, -0.75], [0.0, 1.0]])],
        &[Line(&[[-0.5, -0.95], [0.55, 0.0], [-0.5, 0.95]])],
        &[Line(&[[-0.75, -1.0], [-0.75, 0.75], [0.75, 0.75], [0.75, -1.0]])],
    ]
};

pub(crate) fn paint_emblem(
    painter: &Painter,
    centre: Pos2,
    radius: f32,
    chart: &Chart,
    team: TeamId,
) {
    // Off the pixel grid, the same emblem would blur differently at each planet.
    let pixels = painter.pixels_per_point();
    let centre = ((centre.to_vec2() * pixels).round() / pixels).to_pos2();
    let colour = theme::team_text(chart, team);
    // The second round of teams has the same shapes, cut out of a tile.
    let (radius, foreground) = if team.index() / EMBLEMS.len() % 2 == 1 {
        painter.rect_filled(Rect::from_center_size(centre, Vec2::splat(radius * 2.3)), 1, colour);
        (radius * 0.78, theme::DARK)
    } else {
        (radius, colour)
    };
    let stroke = Stroke::new(radius * 0.44, foreground);
    let place =
        |points: &[[f32; 2]]| points.iter().map(|&[x, y]| centre + vec2(x, y) * radius).collect();
    painter.extend(EMBLEMS[team.index() % EMBLEMS.len()].iter().map(|part| match part {
        Part::Solid(points) => Shape::convex_polygon(place(points), foreground, Stroke::NONE),
        Part::Outline(points) => Shape::closed_line(place(points), stroke),
        Part::Line(points) => Shape::line(place(points), stroke),
        Part::Disc => Shape::circle_filled(centre, radius * 0.95, foreground),
        Part::Ring => Shape::circle_stroke(centre, radius * 0.64, stroke),
    }));
}

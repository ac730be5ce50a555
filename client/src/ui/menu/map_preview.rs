//! The lobby's map: the galaxy seen from above.

use bevy_egui::egui::{Align2, Color32, Rect, Stroke, Ui, Vec2, vec2};
use myriad_protocol::terrain::{Belt, Tile};
use myriad_protocol::{Chart, PlanetId, TeamId};

use crate::ui::kit::{Cell, paint_emblem, reserve, theme};

const NEBULA: Color32 = Color32::from_rgb(40, 24, 58);
const ROCK: Color32 = Color32::from_rgb(92, 80, 68);

pub(super) fn show(ui: &mut Ui, chart: Option<&Chart>, own: Option<TeamId>, side: f32) {
    let rect = reserve(ui, Vec2::splat(side));
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3, theme::DARK);
    let Some(chart) = chart else { return };
    let scale = (side * 0.5 - 18.0) / chart.radius.max(1.0);
    let on_map = |x, z| rect.center() + vec2(x, z) * scale;
    let place = |id: PlanetId| on_map(chart.planet(id).position.x, chart.planet(id).position.z);
    for nebula in &chart.terrain.nebulae {
        let centre = on_map(nebula.centre.x, nebula.centre.z);
        painter.circle_filled(centre, nebula.radius * scale, NEBULA);
    }
    for centre in chart.terrain.belts.iter().flat_map(Belt::tiles).map(Tile::centre) {
        let square =
            Rect::from_center_size(on_map(centre.x, centre.y), Vec2::splat(Tile::SIZE * scale));
        painter.rect_filled(square, 0, ROCK);
    }
    for &[a, b] in &chart.lanes {
        painter.line_segment([place(a), place(b)], Stroke::new(1.0, theme::LINE));
    }
    let size = (22.0 / (chart.planets.len() as f32).sqrt()).clamp(1.2, 3.4);
    for planet in chart.planet_ids() {
        painter.circle_filled(place(planet), size, theme::MUTED);
    }
    for team in chart.seat_ids() {
        let home = place(chart.team(team).home);
        painter.circle_filled(home, size * 2.2, theme::DARK);
        paint_emblem(&painter, home, size * 2.0, chart, team);
        if own == Some(team) {
            painter.circle_stroke(home, size * 2.0 + 6.0, Stroke::new(1.2, Color32::WHITE));
        }
    }
    let mut summary = format!("{} planets", chart.planets.len());
    if let Some(waves) = chart.outsider() {
        let rim = Stroke::new(1.5, theme::team(chart, waves).gamma_multiply(0.6));
        painter.circle_stroke(rect.center(), side * 0.5 - 9.0, rim);
        summary += "\nAllies, against waves from the rim";
    }
    Cell(&painter, rect).write(Align2::LEFT_BOTTOM, [8.0, 6.0], summary, 11.0, theme::MUTED);
}

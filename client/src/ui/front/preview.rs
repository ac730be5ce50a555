//! The lobby's map: the galaxy seen from above.

use bevy_egui::egui::{Align2, Color32, Sense, Stroke, Ui, Vec2, vec2};
use myriad_protocol::{Chart, PlanetId, TeamId};

use crate::ui::{
    theme,
    widgets::{paint_emblem, write},
};

pub(super) fn show(ui: &mut Ui, chart: Option<&Chart>, own: Option<TeamId>, side: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3, theme::INK);
    let Some(chart) = chart else { return };
    let scale = (side * 0.5 - 18.0) / chart.radius.max(1.0);
    let place = |planet: PlanetId| {
        let position = chart.planet(planet).position;
        rect.center() + vec2(position.x, position.z) * scale
    };
    for &[a, b] in &chart.lanes {
        painter.line_segment([place(a), place(b)], Stroke::new(1.0, theme::LINE));
    }
    let size = (22.0 / (chart.planets.len() as f32).sqrt()).clamp(1.2, 3.4);
    for planet in chart.planet_ids() {
        painter.circle_filled(place(planet), size, theme::MUTED);
    }
    for team in chart.team_ids() {
        let home = place(chart.team(team).home);
        painter.circle_filled(home, size * 2.2, theme::INK);
        paint_emblem(&painter, home, size * 2.0, chart, team);
        if own == Some(team) {
            painter.circle_stroke(home, size * 2.0 + 6.0, Stroke::new(1.2, Color32::WHITE));
        }
    }
    let summary = format!("{} planets", chart.planets.len());
    write(
        &painter,
        rect.left_bottom() + vec2(8.0, -6.0),
        Align2::LEFT_BOTTOM,
        summary,
        11.0,
        theme::MUTED,
    );
}

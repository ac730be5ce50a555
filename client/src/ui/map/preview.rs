//! Shows what a drag or a right click would do before it does it.

use bevy::prelude::Res;
use bevy_egui::egui::{
    self, Align2, Area, Color32, Id, Painter, Pos2, Rect, RichText, Stroke, StrokeKind, vec2,
};
use myriad_protocol::Source;
use myriad_view::orders::Preview;

use super::context::MapContext;
use super::fleets::{arrowhead, on_screen};
use super::mouse::Drag;
use crate::orders::Tool;
use crate::ui::kit::{caption, pos, theme};

pub(super) fn paint(map: MapContext, tool: Res<Tool>) {
    let MapContext { canvas, war, viewport, marks, mouse, selection } = map;
    let painter = canvas.map_painter();
    let Some(at) = mouse.at else { return };
    let target = marks.planet_at(at).filter(|&planet| selection.things != [Source::Planet(planet)]);
    let target = target.filter(|&planet| mouse.just_ordered != Some(planet));
    let sources = selection.sources(&war);
    match (mouse.drag, target) {
        (Some(Drag::Box { from }), _) => {
            let area = Rect::from_two_pos(pos(from), pos(at));
            let fill = Color32::from_white_alpha(14);
            painter.rect(area, 0, fill, Stroke::new(1.0, theme::TEXT), StrokeKind::Inside);
        }
        (Some(Drag::Order), None) => {
            for start in
                on_screen(&viewport, sources.iter().filter_map(|&source| war.place_of(source)))
            {
                arrow(&painter, &[start, pos(at)], 0.0, theme::MUTED);
            }
        }
        (Some(Drag::Order) | None, Some(target)) if !sources.is_empty() => {
            let plan = match *tool {
                Tool::Rally => Preview::rally(&war, &selection, target),
                _ => Preview::send(&war, &selection, target, mouse.timing(&selection)),
            };
            let colour = theme::tone(&war.chart, plan.tone);
            let radius =
                marks.planets.iter().find(|mark| mark.id == target).map_or(0.0, |mark| mark.radius);
            for way in &plan.ways {
                arrow(&painter, &on_screen(&viewport, way.iter().copied()), radius + 12.0, colour);
            }
            let how = if mouse.drag.is_some() { "Let go" } else { "Right-click" };
            Area::new(Id::new("preview"))
                .order(egui::Order::Tooltip)
                .interactable(false)
                .fade_in(false)
                .pivot(Align2::LEFT_BOTTOM)
                .fixed_pos(pos(at) + vec2(26.0, -22.0))
                .show(&canvas, |ui| {
                    theme::glass().stroke(Stroke::new(1.0, colour)).show(ui, |ui| {
                        ui.set_width(250.0);
                        ui.spacing_mut().item_spacing.y = 3.0;
                        ui.label(caption(&format!("{how} to {} {}", plan.verb, war.name(target))));
                        ui.label(RichText::new(plan.text).color(Color32::WHITE));
                    });
                });
        }
        _ => {}
    }
}

/// Stops `short` of its last point.
fn arrow(painter: &Painter, way: &[Pos2], short: f32, colour: Color32) {
    let [before @ .., last_stop, end] = way else { return };
    let heading = (*end - *last_stop).normalized();
    let tip = *end - heading * short.min(end.distance(*last_stop));
    let line: Vec<Pos2> = before.iter().copied().chain([*last_stop, tip]).collect();
    for leg in line.windows(2) {
        painter.line_segment([leg[0], leg[1]], Stroke::new(2.2, colour));
    }
    arrowhead(painter, tip, heading, 7.5, colour, colour);
}

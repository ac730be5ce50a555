//! Shows what a drag or a right click would do before it does it.

use bevy::prelude::{Res, Vec3};
use bevy_egui::egui::{
    self, Align2, Area, Color32, Id, Painter, Pos2, Rect, RichText, Stroke, StrokeKind, vec2,
};
use myriad_protocol::{Order, PlanetId, Source, Timing};

use super::fleets::{arrowhead, on_screen};
use super::marks::Marks;
use super::mouse::{Drag, Mouse};
use crate::command::Tool;
use crate::state::{Selection, ShownWar, Viewport};
use crate::ui::kit::{Canvas, caption, pos, theme};

pub(super) fn paint(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    viewport: Res<Viewport>,
    marks: Res<Marks>,
    mouse: Res<Mouse>,
    selection: Res<Selection>,
    tool: Res<Tool>,
) {
    let painter = canvas.map_painter();
    let Some(at) = mouse.at else { return };
    let target = marks.planet_at(at).filter(|&planet| selection.things != [Source::Planet(planet)]);
    let target = target.filter(|&planet| mouse.just_ordered != Some(planet));
    let sources = selection.sources(&war);
    match (mouse.drag, target) {
        (Some(Drag::Box { from }), _) => {
            let area = Rect::from_two_pos(pos(from), pos(at));
            painter.rect(
                area,
                0,
                Color32::from_white_alpha(14),
                Stroke::new(1.0, theme::TEXT),
                StrokeKind::Inside,
            );
        }
        (Some(Drag::Order), None) => {
            for start in
                on_screen(&viewport, sources.iter().filter_map(|&source| place(&war, source)))
            {
                arrow(&painter, &[start, pos(at)], 0.0, theme::MUTED);
            }
        }
        (Some(Drag::Order) | None, Some(target)) if !sources.is_empty() => {
            let plan = match *tool {
                Tool::Rally => OrderPreview::rally(&war, &selection, target),
                _ => OrderPreview::send(&war, &selection, target, mouse.timing(&selection)),
            };
            let radius =
                marks.planets.iter().find(|mark| mark.id == target).map_or(0.0, |mark| mark.radius);
            for way in &plan.ways {
                arrow(
                    &painter,
                    &on_screen(&viewport, way.iter().copied()),
                    radius + 12.0,
                    plan.colour,
                );
            }
            let how = if mouse.drag.is_some() { "Let go" } else { "Right-click" };
            Area::new(Id::new("preview"))
                .order(egui::Order::Tooltip)
                .interactable(false)
                .fade_in(false)
                .pivot(Align2::LEFT_BOTTOM)
                .fixed_pos(pos(at) + vec2(26.0, -22.0))
                .show(&canvas, |ui| {
                    theme::glass().stroke(Stroke::new(1.0, plan.colour)).show(ui, |ui| {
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

struct OrderPreview {
    verb: &'static str,
    text: String,
    colour: Color32,
    ways: Vec<Vec<Vec3>>,
}

impl OrderPreview {
    fn send(war: &ShownWar, selection: &Selection, target: PlanetId, timing: Timing) -> Self {
        let verb = match timing {
            Timing::Now => "send to",
            Timing::Queued => "queue",
            Timing::Together => "arrive together at",
        };
        match (selection.plan(war, target, timing), war.team) {
            (Ok((Order::Send { from, .. }, foreseen)), Some(team)) => {
                let way = |&source: &Source| {
                    let start = match source {
                        Source::Planet(planet) => planet,
                        Source::Fleet(id) => war.state.fleets.get(&id)?.next,
                    };
                    let stops =
                        myriad_protocol::route(&war.chart, &war.state, team, start, target).planets;
                    let mut way: Vec<Vec3> = place(war, source)
                        .into_iter()
                        .chain(stops.iter().map(|&stop| war.place(stop)))
                        .collect();
                    way.dedup();
                    Some(way)
                };
                let ways = from.iter().filter_map(way).collect();
                Self {
                    verb,
                    text: foreseen.describe(&war.chart),
                    colour: theme::odds(foreseen.odds),
                    ways,
                }
            }
            (plan, _) => {
                let text =
                    plan.err().map(|refusal| refusal.explain(&war.chart)).unwrap_or_default();
                Self { verb, text, colour: theme::BAD, ways: Vec::new() }
            }
        }
    }

    fn rally(war: &ShownWar, selection: &Selection, target: PlanetId) -> Self {
        let ways = selection
            .own_planets(war)
            .into_iter()
            .map(|from| vec![war.place(from), war.place(target)]);
        let text = format!("New fighters will fly to {}.", war.name(target));
        Self { verb: "rally at", text, colour: theme::ACCENT, ways: ways.collect() }
    }
}

fn place(war: &ShownWar, source: Source) -> Option<Vec3> {
    match source {
        Source::Planet(planet) => Some(war.place(planet)),
        Source::Fleet(id) => Some(war.state.fleets.get(&id)?.position(&war.chart, war.now)),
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

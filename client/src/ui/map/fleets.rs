//! An arrow and a count for each fleet, the routes of the player's own, and rally lines.

use bevy::prelude::{Real, Res, ResMut, Time, Vec3};
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use myriad_protocol::{FleetTask, Source};
use myriad_view::orders::{Convoys, is_garrison};
use myriad_view::words::brief;

use super::badges::Placed;
use super::context::MapContext;
use crate::state::Viewport;
use crate::ui::kit::{pos, theme, write};

/// A line through places in the world, as far as it is in front of the camera and near the window.
pub(super) fn on_screen(viewport: &Viewport, places: impl IntoIterator<Item = Vec3>) -> Vec<Pos2> {
    let seen = places.into_iter().filter_map(|place| viewport.find(place, 0.0, 4000.0));
    seen.map(|seen| pos(seen.at)).collect()
}

pub(super) fn arrowhead(
    painter: &Painter,
    at: Pos2,
    heading: Vec2,
    size: f32,
    fill: Color32,
    outline: Color32,
) {
    let (ahead, aside) = (heading * size, heading.rot90() * size * 0.72);
    let (tip, notch) = (at + ahead, at - ahead * 0.35);
    let (left, right) = (at - ahead * 0.8 + aside, at - ahead * 0.8 - aside);
    for wing in [left, right] {
        painter.add(Shape::convex_polygon(vec![tip, wing, notch], fill, Stroke::NONE));
    }
    painter.add(Shape::closed_line(vec![tip, left, notch, right], Stroke::new(1.0, outline)));
}

pub(super) fn paint_routes(map: MapContext, time: Res<Time<Real>>) {
    let MapContext { canvas, war, viewport, selection, .. } = map;
    let painter = canvas.map_painter();
    for (&id, fleet) in &war.state.fleets {
        let selected = selection.has(Source::Fleet(id));
        if selected || Some(fleet.team) == war.team {
            let stops = [&fleet.next].into_iter().chain(&fleet.onward).map(|&stop| war.place(stop));
            let start = fleet.position(&war.chart, war.now);
            let route = on_screen(&viewport, [start].into_iter().chain(stops));
            let colour =
                if selected { Color32::WHITE } else { theme::team_text(&war.chart, fleet.team) };
            for leg in route.windows(2) {
                painter
                    .line_segment([leg[0], leg[1]], Stroke::new(1.3, colour.gamma_multiply(0.6)));
            }
        }
    }
    for planet in war.own_planets() {
        if let Some(target) = war.state.planets[planet.index()].rally {
            let line = on_screen(&viewport, [war.place(planet), war.place(target)]);
            let crawl = time.elapsed_secs_wrapped().fract() * 12.0;
            let stroke = Stroke::new(1.5, theme::ACCENT.gamma_multiply(0.75));
            painter.extend(Shape::dashed_line_with_offset(&line, stroke, &[4.0], &[8.0], crawl));
        }
    }
}

pub(super) fn paint(map: MapContext, mut placed: ResMut<Placed>) {
    let MapContext { canvas, war, marks, mouse, selection, .. } = map;
    let painter = canvas.map_painter();
    let hovered = mouse.at.and_then(|at| marks.thing_at(at));
    let convoys = Convoys::of(&war);
    for mark in &marks.fleets {
        let Some(fleet) = war.state.fleets.get(&mark.id) else { continue };
        let thing = Source::Fleet(mark.id);
        let singled_out = selection.has(thing) || hovered == Some(thing);
        if marks.are_thronged() && !singled_out && Some(fleet.team) != war.team {
            continue;
        }
        let under_way = fleet.stopped_at().is_none();
        // A plate already counts the fleets at its planet; only the player's own need a handle.
        if !(under_way
            || singled_out
            || (Some(fleet.team) == war.team && !is_garrison(&war, fleet)))
        {
            continue;
        }
        let size =
            5.5 + (fleet.might.strength.max(1) as f32).log10() * if under_way { 1.7 } else { 0.8 };
        let colour = theme::team_text(&war.chart, fleet.team);
        let outline = if singled_out { Color32::WHITE } else { colour };
        let fill = theme::team(&war.chart, fleet.team);
        if fleet.task == FleetTask::Holding {
            // An arrow would read as a fleet that is about to arrive.
            painter.circle(pos(mark.at), 3.5, theme::DARK, Stroke::new(1.6, outline));
        } else {
            let heading = vec2(mark.heading.x, mark.heading.y);
            arrowhead(&painter, pos(mark.at), heading, size, fill, outline);
        }
        let Some(convoy) = convoys.with(fleet) else { continue };
        let whole = singled_out.then(|| convoy.might().strength);
        let Some(count) = whole.or_else(|| convoy.count_on(mark.id)).map(brief) else { continue };
        let above = pos(mark.at) - vec2(0.0, size + 1.0);
        // A count over a name, or over another count, would spoil both.
        let spot = Align2::CENTER_BOTTOM.anchor_size(above, vec2(count.len() as f32 * 6.5, 11.0));
        let room = placed.room.as_mut().filter(|room| under_way && room.is_free(spot));
        let concerns_us = Some(fleet.team) == war.team || war.owns(fleet.next);
        if room.is_some() || singled_out || (under_way && concerns_us) {
            room.into_iter().for_each(|room| room.take(spot));
            let makeup =
                || war.makeup(thing, fleet.team).map(|it| format!(": {it}")).unwrap_or_default();
            let label = match singled_out {
                true if hovered == Some(thing) => {
                    format!("{} {count}{}", convoy.leader().1.name(), makeup())
                }
                true => format!("{} {count}", convoy.leader().1.name()),
                false => count,
            };
            for (at, colour) in [(above + vec2(1.0, 1.0), Color32::BLACK), (above, colour)] {
                write(&painter, at, Align2::CENTER_BOTTOM, &label, 11.5, colour);
            }
        }
    }
}

//! The planet network: today's lanes, their lengths, and the routes that fleets have been given.

use bevy_egui::egui::{Align2, Color32, Shape, Stroke};
use myriad_protocol::PlanetId;
use myriad_view::words::counted;

use crate::ui::insight::debug_draw::{DebugDraw, Legend};
use crate::ui::kit::{theme, write};

/// A lane that is shorter on screen has no room for its length.
const LEGIBLE: f32 = 84.0;
const FRONT: Color32 = Color32::WHITE;
const WORMHOLE: Color32 = theme::RESOURCES[2];

pub(super) fn paint(draw: &DebugDraw) -> Legend {
    let (war, chart) = (draw.war, &draw.war.chart);
    let from = |from: PlanetId| war.state.lanes[from.index()].iter().map(move |&to| (from, to));
    let lanes: Vec<_> = chart.planet_ids().flat_map(from).filter(|(from, to)| from < to).collect();
    for &(from, to) in &lanes {
        let stroke = match (war.state.owner(from), war.state.owner(to)) {
            _ if war.state.wormhole_between(from, to).is_some() => Stroke::new(2.4, WORMHOLE),
            (Some(one), Some(other)) if !chart.allied(one, other) => Stroke::new(2.4, FRONT),
            (Some(one), Some(_)) => Stroke::new(1.5, theme::team(chart, one)),
            _ => Stroke::new(1.0, theme::MUTED),
        };
        draw.line([war.place(from), war.place(to)], stroke);
    }
    for fleet in war.state.fleets.values().filter(|fleet| fleet.stopped_at().is_none()) {
        for [from, to] in draw.route(fleet) {
            draw.painter.extend(Shape::dotted_line(&[from, to], theme::ACCENT, 8.0, 2.4));
        }
    }
    for &(from, to) in lanes.iter().filter(|_| chart.flat || draw.viewport.remoteness < 0.9) {
        if let Some(((one, _), (other, _))) = draw.disc(from).zip(draw.disc(to))
            && one.distance(other) >= LEGIBLE
        {
            let length = format!("{:.0}", war.state.leg_length(chart, from, to));
            draw.label(one.lerp(other, 0.5), Align2::CENTER_CENTER, length, theme::MUTED);
        }
    }
    let shown: Vec<_> = chart.planet_ids().filter_map(|it| Some((it, draw.disc(it)?))).collect();
    for &(planet, (at, radius)) in &shown {
        let (colour, degree) = (draw.colour_of(planet), war.state.lanes[planet.index()].len());
        draw.painter.circle(at, radius.clamp(8.0, 16.0), theme::DARK, Stroke::new(1.6, colour));
        write(&draw.painter, at, Align2::CENTER_CENTER, degree, 11.0, Color32::WHITE);
        if shown.len() <= 100 {
            draw.name(planet, colour);
        }
    }
    let caption = format!(
        "Routes are planned over {} between {}. A node shows its number of lanes, and a lane its \
         length.",
        counted(lanes.len() as u32, "lane"),
        counted(chart.planets.len() as u32, "planet"),
    );
    let keys = [
        (FRONT, "Between enemies"),
        (theme::MUTED, "To a neutral planet"),
        (theme::ACCENT, "A fleet's route"),
    ];
    let wormhole = (!war.state.wormholes.is_empty()).then_some((WORMHOLE, "An open wormhole"));
    let keys = keys.into_iter().chain(wormhole).map(|(colour, meaning)| (colour, meaning.into()));
    Legend { caption, keys: keys.collect() }
}

//! Rings that spread from a point for a moment: map pings, and the target of an order just given.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Stroke};
use myriad_protocol::Order;

use crate::command::Give;
use crate::link::{Link, News};
use crate::state::{Lens, War};
use crate::ui::Canvas;
use crate::ui::kit::{pos, theme, write};

const PING_SECONDS: f32 = 4.0;
const ORDER_SECONDS: f32 = 1.0;

pub(super) struct Pulse {
    place: Vec3,
    label: String,
    colour: Color32,
    seconds_left: f32,
}

pub(super) fn paint(
    (canvas, lens, time): (Res<Canvas>, Res<Lens>, Res<Time<Real>>),
    war: Res<War>,
    link: Option<Res<Link>>,
    mut news: MessageReader<News>,
    mut orders: MessageReader<Give>,
    mut pulses: Local<Vec<Pulse>>,
) {
    pulses.retain_mut(|pulse| {
        pulse.seconds_left -= time.delta_secs();
        pulse.seconds_left > 0.0
    });
    for item in news.read() {
        if let (News::Ping(ping), Some(link)) = (item, &link) {
            let label =
                link.member(ping.from).map(|member| member.name.to_string()).unwrap_or_default();
            pulses.push(Pulse {
                place: ping.at.into(),
                label,
                colour: theme::ACCENT,
                seconds_left: PING_SECONDS,
            });
        }
    }
    for Give(order) in orders.read() {
        // It may be last frame's, and of the match before.
        if let Order::Send { to, .. } | Order::Rally { to: Some(to), .. } = *order
            && let Some(planet) = war.chart.planets.get(to.index())
        {
            pulses.push(Pulse {
                place: planet.position,
                label: String::new(),
                colour: Color32::WHITE,
                seconds_left: ORDER_SECONDS,
            });
        }
    }

    let painter = canvas.map_painter();
    for pulse in &*pulses {
        // One that is out of sight shows at the edge of the window, on its side.
        let offset = pulse.place - lens.eye;
        let behind =
            || lens.size * 0.5 + vec2(offset.dot(lens.right), -offset.dot(lens.up)) * lens.size.x;
        let at = lens.sight(pulse.place).map_or_else(behind, |seen| seen.at);
        let at = pos(at.min(lens.size - 24.0).max(Vec2::splat(24.0)));
        let left = pulse.seconds_left.fract();
        painter.circle_stroke(
            at,
            12.0 + (1.0 - left) * 30.0,
            Stroke::new(2.0, pulse.colour.gamma_multiply(left)),
        );
        if !pulse.label.is_empty() {
            painter.circle_stroke(at, 12.0, Stroke::new(1.5, pulse.colour));
            write(
                &painter,
                at - egui::vec2(0.0, 16.0),
                Align2::CENTER_BOTTOM,
                &pulse.label,
                13.0,
                pulse.colour,
            );
        }
    }
}

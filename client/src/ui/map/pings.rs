//! Rings that spread from a point for a moment: map pings, and the target of an order just given.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Stroke};
use myriad_protocol::Order;

use crate::link::{Announcement, Link};
use crate::orders::SendOrder;
use crate::state::{ShownWar, Viewport};
use crate::ui::kit::{Canvas, pos, theme, write};

const PING_SECONDS: f32 = 4.0;
const ORDER_SECONDS: f32 = 1.0;

pub(super) struct Ring {
    place: Vec3,
    label: String,
    colour: Color32,
    seconds_left: f32,
}

pub(super) fn paint(
    (canvas, viewport, time): (Res<Canvas>, Res<Viewport>, Res<Time<Real>>),
    war: Res<ShownWar>,
    link: Option<Res<Link>>,
    mut news: MessageReader<Announcement>,
    mut orders: MessageReader<SendOrder>,
    mut rings: Local<Vec<Ring>>,
) {
    rings.retain_mut(|ring| {
        ring.seconds_left -= time.delta_secs();
        ring.seconds_left > 0.0
    });
    for item in news.read() {
        if let (Announcement::Ping(ping), Some(link)) = (item, &link) {
            let label =
                link.member(ping.from).map(|member| member.name.to_string()).unwrap_or_default();
            let (place, colour) = (ping.at.into(), theme::ACCENT);
            rings.push(Ring { place, label, colour, seconds_left: PING_SECONDS });
        }
    }
    for SendOrder(order) in orders.read() {
        // It may be last frame's, and of the match before.
        if let Order::Send { to, .. } | Order::Rally { to: Some(to), .. } = *order
            && let Some(planet) = war.chart.planets.get(to.index())
        {
            let (place, colour) = (planet.position, Color32::WHITE);
            rings.push(Ring { place, label: String::new(), colour, seconds_left: ORDER_SECONDS });
        }
    }

    let painter = canvas.map_painter();
    for ring in &*rings {
        // One that is out of sight shows at the edge of the window, on its side.
        let offset = ring.place - viewport.eye;
        let behind = || {
            viewport.size * 0.5
                + vec2(offset.dot(viewport.right), -offset.dot(viewport.up)) * viewport.size.x
        };
        let at = viewport.project(ring.place).map_or_else(behind, |seen| seen.at);
        let at = pos(at.min(viewport.size - 24.0).max(Vec2::splat(24.0)));
        let left = ring.seconds_left.fract();
        painter.circle_stroke(at, 42.0 - left * 30.0, (2.0, ring.colour.gamma_multiply(left)));
        if !ring.label.is_empty() {
            painter.circle_stroke(at, 12.0, Stroke::new(1.5, ring.colour));
            let above = at - egui::vec2(0.0, 16.0);
            write(&painter, above, Align2::CENTER_BOTTOM, &ring.label, 13.0, ring.colour);
        }
    }
}

//! Hold Y, on the map: a halo on each planet that draws ships, and a card that says why.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use bevy::prelude::Res;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use myriad_protocol::insight::{Allotment, Choice, Reason, Reasoning};
use myriad_protocol::{PlanetId, ShipRole};

use super::debug_draw::DebugDraw;
use super::subscriptions;
use crate::link::MatchSource;
use crate::state::{ShownWar, Viewport};
use crate::ui::kit::{Canvas, EDGE, FreeSpace, WHY_WIDTH, append, brackets, theme};
use crate::ui::open::Overlays;

/// The radius, beyond the planet's, of a halo that has all the ships. Its area follows the share.
const FULL_HALO: f32 = 46.0;
/// More cards would hide the map that they explain.
const MOST_WITH_REASONS: usize = 5;
const CARD_WIDTH: f32 = 170.0;

type Picks<'a> = Vec<(&'a Allotment, &'a Choice)>;

pub(super) fn paint(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    viewport: Res<Viewport>,
    source: MatchSource,
    overlays: Res<Overlays>,
) {
    let draw = DebugDraw::new(&canvas, &viewport, &war);
    let Some(reasoning) = subscriptions::reasoning(&source, &war, &overlays) else { return };
    let mut planets = BTreeMap::<PlanetId, Picks>::new();
    for all in &reasoning.allotments {
        for choice in all.choices.iter().filter(|&it| all.percent(it) > 0 || it.weight > 0) {
            planets.entry(choice.planet).or_default().push((all, choice));
        }
    }
    // Fighters decide the war, so their shares count for more.
    let interest = |picks: &Picks| -> u32 {
        let worth = |all: &Allotment| if all.role == ShipRole::Fighter { 3 } else { 1 };
        picks.iter().map(|(all, choice)| u32::from(all.percent(choice)) * worth(all)).sum()
    };
    let mut planets: Vec<_> = planets.into_iter().collect();
    planets.sort_by_key(|(_, picks)| std::cmp::Reverse(interest(picks) / 6));

    let mut room = FreeSpace::new(vec2(viewport.size.x, viewport.size.y));
    room.take(Rect::everything_above(44.0));
    room.take(Rect::everything_left_of(EDGE + WHY_WIDTH + 22.0));
    mark_orders(&draw, reasoning, &mut room);
    let mut cards = Vec::new();
    for (planet, picks) in &planets {
        let Some((at, radius)) = draw.disc(*planet) else { continue };
        let reach =
            picks.iter().map(|(all, it)| halo(&draw, at, radius, all, it)).fold(0.0, f32::max);
        room.take(Rect::from_center_size(at, Vec2::splat(radius * 2.0 + 8.0)));
        cards.extend((interest(picks) > 0).then_some((*planet, picks, at, reach)));
    }
    for (rank, (planet, picks, at, reach)) in cards.into_iter().enumerate() {
        let mut forms = [true, false].into_iter().skip(usize::from(rank >= MOST_WITH_REASONS));
        forms.any(|with_reasons| {
            place(&draw, &mut room, at, reach, card(&draw, planet, picks, with_reasons))
        });
    }
}

/// A disc for the share, and a dotted ring for the weight. Gives the larger one's radius.
fn halo(draw: &DebugDraw, at: Pos2, radius: f32, all: &Allotment, choice: &Choice) -> f32 {
    let colour = theme::aim(all.role, choice.aim);
    let size = |percent: u8| radius + 2.0 + FULL_HALO * (f32::from(percent) / 100.0).sqrt();
    let (share, weight) = (size(all.percent(choice)), size(choice.weight));
    if all.role != ShipRole::Fighter {
        // Workers get a gauge, which cannot be mistaken for the fighters' disc around it.
        let sweep = TAU * f32::from(all.percent(choice).max(2)) / 100.0;
        let point = |step: u8| {
            at + Vec2::angled(sweep * f32::from(step) / 24.0 - TAU / 4.0) * (radius + 3.0)
        };
        draw.painter.circle_stroke(at, radius + 3.0, Stroke::new(1.0, colour.gamma_multiply(0.4)));
        draw.painter.line((0..=24).map(point).collect(), Stroke::new(3.5, colour));
        return radius + 5.0;
    }
    draw.painter.circle(at, share, colour.gamma_multiply(0.2), Stroke::new(1.5, colour));
    let dots = (weight * 1.1) as u16 * u16::from(choice.weight > 0);
    for dot in 0..dots {
        let outward = Vec2::angled(TAU * f32::from(dot) / f32::from(dots));
        draw.painter.circle_filled(at + outward * weight, 0.8, colour.gamma_multiply(0.8));
    }
    share
}

fn card(
    draw: &DebugDraw,
    planet: PlanetId,
    picks: &Picks,
    with_reasons: bool,
) -> (LayoutJob, Color32) {
    let mut job = LayoutJob::default();
    job.wrap.max_width = CARD_WIDTH;
    let mut add = |text: &str, size, colour| append(&mut job, text, size, colour);
    let (all, choice) = picks[0];
    let tint = theme::aim(all.role, choice.aim);
    let size = if with_reasons { 15.0 } else { 11.5 };
    add(&format!("{}% ", all.percent(choice)), size, tint);
    let who = if with_reasons && all.role != ShipRole::Fighter { "of workers " } else { "" };
    add(&format!("{who}{} ", choice.aim.verb()), size.min(12.0), tint);
    add(draw.war.name(planet), size.min(13.0), Color32::WHITE);
    if with_reasons {
        add(&format!("\n{}", Reason::list(&choice.reasons)), 11.5, theme::TEXT);
    }
    (job, tint)
}

/// Puts a card where it covers nothing, with a leader to its planet. False if there is no room.
fn place(
    draw: &DebugDraw,
    room: &mut FreeSpace,
    at: Pos2,
    reach: f32,
    card: (LayoutJob, Color32),
) -> bool {
    let (text, tint) = (draw.painter.layout_job(card.0), card.1);
    let margin = if text.rows.len() > 1 { vec2(7.0, 4.0) } else { vec2(4.0, 1.0) };
    let (size, window) = (text.size() + margin * 2.0, draw.painter.ctx().content_rect());
    let sides = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];
    let spots = [0.75, 1.0, 1.0].into_iter().zip([0.0, 12.0, 34.0]).flat_map(|(share, gap)| {
        sides.map(|(x, y)| {
            let side = vec2(x as f32, y as f32);
            let touch = at + side.normalized() * ((reach * share).max(12.0) + gap);
            (Rect::from_center_size(touch + side * size / 2.0, size), touch)
        })
    });
    let mut spots = spots.filter(|(rect, _)| window.contains_rect(*rect));
    let Some((rect, touch)) = spots.find(|(rect, _)| room.is_free(rect.expand(1.0))) else {
        return false;
    };
    room.take(rect);
    let edge = Stroke::new(1.0, tint.gamma_multiply(0.55));
    draw.painter.line_segment([at + (touch - at).normalized() * 8.0, touch], edge);
    draw.painter.rect(rect, 3, theme::GLASS, edge, StrokeKind::Inside);
    draw.painter.galley(rect.min + margin, text, tint);
    true
}

/// The commander's fleets on their way, and brackets on the planet that it has in mind next.
fn mark_orders(draw: &DebugDraw, reasoning: &Reasoning, room: &mut FreeSpace) {
    let (war, stroke) = (draw.war, Stroke::new(1.6, Color32::WHITE));
    let fleets = war.state.fleets.values().filter(|fleet| fleet.team == reasoning.team);
    for fleet in fleets.filter(|fleet| fleet.stopped_at().is_none()) {
        for leg in draw.route(fleet) {
            draw.painter.extend(Shape::dashed_line(&leg, (1.2, stroke.color), 5.0, 4.0));
        }
        if let Some((at, _)) = draw.spot(fleet.position(&war.chart, war.now)) {
            draw.painter.circle_filled(at, 3.0, stroke.color);
        }
    }
    let next = reasoning.commander.as_ref().and_then(|it| it.next.as_ref()?.planet);
    if let Some((planet, (at, radius))) = next.and_then(|planet| Some((planet, draw.disc(planet)?)))
    {
        let reach = radius + 9.0;
        brackets(&draw.painter, at, reach, 6.0);
        let (above, words) = (at - vec2(0.0, reach + 2.0), format!("Next: {}", war.name(planet)));
        let label = draw.label(above, Align2::CENTER_BOTTOM, words, stroke.color);
        room.take(label.union(Rect::from_center_size(at, Vec2::splat(reach * 2.0))));
    }
}

//! The plate under each planet, and the rings around it.

use std::cmp::Reverse;
use std::f32::consts::TAU;

use bevy::prelude::ResMut;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, TextFormat, Vec2, vec2,
};
use myriad_protocol::{MoonUse, PlanetId, PlanetRole, Source, TeamId};
use myriad_view::WarView;
use myriad_view::planet::plate::{
    MOST_PLATES, PlateSize, age, is_remembered, level, size_from_afar, strengths, tags,
};
use myriad_view::planet::traffic::Traffic;
use myriad_view::words::Tone;

use super::badges::{BACKING, EMBLEM, Placed, shoulder};
use super::context::MapContext;
use super::marks::PlanetMark;
use crate::state::Viewport;
use crate::ui::kit::{FreeSpace, pos, theme, write};

/// From this remoteness in, there is room for every plate's moons and stocks.
const ROOMY_FROM: f32 = 0.92;
const BAR: Vec2 = vec2(14.0, 2.5);
/// The top bar, and a banner or a hint below it, hide what is above this.
const UNDER_THE_TOP_BAR: f32 = 66.0;

fn height(size: PlateSize) -> f32 {
    match size {
        PlateSize::Name => 13.0,
        PlateSize::Figures => 25.0,
        PlateSize::Full => 42.0,
    }
}

pub(super) fn paint(map: MapContext, mut placed: ResMut<Placed>) {
    let MapContext { canvas, war, viewport, marks, mouse, selection } = map;
    let painter = canvas.map_painter();
    let hovered = mouse.at.and_then(|at| marks.planet_at(at));
    let is_marked =
        |mark: &&PlanetMark| !marks.are_thronged() || hovered == Some(mark.id) || war.owns(mark.id);
    let shown = Vec::from_iter(marks.planets.iter().filter(is_marked).copied());
    for mark in &shown {
        let selected = selection.has(Source::Planet(mark.id));
        rings(&painter, &war, mark, selected, hovered == Some(mark.id));
    }
    let singled_out =
        |planet| hovered == Some(planet) || selection.things == [Source::Planet(planet)];
    // Where planets are close, nobody could tell which of them a plate's emblem is meant for.
    let crowded = marks.planets.len() > MOST_PLATES;
    let owner = |mark: &PlanetMark| war.state.owner(mark.id);
    let mut room = FreeSpace::new(vec2(viewport.size.x, viewport.size.y));
    let wearers = if marks.are_thronged() { &[][..] } else { &shown };
    let badged = wearers.iter().filter(|mark| crowded && owner(mark).is_some());
    badged.for_each(|mark| room.take(shoulder(mark)));
    let plated = shown.iter().filter(|it| !marks.are_thronged() || singled_out(it.id));
    let (plated, traffic) = (Vec::from_iter(plated.copied()), Traffic::of(&war));
    let plates = arrange(&war, &traffic, &plated, &viewport, &mut room, singled_out);

    let is_bare = |mark: &&PlanetMark| crowded || plates.iter().all(|plate| plate.0 != mark.id);
    let badges = wearers.iter().filter(is_bare);
    placed.emblems = badges.filter_map(|it| Some((shoulder(it).center(), owner(it)?))).collect();
    for (planet, top, size) in plates.into_iter().rev() {
        placed.emblems.extend(plate(&painter, &war, &traffic, planet, top, size, !crowded));
    }
    placed.room = Some(room);
}

/// Finds each plate a place where it covers nothing, the most important first.
fn arrange(
    war: &WarView,
    traffic: &Traffic,
    marks: &[PlanetMark],
    viewport: &Viewport,
    room: &mut FreeSpace,
    singled_out: impl Fn(PlanetId) -> bool,
) -> Vec<(PlanetId, Pos2, PlateSize)> {
    room.take(Rect::everything_above(UNDER_THE_TOP_BAR));
    for mark in marks {
        room.take(Rect::from_center_size(pos(mark.at), Vec2::splat(mark.radius * 1.6)));
    }
    let mut by_interest = marks.to_vec();
    by_interest.sort_by_cached_key(|mark| {
        // Only what seldom changes, or plates would keep jumping about.
        let off_centre = mark.at.distance(viewport.size * 0.5) as u32 / 100;
        let is_marked = !tags(war, mark.id).is_empty();
        (Reverse((singled_out(mark.id), is_marked, war.owns(mark.id))), off_centre)
    });
    let placed = by_interest.iter().filter_map(|mark| {
        let forced = singled_out(mark.id);
        let is_roomy = forced || viewport.remoteness < ROOMY_FROM;
        let most = if is_roomy {
            PlateSize::Full
        } else {
            size_from_afar(war, traffic, mark.id, marks.len())?
        };
        let least = if is_remembered(war, mark.id) { 70.0 } else { 40.0 };
        let letters = war.name(mark.id).len()
            + level(war, mark.id).len()
            + tags(war, mark.id).chars().count();
        let width = (letters as f32 * 6.0 + 16.0).max(least);
        let sizes = [PlateSize::Full, PlateSize::Figures, PlateSize::Name]
            .into_iter()
            .filter(|&size| size <= most);
        let mut options =
            sizes.flat_map(|size| spots(mark, vec2(width, height(size))).map(|spot| (spot, size)));
        let (spot, size) = options.find(|(spot, _)| forced || room.is_free(*spot))?;
        room.take(spot);
        Some((mark.id, spot.center_top(), size))
    });
    placed.take(MOST_PLATES).collect()
}

/// Below the planet, above it, to its right and to its left.
fn spots(mark: &PlanetMark, size: Vec2) -> [Rect; 4] {
    [Align2::CENTER_TOP, Align2::CENTER_BOTTOM, Align2::LEFT_CENTER, Align2::RIGHT_CENTER]
        .map(|side| side.anchor_size(pos(mark.at) - side.to_sign() * (mark.radius + 4.0), size))
}

fn rings(painter: &Painter, war: &WarView, mark: &PlanetMark, selected: bool, hovered: bool) {
    let centre = pos(mark.at);
    if let Some(capture) = war.state.planets[mark.id.index()].capture {
        let colour = theme::team_text(&war.chart, capture.by);
        let radius = mark.radius * 1.08 + 3.0;
        painter.circle_stroke(centre, radius, Stroke::new(2.5, Color32::from_black_alpha(190)));
        let stroke =
            Stroke::new(2.5, if capture.stalled { colour.gamma_multiply(0.5) } else { colour });
        painter.add(arc(centre, radius, -0.25, f32::from(capture.percent) / 100.0, stroke));
    }
    if selected || hovered {
        let stroke = if selected {
            Stroke::new(1.8, Color32::WHITE)
        } else {
            Stroke::new(1.2, theme::MUTED)
        };
        for quarter in [0.0, 0.25, 0.5, 0.75] {
            painter.add(arc(centre, mark.radius * 1.12 + 7.0, quarter + 0.055, 0.14, stroke));
        }
    }
}

/// `start` and `length` are in turns.
fn arc(centre: Pos2, radius: f32, start: f32, length: f32, stroke: Stroke) -> Shape {
    let steps = (length * 40.0).ceil().max(1.0);
    let point =
        |step: u32| centre + Vec2::angled((start + length * step as f32 / steps) * TAU) * radius;
    Shape::line((0..=steps as u32).map(point).collect(), stroke)
}

/// Gives the place that it has left for the owner's emblem.
fn plate(
    painter: &Painter,
    war: &WarView,
    traffic: &Traffic,
    planet: PlanetId,
    top: Pos2,
    size: PlateSize,
    with_emblem: bool,
) -> Option<(Pos2, TeamId)> {
    let full = size == PlateSize::Full;
    let owner = war.state.owner(planet);
    let marks = tags(war, planet);
    let colour = match owner {
        _ if !marks.is_empty() => theme::tone(&war.chart, Tone::Warning),
        Some(_) if war.state.sees(planet) => Color32::WHITE,
        _ => theme::MUTED,
    };
    let name = painter.layout_no_wrap(
        format!("{}{}{marks}", war.name(planet), level(war, planet)),
        FontId::proportional(if full { 13.0 } else { 11.5 }),
        colour,
    );
    let figures = (size > PlateSize::Name).then(|| figures(war, traffic, planet, size));
    let figures = figures.filter(|job| !job.is_empty()).map(|job| painter.layout_job(job));
    let emblem = if with_emblem && owner.is_some() { EMBLEM * 2.0 + 4.0 } else { 0.0 };
    let name_size = name.size() + vec2(emblem, -1.0);
    let figures_size =
        figures.as_ref().map_or(Vec2::ZERO, |figures| figures.size() - vec2(0.0, 1.0));
    let moons = &war.state.moons[planet.index()];
    let details = if full {
        vec2((moons.len() as f32 * 6.0).max(BAR.x * 3.0 + 4.0), 15.0)
    } else {
        Vec2::ZERO
    };

    let size = vec2(
        name_size.x.max(figures_size.x).max(details.x),
        name_size.y + figures_size.y + details.y,
    );
    if full || owner.is_some() || figures.is_some() {
        let back = Align2::CENTER_TOP.anchor_size(top, size).expand2(vec2(3.0, 1.0));
        painter.rect_filled(back, 2, BACKING);
    }
    let left = top - vec2(name_size.x * 0.5, 0.0);
    painter.galley(left + vec2(emblem, 0.0), name, theme::TEXT);
    if let Some(figures) = figures {
        painter.galley(top + vec2(-figures_size.x * 0.5, name_size.y), figures, theme::TEXT);
    }
    if full {
        let below = top + vec2(0.0, name_size.y + figures_size.y);
        moon_pips(painter, war, planet, below + vec2(0.0, 5.0));
        if war.state.knows_stocks(&war.chart, planet) {
            stocks(painter, war, planet, below + vec2(0.0, 10.5));
        }
        let role = war.state.planets[planet.index()].role;
        if role != PlanetRole::Auto && war.owns(planet) {
            let at = below + vec2(0.0, 17.0);
            write(painter, at, Align2::CENTER_TOP, format!("{role:?}"), 10.5, theme::ACCENT);
        }
    }
    owner.filter(|_| with_emblem).map(|owner| (left + vec2(EMBLEM, name_size.y * 0.55), owner))
}

fn figures(war: &WarView, traffic: &Traffic, planet: PlanetId, size: PlateSize) -> LayoutJob {
    let mut job = LayoutJob::default();
    let format =
        |size, tone| TextFormat::simple(FontId::proportional(size), theme::tone(&war.chart, tone));
    for (text, tone) in strengths(war, traffic, planet) {
        job.append(&text, 0.0, format(11.5, tone));
    }
    if let Some(age) = age(war, planet, size) {
        job.append(&age, if job.is_empty() { 0.0 } else { 4.0 }, format(10.0, Tone::Quiet));
    }
    job
}

fn moon_pips(painter: &Painter, war: &WarView, planet: PlanetId, centre: Pos2) {
    let moons = &war.state.moons[planet.index()];
    for (index, moon) in moons.iter().enumerate() {
        let colour = match moon.holds {
            MoonUse::Empty => theme::LINE,
            MoonUse::Site { .. } => theme::MUTED,
            MoonUse::Building { kind, .. } => {
                theme::tone(&war.chart, war.chart.building_type(kind).kind.into())
            }
        };
        let at = centre + vec2((index as f32 - (moons.len() - 1) as f32 * 0.5) * 6.0, 0.0);
        painter.circle_filled(at, 2.1, colour);
    }
}

fn stocks(painter: &Painter, war: &WarView, planet: PlanetId, top: Pos2) {
    for (index, (stock, colour)) in
        war.state.stocks[planet.index()].into_iter().zip(theme::RESOURCES).enumerate()
    {
        let bar = Align2::CENTER_TOP
            .anchor_size(top + vec2((index as f32 - 1.0) * (BAR.x + 2.0), 0.0), BAR);
        // The root keeps a small stock from looking like none.
        let filled = (stock as f32 / war.chart.storage.max(1) as f32).min(1.0).sqrt();
        painter.rect_filled(bar, 0, theme::LINE);
        painter.rect_filled(bar.with_max_x(bar.min.x + BAR.x * filled), 0, colour);
    }
}

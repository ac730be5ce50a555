//! Everything about one planet: its owner, resources, moons, and the ships there and on their way.

use std::cmp::Reverse;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use myriad_protocol::{MoonUse, PlanetId, PlanetRole, Seen, TeamId};

use crate::settings::Action;
use crate::state::{Selection, ShownWar};
use crate::ui::kit::{
    Buttons, COLUMN, Canvas, EDGE, INSPECTOR, PAD_HEIGHT, TOP, caption, corner, from_the_right,
    paint_emblem, panel, side_floor, theme, write,
};
use crate::ui::open::Panels;
use crate::words::{counted, grouped, minutes, title};

const MOST_FORCES: usize = 4;

pub(super) fn show(
    canvas: Res<Canvas>,
    (war, panels, selection): (Res<ShownWar>, Res<Panels>, Res<Selection>),
    mut buttons: Buttons,
) {
    let Some(planet) = panels.inspected(&war, &selection) else { return };
    // A player's sidebar has the corner.
    let inset = EDGE + if war.command().is_some() { COLUMN + 30.0 } else { 0.0 };
    let room = canvas.content_rect().bottom() - side_floor(&canvas) - PAD_HEIGHT - TOP - 60.0;
    panel(&canvas, corner(INSPECTOR, Align2::RIGHT_TOP, vec2(inset, TOP)), |ui| {
        ui.set_width(COLUMN);
        ui.set_max_height(room + 30.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new(war.name(planet)).size(19.0).color(Color32::WHITE));
            from_the_right(ui, |ui| _ = buttons.show(ui, "Close", Action::Inspect, false));
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().max_height(room).show(ui, |ui| {
            ownership(ui, &war, planet);
            forces(ui, &war, planet);
            resources(ui, &war, planet);
            moons(ui, &war, planet);
        });
    });
}

/// One line: a mark and a label on the left, a figure on the right, and perhaps a bar below.
struct Line {
    team: Option<TeamId>,
    label: String,
    foreground: Color32,
    figure: String,
    bar: Option<(f32, Color32)>,
}

impl Line {
    fn plain(label: impl ToString, foreground: Color32, figure: impl ToString) -> Self {
        Self {
            team: None,
            label: label.to_string(),
            foreground,
            figure: figure.to_string(),
            bar: None,
        }
    }

    fn of(war: &ShownWar, team: TeamId, doing: &str, figure: impl ToString) -> Self {
        let (label, foreground) = (war.team_name(team) + doing, theme::team_text(&war.chart, team));
        Self { team: Some(team), ..Self::plain(label, foreground, figure) }
    }

    fn with_bar(self, filled: f32, colour: Color32) -> Self {
        Self { bar: Some((filled.clamp(0.0, 1.0), colour)), ..self }
    }

    fn show(self, ui: &mut Ui, war: &ShownWar) {
        let height = if self.bar.is_some() { 22.0 } else { 17.0 };
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let (painter, mut at) = (ui.painter(), rect.left_top() + vec2(0.0, 8.0));
        let right = at + vec2(rect.width(), 0.0);
        write(painter, right, Align2::RIGHT_CENTER, self.figure, 12.0, theme::TEXT);
        if let Some(team) = self.team {
            paint_emblem(painter, at + vec2(5.0, 0.0), 4.5, &war.chart, team);
            at.x += 15.0;
        }
        write(painter, at, Align2::LEFT_CENTER, self.label, 13.0, self.foreground);
        if let Some((filled, colour)) = self.bar {
            let track = Rect::from_min_size(rect.min + vec2(0.0, 17.0), vec2(rect.width(), 2.5));
            painter.rect_filled(track, 0, theme::RAISED);
            painter.rect_filled(track.with_max_x(track.left() + track.width() * filled), 0, colour);
        }
    }
}

fn section(ui: &mut Ui, name: &str) {
    ui.add_space(8.0);
    ui.label(caption(name));
    ui.add_space(2.0);
}

/// Follows whatever may have changed since the planet was seen.
fn doubt(war: &ShownWar, planet: PlanetId) -> &'static str {
    if war.state.sees(planet) { "" } else { "?" }
}

fn ownership(ui: &mut Ui, war: &ShownWar, planet: PlanetId) {
    let state = war.state.planets[planet.index()];
    let role = match state.role {
        PlanetRole::Auto => String::new(),
        role => format!("{role:?}"),
    };
    let (seen, doubt) = (war.state.seen(planet), doubt(war, planet));
    match state.owner {
        Some(owner) if war.is_owners_home(planet) => {
            Line::of(war, owner, &format!("'s home{doubt}"), role)
        }
        Some(owner) => Line::of(war, owner, doubt, role),
        None if seen == Seen::Never => Line::plain("Owner", theme::MUTED, "?"),
        None => Line::plain(format!("Neutral{doubt}"), theme::MUTED, ""),
    }
    .show(ui, war);
    match seen {
        Seen::Now => {}
        Seen::Never => Line::plain("Never seen", theme::MUTED, "").show(ui, war),
        Seen::Last { at, .. } => {
            let age = minutes(war.tick.since(at).seconds() as u32);
            Line::plain("Last seen", theme::MUTED, format!("{age} ago")).show(ui, war);
        }
    }
    if let Some(capture) = state.capture {
        let doing = if capture.stalled { " is held off" } else { " is taking it" };
        Line::of(war, capture.by, doing, format!("{}%", capture.percent))
            .with_bar(f32::from(capture.percent) / 100.0, theme::team(&war.chart, capture.by))
            .show(ui, war);
    }
}

fn forces(ui: &mut Ui, war: &ShownWar, planet: PlanetId) {
    let mut forces = war.state.forces[planet.index()].clone();
    forces.retain(|force| force.ships() > 0);
    forces.sort_by_key(|force| Reverse(force.fighters.strength));
    let mut inbound: Vec<_> = war.inbound(planet).collect();
    inbound.sort_by_key(|fleet| fleet.arrives);
    let remembered = match war.state.seen(planet) {
        Seen::Now => None,
        Seen::Last { enemies, .. } if enemies.ships > 0 => Some(grouped(enemies.ships) + "?"),
        Seen::Last { .. } | Seen::Never => Some("?".to_owned()),
    };
    if forces.is_empty() && inbound.is_empty() && remembered.is_none() {
        return;
    }
    section(ui, "Ships");
    if let Some(enemies) = remembered {
        Line::plain("Enemy fighters", theme::MUTED, enemies).show(ui, war);
    }
    let most = forces.first().map_or(1, |force| force.fighters.strength.max(1));
    for force in forces.iter().take(MOST_FORCES) {
        let mut figure = counted(force.fighters.ships, "fighter");
        if let others @ 1.. = force.workers.saturating_add(force.traders) {
            figure += &format!(", {}", counted(others, "other"));
        }
        Line::of(war, force.team, "", figure)
            .with_bar(
                force.fighters.strength as f32 / most as f32,
                theme::team(&war.chart, force.team),
            )
            .show(ui, war);
    }
    if let Some(more @ 1..) = forces.len().checked_sub(MOST_FORCES) {
        Line::plain(format!("and {}", counted(more as u32, "more team")), theme::MUTED, "")
            .show(ui, war);
    }
    for fleet in inbound.iter().take(MOST_FORCES) {
        let (ships, seconds) = (grouped(fleet.might.ships), war.seconds_until(fleet.arrives));
        Line::of(war, fleet.team, "", format!("{ships} inbound, {seconds} s")).show(ui, war);
    }
}

fn resources(ui: &mut Ui, war: &ShownWar, planet: PlanetId) {
    section(ui, "Stocks and yield");
    let is_known = war.state.knows_stocks(&war.chart, planet);
    let figures = war.state.stocks[planet.index()].into_iter().zip(war.chart.planet(planet).income);
    for ((stock, income), (name, colour)) in
        figures.zip(["A", "B", "C"].into_iter().zip(theme::RESOURCES))
    {
        let line = |stock: &str| {
            Line::plain(format!("{name}   {stock}"), colour, format!("{income:.0} a second"))
        };
        let filled = stock as f32 / war.chart.storage.max(1) as f32;
        match is_known {
            true => line(&grouped(stock)).with_bar(filled, colour),
            false => line("?"),
        }
        .show(ui, war);
    }
}

fn moons(ui: &mut Ui, war: &ShownWar, planet: PlanetId) {
    let moons = &war.state.moons[planet.index()];
    section(ui, &counted(moons.len() as u32, "moon"));
    if war.state.seen(planet) == Seen::Never {
        return Line::plain("Buildings", theme::MUTED, "?").show(ui, war);
    }
    let doubt = doubt(war, planet);
    let named = |kind, figure: String| {
        let building = war.chart.building_type(kind);
        Line::plain(title(&building.name) + doubt, theme::building(building.kind), figure)
    };
    let mut empty = 0;
    for moon in moons {
        match moon.holds {
            MoonUse::Empty => empty += 1,
            MoonUse::Site { kind, percent_built } => named(kind, format!("{percent_built}% built"))
                .with_bar(f32::from(percent_built) / 100.0, theme::MUTED)
                .show(ui, war),
            MoonUse::Building { kind, percent_health: 100.. } => {
                named(kind, String::new()).show(ui, war)
            }
            MoonUse::Building { kind, percent_health } => {
                named(kind, format!("{percent_health}% health")).show(ui, war);
            }
        }
    }
    if empty > 0 {
        Line::plain(format!("{empty} empty{doubt}"), theme::MUTED, "").show(ui, war);
    }
}

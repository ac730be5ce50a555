//! The player's fleets and planets, most threatened first.

use std::cmp::Reverse;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Response, ScrollArea, Ui, vec2};
use myriad_protocol::{Fleet, FleetTask, PlanetId, Source};
use myriad_view::WarView;
use myriad_view::news::Threat;
use myriad_view::orders::fleet_task;
use myriad_view::words::{brief, grouped, title};

use crate::camera::Rig;
use crate::link::Link;
use crate::orders::Commander;
use crate::ui::kit::{
    COLUMN, Canvas, Cell, EDGE, Floor, TOP, TOP_BAR_HEIGHT, caption, corner, panel, row, theme,
};

struct Entry<'a> {
    thing: Source,
    /// The planet, or the fleet's next stop.
    at: PlanetId,
    fleet: Option<&'a Fleet>,
    threat: Threat<'a>,
}

impl Entry<'_> {
    /// A fleet that only holds must not push a threatened planet out of sight.
    fn group(&self) -> (u8, &'static str) {
        match self.fleet {
            Some(fleet) if fleet.task == FleetTask::Holding => (2, "Holding"),
            Some(_) => (0, "Fleets"),
            None => (1, "Planets"),
        }
    }
}

pub(super) fn show(
    canvas: Res<Canvas>,
    link: Res<Link>,
    floor: Res<Floor>,
    mut commander: Commander,
    mut rig: ResMut<Rig>,
    mut pinned: Local<Vec<Source>>,
) {
    let Commander { war, selection, .. } = &commander;
    let Some(team) = war.team else { return };
    let fleets = war.own_fleets().map(|(id, fleet)| (Source::Fleet(id), fleet.next, Some(fleet)));
    let planets = war.own_planets().map(|planet| (Source::Planet(planet), planet, None));
    let mut entries: Vec<_> = (fleets.chain(planets))
        .map(|(thing, at, fleet)| Entry { thing, at, fleet, threat: Threat::at(war, at, team) })
        .collect();
    entries.sort_by_cached_key(|entry| {
        // Rows do not move under the pointer, or a click would land on the wrong one.
        let place = pinned.iter().position(|&other| other == entry.thing).unwrap_or(usize::MAX);
        (entry.group(), place, Reverse(entry.threat.odds().to_bits()))
    });

    let mut rows = Vec::new();
    let taken = panel(&canvas, corner("sidebar", Align2::RIGHT_TOP, vec2(EDGE, TOP)), |ui| {
        ui.set_width(COLUMN);
        ui.set_max_height((floor.0 - TOP_BAR_HEIGHT - 4.0 * EDGE).max(30.0));
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().min_scrolled_height(30.0).show(ui, |ui| {
            for group in entries.chunk_by(|a, b| a.group() == b.group()) {
                ui.label(caption(group[0].group().1));
                for entry in group {
                    let selected = selection.has(entry.thing);
                    let response = match entry.fleet {
                        Some(fleet) => fleet_row(ui, war, &link, fleet, selected),
                        None => planet_row(ui, war, entry, selected),
                    };
                    rows.push((entry.thing, war.place_of(entry.thing), response));
                }
            }
        });
    });

    let pointed_at = canvas.pointer_hover_pos().is_some_and(|at| taken.contains(at));
    *pinned = rows.iter().filter(|_| pointed_at).map(|&(thing, ..)| thing).collect();

    let shift = canvas.input(|input| input.modifiers.shift);
    for (thing, place, response) in rows {
        if response.double_clicked() {
            place.into_iter().for_each(|place| rig.visit(place));
        } else if response.clicked() {
            commander.selection.pick(thing, shift);
        } else if let Source::Planet(planet) = thing
            && response.secondary_clicked()
        {
            commander.target(planet, commander.selection.timing);
        }
    }
}

fn fleet_row(ui: &mut Ui, war: &WarView, link: &Link, fleet: &Fleet, selected: bool) -> Response {
    let (rect, response) = row(ui, 31.0, selected);
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let mut task = title(&fleet_task(war, fleet));
    if !fleet.onward.is_empty() {
        task += &format!(", then {}", war.name(fleet.target()));
    }
    let mut name = fleet.name();
    match fleet.author.map(|author| link.member(author)) {
        Some(Some(author)) if Some(author.id) != link.me().map(|me| me.id) => {
            name += &format!(" · {}", author.name)
        }
        None => name += " · AI",
        _ => {}
    }
    let cell = Cell(ui.painter(), rect);
    let clipped = ui.painter().with_clip_rect(rect.with_max_x(rect.right() - 44.0));
    Cell(&clipped, rect).write(Align2::LEFT_TOP, [0.0, 1.0], name, 13.5, Color32::WHITE);
    cell.write(Align2::RIGHT_TOP, [0.0, 1.0], grouped(fleet.might.ships), 13.5, theme::TEXT);
    let colour = if fleet.task == FleetTask::Attacking { theme::ACCENT } else { theme::MUTED };
    cell.write(Align2::LEFT_BOTTOM, [0.0, 1.0], task, 11.0, colour);
    response
}

fn planet_row(ui: &mut Ui, war: &WarView, entry: &Entry, selected: bool) -> Response {
    let (rect, response) = row(ui, 20.0, selected);
    if let Some(team) = war.team.filter(|_| ui.is_rect_visible(rect)) {
        let (cell, garrison) = (Cell(ui.painter(), rect), war.state.garrison(entry.at, team).ships);
        cell.write(Align2::LEFT_CENTER, [0.0; 2], war.name(entry.at), 13.5, Color32::WHITE);
        cell.write(Align2::RIGHT_CENTER, [0.0; 2], grouped(garrison), 13.5, theme::TEXT);
        if let hostile @ 1.. = entry.threat.hostile.ships {
            let colour = if entry.threat.odds() > 0.8 { theme::BAD } else { theme::ACCENT };
            let text = brief(hostile) + " hostile";
            cell.write(Align2::RIGHT_CENTER, [48.0, 0.0], text, 11.0, colour);
        }
    }
    response
}

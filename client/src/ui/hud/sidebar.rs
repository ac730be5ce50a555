//! The player's fleets and threatened planets or, with More, all planets. The most threatened come first.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Response, ScrollArea, Ui, vec2};
use myriad_protocol::{FleetId, Source};
use myriad_view::WarView;
use myriad_view::orders::roster::{Entry, sections};
use myriad_view::words::grouped;

use crate::camera::Rig;
use crate::link::Link;
use crate::orders::Commander;
use crate::ui::kit::{
    COLUMN, Canvas, Cell, EDGE, Floor, TOP, TOP_BAR_HEIGHT, caption, corner, panel, row, theme,
};
use crate::ui::open::Panels;

pub(super) fn show(
    canvas: Res<Canvas>,
    link: Res<Link>,
    (floor, panels): (Res<Floor>, Res<Panels>),
    mut commander: Commander,
    mut rig: ResMut<Rig>,
    mut pinned: Local<Vec<Source>>,
) {
    let Commander { war, selection, .. } = &commander;
    let Some(team) = war.team else { return };
    let mut sections = sections(war, team);
    for (_, entries) in sections.iter_mut().filter(|_| !panels.shows_all) {
        entries.retain(|it| it.is_urgent() || pinned.contains(&it.thing));
    }
    sections.retain(|(_, entries)| !entries.is_empty());
    if sections.is_empty() {
        return pinned.clear();
    }
    // Rows do not move under the pointer, or a click would land on the wrong one.
    let place =
        |it: &Entry| pinned.iter().position(|&other| other == it.thing).unwrap_or(usize::MAX);
    sections.iter_mut().for_each(|(_, entries)| entries.sort_by_cached_key(place));

    let mut rows = Vec::new();
    let taken = panel(&canvas, corner("sidebar", Align2::RIGHT_TOP, vec2(EDGE, TOP)), |ui| {
        ui.set_width(COLUMN);
        ui.set_max_height((floor.0 - TOP_BAR_HEIGHT - 4.0 * EDGE).max(30.0));
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().min_scrolled_height(30.0).show(ui, |ui| {
            for (heading, entries) in &sections {
                ui.label(caption(heading));
                for entry in entries {
                    let selected = selection.has(entry.thing);
                    let response = match entry.thing {
                        Source::Fleet(id) => {
                            fleet_row(ui, war, entry, mate(war, &link, id), selected)
                        }
                        Source::Planet(_) => planet_row(ui, war, entry, selected),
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

/// The name of the other player who commands a fleet, if one does.
fn mate<'a>(war: &WarView, link: &'a Link, fleet: FleetId) -> Option<&'a str> {
    let author = link.member(war.state.fleets.get(&fleet)?.author?)?;
    (Some(author.id) != link.me().map(|me| me.id)).then_some(author.name.as_str())
}

fn fleet_row(
    ui: &mut Ui,
    war: &WarView,
    entry: &Entry,
    mate: Option<&str>,
    selected: bool,
) -> Response {
    let (rect, response) = row(ui, 31.0, selected);
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let name = mate.map_or_else(|| entry.name.clone(), |mate| format!("{} · {mate}", entry.name));
    let cell = Cell(ui.painter(), rect);
    let clipped = ui.painter().with_clip_rect(rect.with_max_x(rect.right() - 44.0));
    Cell(&clipped, rect).write(Align2::LEFT_TOP, [0.0, 1.0], name, 13.5, Color32::WHITE);
    cell.write(Align2::RIGHT_TOP, [0.0, 1.0], grouped(entry.strength), 13.5, theme::TEXT);
    if let Some((task, tone)) = &entry.note {
        cell.write(Align2::LEFT_BOTTOM, [0.0, 1.0], task, 11.0, theme::tone(&war.chart, *tone));
    }
    response
}

fn planet_row(ui: &mut Ui, war: &WarView, entry: &Entry, selected: bool) -> Response {
    let (rect, response) = row(ui, 20.0, selected);
    if ui.is_rect_visible(rect) {
        let cell = Cell(ui.painter(), rect);
        cell.write(Align2::LEFT_CENTER, [0.0; 2], &entry.name, 13.5, Color32::WHITE);
        cell.write(Align2::RIGHT_CENTER, [0.0; 2], grouped(entry.strength), 13.5, theme::TEXT);
        if let Some((threat, tone)) = &entry.note {
            let colour = theme::tone(&war.chart, *tone);
            cell.write(Align2::RIGHT_CENTER, [48.0, 0.0], threat, 11.0, colour);
        }
    }
    response
}

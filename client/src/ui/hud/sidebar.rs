//! The player's fleets and planets, most threatened first.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Response, ScrollArea, Ui, vec2};
use myriad_protocol::{Fleet, FleetId, FleetTask, PlanetId, Source, TeamId};
use myriad_view::WarView;
use myriad_view::news::Threat;
use myriad_view::orders::fleet_task;
use myriad_view::words::{brief, grouped, title};

use crate::camera::Rig;
use crate::link::Link;
use crate::orders::{Commander, Tool};
use crate::state::Selection;
use crate::ui::kit::{
    COLUMN, Canvas, EDGE, Floor, TOP, TOP_BAR_HEIGHT, caption, corner, panel, row, theme, write,
};

/// Hostile fighters at a planet or on their way to it, and their strength against the defence.
fn danger(war: &WarView, planet: PlanetId, team: TeamId) -> (u32, f32) {
    let threat = Threat::at(war, planet, team);
    (threat.hostile.ships, threat.odds())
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
    let mut fleets: Vec<_> =
        war.own_fleets().map(|(id, fleet)| (danger(war, fleet.next, team).1, id, fleet)).collect();
    fleets.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut planets: Vec<_> =
        war.own_planets().map(|planet| (danger(war, planet, team), planet)).collect();
    planets.sort_by(|a, b| b.0.1.total_cmp(&a.0.1));

    // Rows do not move under the pointer, or a click would land on the wrong one.
    let place = |thing| pinned.iter().position(|&other| other == thing).unwrap_or(usize::MAX);
    fleets.sort_by_key(|&(_, id, _)| place(Source::Fleet(id)));
    planets.sort_by_key(|&(_, planet)| place(Source::Planet(planet)));

    let mut rows = Vec::new();
    let taken = panel(&canvas, corner("sidebar", Align2::RIGHT_TOP, vec2(EDGE, TOP)), |ui| {
        ui.set_width(COLUMN);
        ui.set_max_height((floor.0 - TOP_BAR_HEIGHT - 4.0 * EDGE).max(30.0));
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().min_scrolled_height(30.0).show(ui, |ui| {
            // A fleet that only holds must not push a threatened planet out of sight.
            let (holding, active): (Vec<_>, Vec<_>) =
                fleets.iter().partition(|(.., fleet)| fleet.task == FleetTask::Holding);
            let list = |ui: &mut Ui,
                        title,
                        fleets: &[&(f32, FleetId, &Fleet)],
                        rows: &mut Vec<_>| {
                if !fleets.is_empty() {
                    ui.label(caption(title));
                }
                for &&(_, id, fleet) in fleets {
                    let response =
                        fleet_row(ui, war, &link, fleet, selection.has(Source::Fleet(id)));
                    rows.push((Source::Fleet(id), fleet.position(&war.chart, war.now), response));
                }
            };
            list(ui, "Fleets", &active, &mut rows);
            ui.label(caption("Planets"));
            for &(danger, planet) in &planets {
                rows.push((
                    Source::Planet(planet),
                    war.place(planet),
                    planet_row(ui, war, selection, planet, danger),
                ));
            }
            list(ui, "Holding", &holding, &mut rows);
        });
    });

    let pointed_at = canvas.pointer_hover_pos().is_some_and(|at| taken.contains(at));
    *pinned = rows.iter().filter(|_| pointed_at).map(|&(thing, ..)| thing).collect();

    let shift = canvas.input(|input| input.modifiers.shift);
    for (thing, place, response) in rows {
        if response.double_clicked() {
            rig.visit(place);
        } else if response.clicked() {
            commander.selection.pick(thing, shift);
        } else if let Source::Planet(planet) = thing
            && response.secondary_clicked()
        {
            match *commander.tool {
                Tool::Rally => commander.rally(Some(planet)),
                _ => commander.send(planet, commander.selection.timing),
            }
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
    let painter = ui.painter();
    write(
        &painter.with_clip_rect(rect.with_max_x(rect.right() - 44.0)),
        rect.left_top() + vec2(0.0, 1.0),
        Align2::LEFT_TOP,
        name,
        13.5,
        Color32::WHITE,
    );
    write(
        painter,
        rect.right_top() + vec2(0.0, 1.0),
        Align2::RIGHT_TOP,
        grouped(fleet.might.ships),
        13.5,
        theme::TEXT,
    );
    let colour = if fleet.task == FleetTask::Attacking { theme::ACCENT } else { theme::MUTED };
    write(painter, rect.left_bottom() - vec2(0.0, 1.0), Align2::LEFT_BOTTOM, task, 11.0, colour);
    response
}

fn planet_row(
    ui: &mut Ui,
    war: &WarView,
    selection: &Selection,
    planet: PlanetId,
    (hostile, odds): (u32, f32),
) -> Response {
    let (rect, response) = row(ui, 20.0, selection.has(Source::Planet(planet)));
    if let Some(team) = war.team.filter(|_| ui.is_rect_visible(rect)) {
        let painter = ui.painter();
        write(
            painter,
            rect.left_center(),
            Align2::LEFT_CENTER,
            war.name(planet),
            13.5,
            Color32::WHITE,
        );
        let garrison = war.state.garrison(planet, team).ships;
        write(
            painter,
            rect.right_center(),
            Align2::RIGHT_CENTER,
            grouped(garrison),
            13.5,
            theme::TEXT,
        );
        if hostile > 0 {
            let colour = if odds > 0.8 { theme::BAD } else { theme::ACCENT };
            write(
                painter,
                rect.right_center() - vec2(48.0, 0.0),
                Align2::RIGHT_CENTER,
                format!("{} hostile", brief(hostile)),
                11.0,
                colour,
            );
        }
    }
    response
}

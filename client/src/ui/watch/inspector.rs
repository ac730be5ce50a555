//! The panel about one planet.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Rect, ScrollArea, Ui, vec2};
use myriad_view::WarView;
use myriad_view::planet::inspector::{Line, sections};
use myriad_view::words::Tone;

use crate::settings::Action;
use crate::state::{Selection, ShownWar};
use crate::ui::kit::{
    Buttons, COLUMN, Canvas, EDGE, INSPECTOR, PAD_HEIGHT, TOP, caption, corner, from_the_right,
    label, paint_emblem, panel, reserve, side_floor, theme, write,
};
use crate::ui::open::Panels;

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
            label(ui, war.name(planet), 19.0, Color32::WHITE);
            from_the_right(ui, |ui| _ = buttons.show(ui, "Close", Action::Inspect, false));
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().max_height(room).show(ui, |ui| {
            for (heading, lines) in sections(&war, planet) {
                if !heading.is_empty() {
                    ui.add_space(8.0);
                    ui.label(caption(&heading));
                    ui.add_space(2.0);
                }
                lines.into_iter().for_each(|line| paint_line(ui, &war, line));
            }
        });
    });
}

fn paint_line(ui: &mut Ui, war: &WarView, line: Line) {
    let height = if line.bar.is_some() { 22.0 } else { 17.0 };
    let rect = reserve(ui, vec2(ui.available_width(), height));
    let (painter, mut at) = (ui.painter(), rect.left_top() + vec2(0.0, 8.0));
    let (right, colour) = (at + vec2(rect.width(), 0.0), theme::tone(&war.chart, line.tone));
    write(painter, right, Align2::RIGHT_CENTER, line.figure, 12.0, theme::TEXT);
    if let Tone::Team(team) = line.tone {
        paint_emblem(painter, at + vec2(5.0, 0.0), 4.5, &war.chart, team);
        at.x += 15.0;
    }
    write(painter, at, Align2::LEFT_CENTER, line.label, 13.0, colour);
    if let Some(filled) = line.bar {
        let track = Rect::from_min_size(rect.min + vec2(0.0, 17.0), vec2(rect.width(), 2.5));
        painter.rect_filled(track, 0, theme::RAISED);
        painter.rect_filled(track.with_max_x(track.left() + track.width() * filled), 0, colour);
    }
}

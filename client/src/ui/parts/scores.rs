//! The table of every team's figures.

use std::cmp::Reverse;

use bevy_egui::egui::{Align2, Color32, Id, Painter, Rect, Sense, Ui, pos2, vec2};
use myriad_protocol::TeamId;
use myriad_view::WarView;
use myriad_view::standings::{COLUMNS, Figure, figures, ranking};
use myriad_view::words::grouped;

use super::commanders;
use crate::link::MatchSource;
use crate::ui::kit::{paint_emblem, reserve, scrolling, theme, write};

const ROW: f32 = 34.0;
const HEAD: f32 = 20.0;
/// The share of the width that the teams' names take.
const NAMES: f32 = 0.24;

/// It takes up to `height`, and scrolls beyond that. A click on a heading sorts by that column.
pub(crate) fn table(ui: &mut Ui, war: &WarView, source: &MatchSource, height: f32) {
    let sorted_by = headings(ui);
    let mut teams: Vec<_> =
        (1..).zip(ranking(war)).map(|(rank, team)| (rank, team, figures(war, team))).collect();
    if sorted_by > 0 {
        teams.sort_by_key(|(.., figures)| Reverse(figures[sorted_by].total()));
    }
    let most: [u32; COLUMNS.len()] = std::array::from_fn(|column| {
        teams.iter().map(|(.., figures)| figures[column].total()).max().unwrap_or(0)
    });

    let height = (height - HEAD - ui.spacing().item_spacing.y).min(teams.len() as f32 * ROW);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        scrolling(height).id_salt("scores").show_rows(ui, ROW, teams.len(), |ui, rows| {
            for index in rows {
                let (rank, team, figures) = teams[index];
                let rect = reserve(ui, vec2(ui.available_width(), ROW));
                if index % 2 == 0 {
                    ui.painter().rect_filled(rect, 2, ui.visuals().faint_bg_color);
                }
                name(ui.painter(), rect, war, source, rank, team);
                for (column, figure) in figures.into_iter().enumerate() {
                    let colour = theme::team(&war.chart, team);
                    paint_figure(ui.painter(), cell(rect, column), figure, most[column], colour);
                    if let Figure::Resources(each) = figure {
                        let [a, b, c] = each.map(grouped);
                        ui.interact(cell(rect, column), Id::new((team, column)), Sense::hover())
                            .on_hover_text(format!("A {a}   B {b}   C {c}"));
                    }
                }
            }
        });
    });
}

fn cell(row: Rect, column: usize) -> Rect {
    let start = row.left() + row.width() * NAMES;
    let width = (row.right() - 10.0 - start) / COLUMNS.len() as f32;
    let left = start + column as f32 * width;
    Rect::from_x_y_ranges(left + 10.0..=left + width, row.y_range())
}

/// Gives the column to sort by.
fn headings(ui: &mut Ui) -> usize {
    let id = Id::new("scores sorted by");
    let sorted_by = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    let rect = reserve(ui, vec2(ui.available_width(), HEAD));
    for (column, (heading, meaning)) in COLUMNS.into_iter().enumerate() {
        let cell = cell(rect, column);
        let response = ui.interact(cell, id.with(column), Sense::click()).on_hover_text(meaning);
        if response.clicked() {
            ui.data_mut(|data| data.insert_temp(id, column));
        }
        let lit = column == sorted_by || response.hovered();
        let colour = if lit { theme::ACCENT } else { theme::MUTED };
        let (at, text) = (cell.right_bottom(), heading.to_uppercase());
        write(ui.painter(), at, Align2::RIGHT_BOTTOM, text, 10.5, colour);
    }
    sorted_by
}

fn name(
    painter: &Painter,
    row: Rect,
    war: &WarView,
    source: &MatchSource,
    rank: u32,
    team: TeamId,
) {
    let painter = &painter.with_clip_rect(row.with_max_x(cell(row, 0).left()));
    let is_out = war.is_defeated(team);
    let colour = if is_out { theme::MUTED } else { theme::team_text(&war.chart, team) };
    let at = |x, y| row.left_center() + vec2(x, y);
    write(painter, at(22.0, 0.0), Align2::RIGHT_CENTER, rank, 11.0, theme::MUTED);
    paint_emblem(painter, at(38.0, 0.0), 6.0, &war.chart, team);
    write(painter, at(52.0, -6.0), Align2::LEFT_CENTER, war.team_title(team), 14.5, colour);
    let crew = commanders::with_note(war, source, team);
    write(painter, at(52.0, 8.0), Align2::LEFT_CENTER, crew, 10.5, theme::MUTED);
}

/// The number, over a bar that compares it with the column's largest.
fn paint_figure(painter: &Painter, cell: Rect, figure: Figure, most: u32, colour: Color32) {
    let total = figure.total();
    let foreground = match total {
        0 => theme::MUTED,
        _ if total == most => Color32::WHITE,
        _ => theme::TEXT.gamma_multiply(0.85),
    };
    let at = pos2(cell.right(), cell.center().y - 4.0);
    write(painter, at, Align2::RIGHT_CENTER, figure.text(), 13.5, foreground);

    let parts = match figure {
        Figure::Unknown => return,
        Figure::Count(count) | Figure::Sighted(count) => vec![(count, colour)],
        Figure::Resources(each) => each.into_iter().zip(theme::RESOURCES).collect(),
    };
    let track = Rect::from_x_y_ranges(cell.x_range(), at.y + 11.0..=at.y + 14.0);
    let scale = track.width() / most.max(1) as f32;
    painter.rect_filled(track, 0, theme::RAISED);
    let mut left = track.right() - total as f32 * scale;
    for (amount, colour) in parts {
        let right = left + amount as f32 * scale;
        painter.rect_filled(track.with_min_x(left).with_max_x(right), 0, colour);
        left = right;
    }
}

//! The teams, best first. A spectator can take one over from here, or ask to share one.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Color32, RichText, ScrollArea, Ui, vec2};
use myriad_protocol::TeamId;
use myriad_protocol::control::Request;
use myriad_view::WarView;
use myriad_view::orders::choices::RESOURCE_USES;
use myriad_view::orders::roster;
use myriad_view::standings::{figures, ranking};
use myriad_view::words::grouped;

use crate::camera::Rig;
use crate::link::{Link, MatchSource, SendRequest};
use crate::settings::Action;
use crate::state::{Selection, ShownWar};
use crate::ui::kit::{
    Buttons, COLUMN, Canvas, Cell, EDGE, SCOREBOARD, TOP, caption, corner, label, muted,
    paint_emblem, panel, reserve, row, scrolling, theme,
};
use crate::ui::open::{Panels, ReportTab};
use crate::ui::parts::{commanders, graphs};

const ROW: f32 = 29.0;
/// From the right edge of the ships' column to that of the planets'.
const SHIPS_COLUMN: f32 = 58.0;

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    source: MatchSource,
    mut rig: ResMut<Rig>,
    (panels, selection): (Res<Panels>, Res<Selection>),
    mut requests: MessageWriter<SendRequest>,
    mut buttons: Buttons,
) {
    panel(&canvas, corner(SCOREBOARD, Align2::LEFT_TOP, vec2(EDGE, TOP)), |ui| {
        ui.set_width(COLUMN);
        ui.spacing_mut().item_spacing.y = 1.0;
        let head = reserve(ui, vec2(COLUMN - 6.0, 13.0));
        let head = Cell(ui.painter(), head);
        head.write(Align2::RIGHT_TOP, [0.0; 2], "SHIPS", 9.5, theme::MUTED);
        head.write(Align2::RIGHT_TOP, [SHIPS_COLUMN, 0.0], "PLANETS", 9.5, theme::MUTED);

        let mut teams = ranking(&war);
        // Eight fit in the smallest window.
        let rows =
            ((canvas.content_rect().height() * 0.34 / (ROW + 1.0)) as usize).clamp(1, teams.len());
        // The player's own team is always in sight, if only on the last row.
        if let Some(rank) =
            teams.iter().position(|&team| Some(team) == war.team).filter(|&rank| rank >= rows)
        {
            teams[rows - 1..=rank].rotate_right(1);
        }
        let height = rows as f32 * (ROW + 1.0);
        scrolling(height).show_rows(ui, ROW, teams.len(), |ui, rows| {
            for &team in &teams[rows] {
                if team_row(ui, &war, &source, team)
                    && let Some(planet) = war.whereabouts(team)
                {
                    rig.visit(war.place(planet));
                }
            }
        });
        ui.add_space(4.0);
        match war.command() {
            Some(team) => supply(ui, &war, team),
            None if graphs::thumbnail(ui, &war, 76.0).clicked() => {
                buttons.actions.write(Action::Graphs);
            }
            None => {}
        }
        if war.command().is_some() && !panels.shows_all {
            return;
        }
        ui.add_space(5.0);
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding.x = 7.0;
        ui.horizontal(|ui| {
            for (page, label, action) in ReportTab::ALL {
                buttons.show(ui, label, action, panels.report == Some(page));
            }
        });
        ui.horizontal(|ui| {
            let inspecting = panels.inspected(&war, &selection).is_some();
            buttons
                .show(ui, "Planet", Action::Inspect, inspecting)
                .on_hover_text("Inspect the selected planet, or the one in view");
            buttons
                .show(ui, "Hide", Action::HideInterface, false)
                .on_hover_text("Hide the interface");
            let may_sit = war.team.is_none() && !war.is_over();
            if let Some(link) = source.link.as_ref().filter(|it| may_sit && !it.rights().is_waiting)
            {
                offer_seats(ui, &war, link, &mut requests);
            }
        });
    });
}

fn team_row(ui: &mut Ui, war: &WarView, source: &MatchSource, team: TeamId) -> bool {
    let (rect, response) = row(ui, ROW, false);
    let cell = Cell(ui.painter(), rect);
    let out = war.is_defeated(team);
    let colour = if out { theme::MUTED } else { theme::team_text(&war.chart, team) };
    paint_emblem(ui.painter(), rect.left_center() + vec2(5.0, 0.0), 5.0, &war.chart, team);
    cell.write(Align2::LEFT_TOP, [17.0, 1.0], war.team_title(team), 13.5, colour);
    let names = commanders::with_note(war, source, team);
    cell.write(Align2::LEFT_BOTTOM, [17.0, 1.0], names, 10.5, theme::MUTED);
    if !out {
        let [planets, ships, ..] = figures(war, team);
        cell.write(Align2::RIGHT_TOP, [SHIPS_COLUMN, 1.0], planets.text(), 13.5, Color32::WHITE);
        cell.write(Align2::RIGHT_TOP, [0.0, 1.0], ships.text(), 13.5, theme::TEXT);
    }
    response.clicked()
}

fn supply(ui: &mut Ui, war: &WarView, team: TeamId) {
    let score = &war.state.scores[team.index()];
    let (text, tone) = roster::supply(war, team);
    label(ui, text, 12.5, theme::tone(&war.chart, tone))
        .on_hover_text("Factories stop at the cap. Each planet raises it.");
    let [a, b, c] = score.income.map(grouped);
    label(ui, format!("Income {a} / {b} / {c}"), 12.5, theme::MUTED)
        .on_hover_text(RESOURCE_USES.join("\n"));
}

fn offer_seats(ui: &mut Ui, war: &WarView, link: &Link, requests: &mut MessageWriter<SendRequest>) {
    ui.menu_button("Play as", |ui| {
        let teams = war.teams_in_play().into_iter();
        let (manned, free): (Vec<_>, Vec<_>) =
            teams.partition(|&team| link.members().any(|it| it.team == Some(team)));
        ui.set_min_width(180.0);
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for (heading, teams) in [("Take over", free), ("Ask to share", manned)] {
                if !teams.is_empty() {
                    ui.label(caption(heading));
                }
                for team in teams {
                    let name = RichText::new(war.team_title(team))
                        .color(theme::team_text(&war.chart, team));
                    let crew = muted(commanders::live(link, team)).size(11.0);
                    if ui.add(Button::new(name).right_text(crew).truncate()).clicked() {
                        requests.write(SendRequest(Request::Sit(Some(team))));
                    }
                }
            }
        });
    });
}

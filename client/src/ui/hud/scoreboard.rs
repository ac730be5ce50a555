//! The teams, best first. A spectator can take one over from here.

use std::cmp::Reverse;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, RichText, ScrollArea, Ui, vec2};
use myriad_protocol::{
    TeamId,
    control::{Presence, Request},
};

use super::top_bar;
use crate::{
    camera::Rig,
    link::{Ask, Feed, Link},
    ui::{
        Canvas, theme,
        widgets::{COLUMN, EDGE, caption, corner, paint_emblem, panel, row, write},
        words::grouped,
    },
    war::War,
};

const ROW: f32 = 29.0;
pub(super) const NAME: &str = "scoreboard";
/// From the right edge of the ships' column to that of the planets'.
const SHIPS_COLUMN: f32 = 58.0;

pub(super) fn ranking(war: &War) -> Vec<TeamId> {
    let winners = war.state.standing.outcome.as_ref().map_or(&[][..], |outcome| &outcome.winners);
    let mut teams: Vec<TeamId> = war.chart.team_ids().collect();
    teams.sort_by_key(|team| {
        let score = &war.state.scores[team.index()];
        Reverse((winners.contains(team), score.planets, !war.state.teams[team.index()].defeated))
    });
    teams
}

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<War>,
    feed: Feed,
    mut rig: ResMut<Rig>,
    mut requests: MessageWriter<Ask>,
) {
    panel(&canvas, corner(NAME, Align2::LEFT_TOP, vec2(EDGE, top_bar::HEIGHT + EDGE)), |ui| {
        ui.set_width(COLUMN);
        ui.spacing_mut().item_spacing.y = 1.0;
        let (head, _) =
            ui.allocate_exact_size(vec2(COLUMN - 6.0, 13.0), bevy_egui::egui::Sense::hover());
        write(ui.painter(), head.right_top(), Align2::RIGHT_TOP, "SHIPS", 9.5, theme::MUTED);
        write(
            ui.painter(),
            head.right_top() - vec2(SHIPS_COLUMN, 0.0),
            Align2::RIGHT_TOP,
            "PLANETS",
            9.5,
            theme::MUTED,
        );

        let mut teams = ranking(&war);
        let rows =
            ((canvas.content_rect().height() * 0.36 / (ROW + 1.0)) as usize).clamp(1, teams.len());
        // The player's own team is always in sight, if only on the last row.
        if let Some(rank) =
            teams.iter().position(|&team| Some(team) == war.team).filter(|&rank| rank >= rows)
        {
            teams[rows - 1..=rank].rotate_right(1);
        }
        let height = rows as f32 * (ROW + 1.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show_rows(
            ui,
            ROW,
            teams.len(),
            |ui, rows| {
                for &team in &teams[rows] {
                    if team_row(ui, &war, &feed, team) {
                        rig.visit(war.place(war.chart.team(team).home));
                    }
                }
            },
        );
        ui.add_space(4.0);
        match (war.command(), &feed.link) {
            (Some(team), _) => supply(ui, &war, team),
            (None, Some(link)) if war.state.standing.outcome.is_none() => {
                take_over(ui, &war, link, &mut requests)
            }
            _ => {}
        }
    });
}

fn team_row(ui: &mut Ui, war: &War, feed: &Feed, team: TeamId) -> bool {
    let (rect, response) = row(ui, ROW, false);
    let (painter, score) = (ui.painter(), &war.state.scores[team.index()]);
    let out = war.state.teams[team.index()].defeated;
    let colour = if out { theme::MUTED } else { theme::team_text(&war.chart, team) };
    paint_emblem(painter, rect.left_center() + vec2(5.0, 0.0), 5.0, &war.chart, team);
    write(
        painter,
        rect.left_top() + vec2(17.0, 1.0),
        Align2::LEFT_TOP,
        war.team_name(team),
        13.5,
        colour,
    );

    let members = feed.link.iter().flat_map(|link| link.members());
    let mut players = members.filter(|member| member.team == Some(team)).peekable();
    let note = match war.team {
        _ if out => " · out",
        _ if players.peek().is_some()
            && players.all(|member| member.presence != Presence::Here) =>
        {
            " · on autopilot"
        }
        Some(own) if own == team => " · you",
        Some(own) if war.chart.allied(own, team) => " · ally",
        _ => "",
    };
    write(
        painter,
        rect.left_bottom() + vec2(17.0, -1.0),
        Align2::LEFT_BOTTOM,
        feed.commanders(team) + note,
        10.5,
        theme::MUTED,
    );
    if !out {
        let right = rect.right_top() + vec2(0.0, 1.0);
        write(
            painter,
            right - vec2(SHIPS_COLUMN, 0.0),
            Align2::RIGHT_TOP,
            score.planets,
            13.5,
            Color32::WHITE,
        );
        write(painter, right, Align2::RIGHT_TOP, grouped(score.ships()), 13.5, theme::TEXT);
    }
    response.clicked()
}

fn supply(ui: &mut Ui, war: &War, team: TeamId) {
    let score = &war.state.scores[team.index()];
    let full = score.supply_used.saturating_mul(20) >= score.supply_cap.saturating_mul(19);
    let text = format!("Supply {} of {}", grouped(score.supply_used), grouped(score.supply_cap));
    let label = ui.label(RichText::new(text).size(12.5).color(if full {
        theme::ACCENT
    } else {
        theme::TEXT
    }));
    label.on_hover_text("Factories stop at the cap. Each planet raises it.");
    let [a, b, c] = score.income.map(grouped);
    ui.label(RichText::new(format!("Income {a} / {b} / {c}")).size(12.5).color(theme::MUTED));
}

fn take_over(ui: &mut Ui, war: &War, link: &Link, requests: &mut MessageWriter<Ask>) {
    let free = |team: &TeamId| {
        !war.state.teams[team.index()].defeated
            && link.members().all(|member| member.team != Some(*team))
    };
    if !war.chart.team_ids().any(|team| free(&team)) {
        ui.label(caption("Watching"));
        return;
    }
    ui.menu_button("Take over an AI's team", |ui| {
        ui.set_min_width(140.0);
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for team in ranking(war).into_iter().filter(free) {
                let name =
                    RichText::new(war.team_name(team)).color(theme::team_text(&war.chart, team));
                if ui.button(name).clicked() {
                    requests.write(Ask(Request::Sit(Some(team))));
                }
            }
        });
    });
}

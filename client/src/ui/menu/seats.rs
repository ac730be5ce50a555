//! The lobby's table of teams: who sits where, which AI plays the rest, and who is allied.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{Align, ComboBox, Label, Layout, RichText, ScrollArea, Ui, vec2};
use myriad_protocol::control::{Lobby, Request};
use myriad_protocol::{AllianceId, Chart, TeamId};
use myriad_view::seats::alliance_of_one;
use myriad_view::words::title;

use crate::link::{Link, SendRequest};
use crate::ui::kit::{centred, emblem, from_the_right, theme};
use crate::ui::parts::commanders;

const ROW_HEIGHT: f32 = 26.0;

pub(super) fn show(
    ui: &mut Ui,
    link: &Link,
    lobby: &Lobby,
    chart: &Chart,
    height: f32,
    requests: &mut MessageWriter<SendRequest>,
) {
    // The preview and the seats come in separate messages, so for a moment they may differ.
    let teams = lobby.seats.len().min(chart.teams.len());
    let area = ScrollArea::vertical()
        .id_salt("seats")
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);
    area.show_rows(ui, ROW_HEIGHT, teams, |ui, rows| {
        for team in rows.map(|row| TeamId(row as u8)) {
            let request = ui
                .push_id(team.0, |ui| ui.horizontal(|ui| row(ui, link, lobby, chart, team)).inner);
            requests.write_batch(request.inner.map(SendRequest));
        }
    });
}

fn row(ui: &mut Ui, link: &Link, lobby: &Lobby, chart: &Chart, team: TeamId) -> Option<Request> {
    let seat = &lobby.seats[team.index()];
    let own = link.team() == Some(team);
    let manned = link.members().any(|member| member.team == Some(team));
    let mut request = None;
    ui.set_height(ROW_HEIGHT);
    emblem(ui, chart, team);
    ui.allocate_ui_with_layout(
        vec2(70.0, ROW_HEIGHT),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_width(70.0);
            ui.add(
                Label::new(
                    RichText::new(title(&chart.team(team).name))
                        .color(theme::team_text(chart, team)),
                )
                .truncate(),
            );
        },
    );
    from_the_right(ui, |ui| {
        let (label, wish) = match (own, manned) {
            (true, _) => ("Watch", Request::Spectate),
            (false, true) => ("Share", Request::Sit(Some(team))),
            (false, false) => ("Sit here", Request::Sit(Some(team))),
        };
        if ui.add(centred(label.into()).min_size(vec2(72.0, 0.0))).clicked() {
            request = Some(wish);
        }
        // Against an outsider everybody is allied, and there is nothing to choose.
        if chart.outsider().is_none() {
            ui.add_enabled_ui(own || link.is_leader(), |ui| {
                if let Some(alliance) = alliance(ui, lobby, chart, team) {
                    request = Some(Request::SetAlliance(team, alliance));
                }
            });
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if manned || !link.is_leader() {
                let colour = if manned { theme::TEXT } else { theme::MUTED };
                ui.add(
                    Label::new(RichText::new(commanders::live(link, team)).color(colour))
                        .truncate(),
                );
                return;
            }
            ComboBox::from_id_salt("ai")
                .width(120.0)
                .selected_text(commanders::live(link, team))
                .show_ui(ui, |ui| {
                    for ai in &lobby.ais {
                        if ui.selectable_label(*ai == seat.ai, title(ai.as_str())).clicked() {
                            request = Some(Request::SetAi(team, ai.clone()));
                        }
                    }
                });
        });
    });
    request
}

/// Alliances are numbers on the wire, but people think "with Blue".
fn alliance(ui: &mut Ui, lobby: &Lobby, chart: &Chart, team: TeamId) -> Option<AllianceId> {
    let others = || chart.team_ids().zip(&lobby.seats).filter(|&(other, _)| other != team);
    let current = lobby.seats[team.index()].alliance;
    let with = |other: TeamId| format!("With {}", title(&chart.team(other).name));
    let ally = others().find(|(_, seat)| seat.alliance == current);
    let mut chosen = None;
    let text = ally.map_or("No allies".into(), |(other, _)| with(other));
    ComboBox::from_id_salt("alliance").width(120.0).selected_text(text).show_ui(ui, |ui| {
        if ui.selectable_label(ally.is_none(), "No allies").clicked() {
            chosen = Some(alliance_of_one(&lobby.seats, team));
        }
        for (other, seat) in others() {
            if ui.selectable_label(seat.alliance == current, with(other)).clicked() {
                chosen = Some(seat.alliance);
            }
        }
    });
    chosen
}

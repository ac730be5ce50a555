//! The lobby's table of teams: who sits where, which AI plays the rest, and who is allied.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{Align, ComboBox, Layout, Ui, vec2};
use myriad_protocol::control::{Lobby, Request};
use myriad_protocol::{AllianceId, Chart, TeamId};
use myriad_view::seats::{HANDICAPS, ai_meaning, alliance_choices, handicap};
use myriad_view::words::{described, title};

use crate::link::{Link, SendRequest};
use crate::ui::kit::{
    centred, drop_down, emblem, from_the_left, from_the_right, scrolling, theme, truncated,
};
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
    let area = scrolling(height).id_salt("seats").auto_shrink(false);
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
            truncated(ui, title(&chart.team(team).name), theme::team_text(chart, team));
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
        ui.add_enabled_ui(link.is_leader(), |ui| {
            let present = link.terms().handicap(team);
            let text = if present == 0 { "Even".into() } else { format!("-{present}%") };
            let list = ComboBox::from_id_salt("handicap").width(62.0).selected_text(text);
            if let Some(percent) =
                drop_down(ui, list, present, HANDICAPS.into_iter().map(|it| (it, handicap(it))))
            {
                request = Some(Request::SetHandicap(team, percent));
            }
        });
        from_the_left(ui, |ui| {
            let crew = commanders::live(link, team);
            if manned || !link.is_leader() {
                truncated(ui, crew, if manned { theme::TEXT } else { theme::MUTED });
                return;
            }
            let list = ComboBox::from_id_salt("ai").width(120.0).selected_text(crew);
            let ais = lobby.ais.iter().map(|ai| (ai, described(ai, ai_meaning(ai))));
            if let Some(ai) = drop_down(ui, list, &seat.ai, ais) {
                request = Some(Request::SetAi(team, ai.clone()));
            }
        });
    });
    request
}

fn alliance(ui: &mut Ui, lobby: &Lobby, chart: &Chart, team: TeamId) -> Option<AllianceId> {
    let (choices, current) =
        (alliance_choices(lobby, chart, team), lobby.seats[team.index()].alliance);
    let (_, text) = choices[1..].iter().find(|(it, _)| *it == current).unwrap_or(&choices[0]);
    let list = ComboBox::from_id_salt("alliance").width(120.0).selected_text(text);
    drop_down(ui, list, current, choices.into_iter())
}

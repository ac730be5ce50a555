//! The lobby.

use std::hash::{BuildHasher, RandomState};

use bevy::prelude::*;
use bevy_egui::egui::{Align2, ComboBox, Grid, Label, RichText, TextEdit, Ui, vec2};
use myriad_protocol::control::{Lobby, ModLabel, Phase, Request};
use myriad_view::notices::banners;
use myriad_view::seats::{preset_meaning, time_limit, time_limits};
use myriad_view::words::{Tone, described, title};

use super::{map_preview, seats};
use crate::link::{Link, SendRequest};
use crate::ui::kit::{
    Canvas, caption, corner, drop_down, from_the_right, heading, muted, primary, secondary, theme,
};
use crate::ui::open::Dialog;
use crate::ui::parts::chat::Chat;
use crate::ui::parts::consent::Cards;
use crate::ui::parts::{invite, people};

pub(super) fn show(
    canvas: Res<Canvas>,
    link: Res<Link>,
    mut chat: Chat,
    mut cards: Cards,
    mut dialog: ResMut<Dialog>,
    mut seed: Local<String>,
) {
    let Some(lobby) = link.lobby() else { return };
    let size = (canvas.content_rect().size() - vec2(70.0, 70.0)).min(vec2(940.0, 600.0));
    let body = size.y - 110.0;
    corner("lobby", Align2::CENTER_CENTER, vec2(0.0, 0.0)).show(&canvas, |ui| {
        theme::solid(20).show(ui, |ui| {
            ui.set_width(size.x);
            ui.horizontal(|ui| {
                ui.vertical(|ui| heading(ui, "Lobby", theme::TEXT));
                from_the_right(ui, |ui| invitation(ui, &link, &mut dialog));
            });
            ui.horizontal_top(|ui| {
                let side = (body - 152.0).min(size.x * 0.4).max(120.0);
                ui.vertical(|ui| {
                    ui.set_width(side);
                    // Over the map, which takes no clicks.
                    let top = ui.cursor().left_top() + vec2(side / 2.0, 0.0);
                    cards.show(&canvas, &link, (top, side), &mut chat.requests);
                    map_preview::show(ui, link.chart().map(|chart| &**chart), link.team(), side);
                    let request = ui.add_enabled_ui(link.is_leader(), |ui| {
                        match_settings(ui, &link, lobby, &mut seed)
                    });
                    chat.requests.write_batch(request.inner.map(SendRequest));
                });
                ui.add_space(14.0);
                ui.vertical(|ui| company(ui, &link, lobby, body, &mut chat));
            });
            ui.separator();
            ui.horizontal(|ui| {
                if ui.add(secondary("Leave")).clicked() {
                    *dialog = Dialog::Leave;
                }
                if ui.add(secondary("Settings")).clicked() {
                    *dialog = Dialog::Settings;
                }
                from_the_right(ui, |ui| readiness(ui, &link, lobby, &mut chat.requests));
            });
        });
    });
}

fn invitation(ui: &mut Ui, link: &Link, dialog: &mut Dialog) {
    let Some(way_in) = link.invite() else { return };
    invite::buttons(ui, link, &way_in, dialog);
    let words = match &link.access {
        Some(access) => invite::sentence(&access.reach()).size(13.0),
        None => muted("Friends join as you did"),
    };
    ui.add(Label::new(words).truncate());
}

fn company(ui: &mut Ui, link: &Link, lobby: &Lobby, height: f32, chat: &mut Chat) {
    let bottom = ui.cursor().top() + height;
    if let Some(meaning) = preset_meaning(&lobby.preset) {
        ui.add(Label::new(muted(format!("{}: {meaning}", title(&lobby.preset)))).truncate());
    }
    for ModLabel { title, description } in link.mods() {
        let words = format!("Mod: {title}. {description}");
        ui.add(Label::new(muted(words)).truncate());
    }
    ui.label(caption("Teams"));
    if let Some(chart) = link.chart() {
        let rows = (lobby.seats.len() as f32 * 32.0).min(height * 0.4);
        seats::show(ui, link, lobby, chart, rows, &mut chat.requests);
    }
    ui.label(caption("People"));
    people::list(ui, link, height * 0.22, &mut chat.requests);
    ui.label(caption("Chat"));
    chat.history(ui, (bottom - ui.cursor().top() - 34.0).max(20.0));
    chat.field(ui);
}

fn match_settings(ui: &mut Ui, link: &Link, lobby: &Lobby, seed: &mut String) -> Option<Request> {
    let mut request = None;
    ui.add_space(4.0);
    Grid::new("match").spacing(vec2(16.0, 6.0)).show(ui, |ui| {
        ui.label("Preset");
        let list =
            ComboBox::from_id_salt("preset").width(130.0).selected_text(title(&lobby.preset));
        let presets =
            lobby.presets.iter().map(|preset| (preset, described(preset, preset_meaning(preset))));
        request = drop_down(ui, list, &lobby.preset, presets).cloned().map(Request::SetPreset);
        ui.end_row();

        ui.label("Teams");
        ui.horizontal(|ui| {
            let teams = lobby.seats.len() as u8;
            if ui.button("-").clicked() {
                request = Some(Request::SetTeams(teams.saturating_sub(1)));
            }
            ui.label(teams.to_string());
            if ui.button("+").clicked() {
                request = Some(Request::SetTeams(teams.saturating_add(1)));
            }
        });
        ui.end_row();

        if link.chart().is_some_and(|chart| chart.outsider().is_none()) {
            ui.label("Time limit");
            let list = ComboBox::from_id_salt("limit")
                .width(130.0)
                .selected_text(time_limit(link.terms()));
            if let Some(minutes) = drop_down(ui, list, Some(0), time_limits()) {
                request = Some(Request::SetTimeLimit(minutes));
            }
            ui.end_row();
        }

        ui.label("Seed");
        ui.horizontal(|ui| {
            let field =
                ui.add(TextEdit::singleline(seed).desired_width(118.0).margin(vec2(6.0, 4.0)));
            seed.retain(|digit| digit.is_ascii_digit());
            if field.lost_focus() {
                request =
                    seed.parse().ok().filter(|&typed| typed != lobby.seed).map(Request::SetSeed);
            } else if !field.has_focus() {
                *seed = lobby.seed.to_string();
            }
            if ui.button("New map").clicked() {
                // Short enough to read out to a friend.
                request =
                    Some(Request::SetSeed(RandomState::new().hash_one(lobby.seed) % 1_000_000));
            }
        });
        ui.end_row();
    });
    request
}

fn readiness(ui: &mut Ui, link: &Link, lobby: &Lobby, requests: &mut MessageWriter<SendRequest>) {
    let ready = link.me().is_some_and(|me| me.ready);
    let button = if ready { secondary("Not ready") } else { primary("Ready") };
    let is_up = link.outage.is_none();
    if is_up && link.team().is_some() && ui.add(button).clicked() {
        requests.write(SendRequest(Request::Ready(!ready)));
    }
    if is_up
        && link.is_leader()
        && lobby.phase == Phase::Lobby
        && ui.add(secondary("Start now")).on_hover_text("Do not wait for the others").clicked()
    {
        requests.write(SendRequest(Request::Start));
    }
    let status = match (link.outage, link.next_start()) {
        (Some(outage), _) => RichText::new(banners::outage(outage.seconds_left(), false).0)
            .color(if outage.is_stop { theme::ACCENT } else { theme::BAD }),
        (_, Some((countdown, Tone::Warning))) => {
            RichText::new(countdown).size(22.0).color(theme::ACCENT)
        }
        (_, next) => muted(next.map(|(text, _)| text).unwrap_or_default()),
    };
    ui.add(Label::new(status).truncate());
}

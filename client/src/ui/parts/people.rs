//! Who is here.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{TextEdit, Ui, vec2};
use myriad_protocol::control::{Member, Name, Request};
use myriad_view::seats::presence;
use myriad_view::words::Tone;

use crate::link::{Link, SendRequest};
use crate::settings::Settings;
use crate::ui::kit::{
    caption, emblem, for_display, from_the_left, from_the_right, muted, scrolling, theme, truncated,
};

const ROW_HEIGHT: f32 = 24.0;

/// Players, then spectators, with their pings. A host or a moderator can kick and ban from here.
pub(crate) fn list(
    ui: &mut Ui,
    link: &Link,
    height: f32,
    requests: &mut MessageWriter<SendRequest>,
) {
    let mut members: Vec<&Member> = link.members().collect();
    members.sort_by_key(|member| (member.team.is_none(), member.team));
    scrolling(height).id_salt("people").show_rows(ui, ROW_HEIGHT, members.len(), |ui, rows| {
        for member in &members[rows] {
            ui.horizontal(|ui| row(ui, link, member, requests));
        }
    });
}

fn row(ui: &mut Ui, link: &Link, member: &Member, requests: &mut MessageWriter<SendRequest>) {
    match link.chart().zip(member.team) {
        Some((chart, team)) if team.index() < chart.teams.len() => emblem(ui, chart, team),
        _ => ui.add_space(20.0),
    }
    let is_me = link.me().is_some_and(|me| me.id == member.id);
    from_the_right(ui, |ui| {
        let is_host = link.lobby().is_some_and(|lobby| lobby.host == Some(member.id));
        if link.rights().moderates && !is_me && !is_host {
            let kick = "Remove them; they can come back to watch this match, but not to play it";
            for (name, meaning, request) in [
                ("Ban", "Remove them, and refuse their key from now on", Request::Ban(member.id)),
                ("Kick", kick, Request::Kick(member.id)),
            ] {
                if ui.small_button(name).on_hover_text(meaning).clicked() {
                    requests.write(SendRequest(request));
                }
            }
        }
        let trips = link.status().map_or(&[][..], |status| &status.round_trips);
        if let Some((_, trip)) = trips.iter().find(|(id, _)| *id == member.id) {
            ui.label(muted(format!("{:.0} ms", trip.millis())).small());
        }
        if let Some((word, tone)) = presence(member) {
            ui.label(match tone {
                Tone::Bad => caption(&word).color(theme::BAD),
                Tone::Good => caption(&word).color(theme::GOOD),
                _ => caption(&word),
            });
        }
        let lobby = link.lobby().filter(|lobby| !lobby.phase.has_war());
        if lobby.is_some_and(|lobby| lobby.leader == Some(member.id)) {
            ui.label(caption("leader").color(theme::ACCENT));
        }
        let colour = if is_me { theme::ACCENT } else { theme::TEXT };
        from_the_left(ui, |ui| _ = truncated(ui, for_display(&member.name), colour));
    });
}

pub(crate) fn name_field(ui: &mut Ui, settings: &mut Settings) {
    let fallback = settings.player_name().to_string();
    let edit =
        TextEdit::singleline(&mut settings.name).char_limit(Name::MAX_CHARS).hint_text(fallback);
    ui.add(edit.desired_width(240.0).margin(vec2(6.0, 4.0)));
}

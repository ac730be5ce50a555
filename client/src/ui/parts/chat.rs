//! Chat, and the server's notices, in the lobby and in a match.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align2, Color32, Key, TextEdit, Ui};
use myriad_protocol::control::{Channel, Request, Text};

use crate::link::{Announcement, Link, SendRequest};
use crate::settings::Action;
use crate::state::reset;
use crate::ui::kit::{
    COLUMN, Canvas, Fonts, UiLayer, append, beside_command_bar, centred, for_display, panel,
    scrolling, theme,
};

const LINES_KEPT: usize = 200;
/// In a match, with the chat closed, this many lines show for this long.
const RECENT_LINES: usize = 5;
const RECENT_SECONDS: f64 = 12.0;

#[derive(Resource, Default)]
pub(crate) struct Transcript {
    lines: VecDeque<(f64, LayoutJob)>,
    draft: String,
    allies_only: bool,
    /// In a match, the field is shown only while it is being typed in.
    open: bool,
    wants_focus: bool,
}

#[derive(SystemParam)]
pub(crate) struct Chat<'w> {
    transcript: ResMut<'w, Transcript>,
    fonts: ResMut<'w, Fonts>,
    pub(crate) requests: MessageWriter<'w, SendRequest>,
}

pub(crate) fn plugin(app: &mut App) {
    let linked = resource_exists::<Link>;
    app.init_resource::<Transcript>()
        .add_systems(Update, reset::<Transcript>.run_if(resource_removed::<Link>))
        .add_systems(Update, record.run_if(linked))
        .add_systems(EguiPrimaryContextPass, show_in_match.run_if(linked).in_set(UiLayer::Hud));
}

fn record(
    mut news: MessageReader<Announcement>,
    link: Res<Link>,
    time: Res<Time<Real>>,
    mut chat: Chat,
) {
    for item in news.read() {
        let mut line = LayoutJob::default();
        let mut add = |text: &str, colour| append(&mut line, &for_display(text), 13.5, colour);
        match item {
            Announcement::Chat(said) => {
                let team = link.member(said.from).and_then(|member| member.team);
                let seat =
                    link.chart().zip(team).filter(|(chart, team)| team.index() < chart.teams.len());
                let colour = seat.map_or(theme::MUTED, |(chart, it)| theme::team_text(chart, it));
                add(&said.name, colour);
                let gap = if said.channel == Channel::Allies { " (allies)  " } else { "  " };
                add(gap, theme::MUTED);
                add(said.text.as_str(), Color32::WHITE);
            }
            Announcement::Notice(text) => add(text, theme::MUTED),
            Announcement::Ping(_) => continue,
        }
        chat.fonts.need(&line.text);
        if chat.transcript.lines.len() == LINES_KEPT {
            chat.transcript.lines.pop_front();
        }
        chat.transcript.lines.push_back((time.elapsed_secs_f64(), line));
    }
}

impl Chat<'_> {
    pub(crate) fn history(&self, ui: &mut Ui, height: f32) {
        scrolling(height).auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (_, line) in &self.transcript.lines {
                ui.label(line.clone());
            }
        });
    }

    /// The field to type in. True when the player has finished with it, by Enter or by Esc.
    pub(crate) fn field(&mut self, ui: &mut Ui) -> bool {
        let transcript = &mut *self.transcript;
        let row = ui.horizontal(|ui| {
            let audience = centred(if transcript.allies_only { "Allies" } else { "All" }.into())
                .min_size(egui::vec2(54.0, 0.0));
            if ui.add(audience).on_hover_text("Who hears it").clicked() {
                (transcript.allies_only, transcript.wants_focus) = (!transcript.allies_only, true);
            }
            let edit = TextEdit::singleline(&mut transcript.draft)
                .char_limit(Text::MAX_CHARS)
                .hint_text("Say something");
            ui.add(edit.desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0)))
        });
        self.fonts.need(&transcript.draft);
        let pressed = |key| row.inner.lost_focus() && ui.input(|input| input.key_pressed(key));
        let (sent, dropped) = (pressed(Key::Enter), pressed(Key::Escape));
        if sent && !transcript.draft.trim().is_empty() {
            let channel = if transcript.allies_only { Channel::Allies } else { Channel::All };
            let text = Text::lossy(&std::mem::take(&mut transcript.draft));
            self.requests.write(SendRequest(Request::Say(channel, text)));
        }
        // A new panel spends its first frame unseen, measuring itself, and cannot hold the focus yet.
        if sent || (!ui.is_sizing_pass() && std::mem::take(&mut transcript.wants_focus)) {
            row.inner.request_focus();
        }
        sent || dropped
    }
}

fn show_in_match(
    canvas: Res<Canvas>,
    time: Res<Time<Real>>,
    mut actions: MessageReader<Action>,
    mut chat: Chat,
) {
    if actions.read().filter(|&&action| action == Action::Chat).count() > 0 {
        chat.transcript.open ^= true;
        chat.transcript.wants_focus = chat.transcript.open;
    }
    let place = |name| beside_command_bar(&canvas, name, Align2::LEFT_BOTTOM, 0.0);
    if chat.transcript.open {
        panel(&canvas, place("chat"), |ui| {
            ui.set_width(COLUMN);
            chat.history(ui, 170.0);
            chat.transcript.open = !chat.field(ui);
        });
        return;
    }
    let lines = &chat.transcript.lines;
    let is_recent = |at: f64| time.elapsed_secs_f64() - at < RECENT_SECONDS;
    let recent = lines.iter().rev().take(RECENT_LINES).take_while(|line| is_recent(line.0)).count();
    if recent > 0 {
        panel(&canvas, place("recent chat").interactable(false), |ui| {
            ui.set_max_width(COLUMN);
            ui.spacing_mut().item_spacing.y = 2.0;
            for (_, line) in lines.range(lines.len() - recent..) {
                ui.add(egui::Label::new(line.clone()).wrap());
            }
        });
    }
}

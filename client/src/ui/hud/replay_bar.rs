//! The bar along the bottom of a replay: its timeline, and the buttons that move through it.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, RichText, ScrollArea, Ui, vec2};
use myriad_local::PlayOn;
use myriad_view::words::title;

use super::timeline::{Track, WIDTH, speeds, transport_button};
use crate::link::{Disconnect, LaunchPlan, Playback, Seek};
use crate::settings::Action;
use crate::state::ShownWar;
use crate::ui::kit::{Buttons, Canvas, EDGE, corner, from_the_right, label, panel, theme};

pub(super) fn show(
    (canvas, war): (Res<Canvas>, Res<ShownWar>),
    mut playback: ResMut<Playback>,
    mut buttons: Buttons,
    mut seeks: MessageWriter<Seek>,
    (mut disconnects, mut plans): (MessageWriter<Disconnect>, MessageWriter<LaunchPlan>),
) {
    panel(&canvas, corner("replay bar", Align2::CENTER_BOTTOM, vec2(0.0, EDGE)), |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
        let summary = playback.summary();
        let track = Track {
            chart: &summary.chart,
            story: &playback.story,
            battles: &playback.battles,
            gaps: &summary.gaps,
            end: summary.end,
            playhead: playback.playhead(),
        };
        let (seek, is_held) = track.show(ui);
        playback.held = is_held;
        seeks.write_batch(seek);
        ui.horizontal(|ui| {
            transport(ui, &playback, &mut buttons);
            ui.add_space(8.0);
            label(ui, playback.tick().clock(), 15.0, Color32::WHITE);
            ui.label(RichText::new(format!("/ {}", playback.summary().end.clock())).weak());
            ui.add_space(8.0);
            if let Some(moment) = play_on(ui, &mut playback, &war) {
                disconnects.write(Disconnect::Left);
                plans.write(LaunchPlan::PlayOn(moment));
            }
            flaws(ui, &playback);
            from_the_right(ui, |ui| {
                playback.speed = speeds(ui, playback.speed, &buttons).unwrap_or(playback.speed)
            });
        });
    });
}

fn transport(ui: &mut Ui, playback: &Playback, buttons: &mut Buttons) {
    let play = match (playback.is_over(), playback.paused) {
        (true, _) => ("⟲", "Play again"),
        (_, true) => ("⏵", "Play"),
        (_, false) => ("⏸", "Pause"),
    };
    for (face, action) in [
        (("⏮", "The battle before"), Action::PreviousBattle),
        (("⏪", "Back 10 s"), Action::SkipBack),
        (play, Action::Pause),
        (("⏩", "Ahead 10 s"), Action::SkipAhead),
        (("⏭", "The next battle"), Action::NextBattle),
    ] {
        transport_button(ui, buttons, face, action);
    }
}

/// The replay stands still while a team is picked.
fn play_on(ui: &mut Ui, playback: &mut Playback, war: &ShownWar) -> Option<PlayOn> {
    if war.is_over() {
        return None;
    }
    let menu = ui.menu_button("Play on", |ui| {
        playback.paused = true;
        let mut picked = ui.button("With friends…").clicked().then_some(None);
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for team in war.chart.seat_ids().filter(|&team| !war.is_defeated(team)) {
                let text = RichText::new(format!("As {}", war.team_title(team)));
                if ui.button(text.color(theme::team_text(&war.chart, team))).clicked() {
                    picked = Some(Some(team));
                }
            }
        });
        picked
    });
    menu.response.on_hover_text("Take a team from here, as a new match");
    Some(PlayOn { team: menu.inner??, replay: playback.path().into(), at: playback.tick() })
}

fn flaws(ui: &mut Ui, playback: &Playback) {
    let flaws = playback.summary().flaws();
    let Some(first) = flaws.first() else { return };
    let note = label(ui, title(first.heading()), 12.0, theme::ACCENT);
    note.on_hover_ui(|ui| flaws.iter().for_each(|flaw| _ = ui.label(title(&flaw.to_string()))));
}

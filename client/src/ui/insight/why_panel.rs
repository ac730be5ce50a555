//! Hold Y, in words: where a team's free ships are going and why, and its commander's orders.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align2, Color32, ScrollArea, Ui, vec2};
use myriad_protocol::ShipRole;
use myriad_protocol::insight::{Allotment, Choice, Commander, Decision, Reasoning};
use myriad_view::WarView;
use myriad_view::words::{grouped, title};

use super::subscriptions::reasoning;
use super::team_picker;
use crate::link::MatchSource;
use crate::settings::Settings;
use crate::state::ShownWar;
use crate::ui::kit::{
    Canvas, EDGE, TOP, WHY_WIDTH, append, caption, corner, emblem, label, note, panel, reserve,
    side_floor, theme,
};
use crate::ui::open::Overlays;

/// Older reasoning says when it is from. Only a replay of very many teams, or a stall, has such.
const FRESH_SECONDS: f32 = 6.0;

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    source: MatchSource,
    settings: Res<Settings>,
    mut overlays: ResMut<Overlays>,
) {
    let (team, reasoning) = (overlays.subject(&war), reasoning(&source, &war, &overlays));
    let height = canvas.content_rect().height() - TOP - side_floor(&canvas) - 18.0;
    panel(&canvas, corner("why", Align2::LEFT_TOP, vec2(EDGE, TOP)), |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        ui.set_width(WHY_WIDTH);
        ui.set_height(height);
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            emblem(ui, &war.chart, team);
            let heading = format!("What {} is thinking", war.team_title(team));
            label(ui, heading, 16.0, Color32::WHITE);
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            team_picker::choose(ui, &war, &mut overlays.team, false, &settings);
            match reasoning {
                Some(reasoning) => explain(ui, &war, reasoning, height),
                None if source.link.is_some() => note(ui, "Asking the server…"),
                None => note(ui, "The replay has no reasons for this moment."),
            }
        });
    });
}

fn explain(ui: &mut Ui, war: &WarView, reasoning: &Reasoning, height: f32) {
    if war.tick.since(reasoning.at).seconds() > FRESH_SECONDS {
        note(ui, &format!("As of {}.", reasoning.at.clock()));
    }
    let lines =
        ((height - if reasoning.commander.is_some() { 290.0 } else { 130.0 }) / 50.0).max(3.0);
    for all in &reasoning.allotments {
        ui.add_space(4.0);
        ui.label(caption(&format!("{} {}", grouped(all.ships), all.who())));
        let share = if all.role == ShipRole::Fighter { 0.65 } else { 0.35 };
        let choices = all.choices.iter().filter(|_| all.ships > 0);
        choices.take((lines * share).round() as usize).for_each(|it| option(ui, war, all, it));
    }
    note(ui, "Bars and discs are shares of ships; ticks and dots, the AI's weights.");
    if let Some(commander) = &reasoning.commander {
        orders(ui, war, commander);
    }
}

fn option(ui: &mut Ui, war: &WarView, all: &Allotment, choice: &Choice) {
    let (sentence, tint) = (all.describe(choice, &war.chart), theme::aim(all.role, choice.aim));
    let (percent, rest) = sentence.split_at(sentence.find(' ').unwrap_or(0));
    two_tones(ui, (percent, tint), rest);
    let track = reserve(ui, vec2(WHY_WIDTH - 6.0, 3.0));
    let x = |percent: u8| track.left() + track.width() * f32::from(percent.min(100)) / 100.0;
    ui.painter().rect_filled(track, 1, theme::RAISED);
    ui.painter().rect_filled(track.with_max_x(x(all.percent(choice))), 1, tint);
    ui.painter().vline(x(choice.weight), track.y_range().expand(2.0), (1.5, Color32::WHITE));
}

fn orders(ui: &mut Ui, war: &WarView, commander: &Commander) {
    ui.add_space(4.0);
    ui.label(caption(&format!("{} commander", commander.personality)));
    let sentence = |decision: &Decision| format!("  {}", title(&decision.describe(&war.chart)));
    match &commander.next {
        Some(next) => {
            let when = format!("In {} s", war.seconds_until(next.at).max(1));
            two_tones(ui, (&when, theme::ACCENT), &sentence(next));
        }
        None => note(ui, "Sees no order worth giving now."),
    }
    for decision in &commander.given {
        two_tones(ui, (&decision.at.clock(), theme::MUTED), &sentence(decision));
    }
    if let Some(until) = commander.peace_until {
        note(ui, &format!("Keeps the peace until {}.", until.clock()));
    }
}

/// A lead in a colour of its own, then a statement whose reasons, after the colon, are quieter.
fn two_tones(ui: &mut Ui, (lead, tint): (&str, Color32), rest: &str) {
    let (what, why) = rest.split_at(rest.find(':').map_or(rest.len(), |colon| colon + 1));
    let mut job = LayoutJob::default();
    let quiet = theme::TEXT.lerp_to_gamma(theme::MUTED, 0.6);
    for (text, colour) in [(lead, tint), (what, Color32::WHITE), (why, quiet)] {
        append(&mut job, text, 12.5, colour);
    }
    ui.label(job);
}

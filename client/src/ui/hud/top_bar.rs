//! The bar along the top: the clock, the race for planets, and the buttons for talking and menus.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Margin, RichText, Stroke, Ui, vec2};
use myriad_protocol::control::Phase;
use myriad_view::WarView;
use myriad_view::standings::{Race, Tally};
use myriad_view::words::counted;

use crate::link::Link;
use crate::orders::Tool;
use crate::settings::Action;
use crate::state::ShownWar;
use crate::ui::kit::{Buttons, Canvas, corner, from_the_right, label, muted, reserve, theme};
use crate::ui::open::{Overlays, Panels};

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    link: Option<Res<Link>>,
    tool: Res<Tool>,
    (mut overlays, mut panels): (ResMut<Overlays>, ResMut<Panels>),
    mut buttons: Buttons,
) {
    let width = canvas.content_rect().width();
    corner("top bar", Align2::LEFT_TOP, egui::Vec2::ZERO).show(&canvas, |ui| {
        let frame = egui::Frame::new().fill(theme::GLASS).inner_margin(Margin::symmetric(10, 7));
        frame.show(ui, |ui| {
            ui.set_width(width - 20.0);
            ui.horizontal(|ui| {
                let time = RichText::new(war.time().clock()).size(18.0).color(Color32::WHITE);
                ui.add_sized(vec2(54.0, 24.0), egui::Label::new(time));
                let shows_all = panels.shows_all || war.command().is_none();
                race(ui, &war, (width - 1000.0).clamp(90.0, 380.0), !shows_all || width > 1600.0);
                from_the_right(ui, |ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    buttons.show(ui, "Menu", Action::Menu, false);
                    if war.command().is_some() {
                        let more = ui.add(egui::Button::new("More").selected(shows_all));
                        panels.shows_all ^=
                            more.on_hover_text("Every button, and every planet").clicked();
                    }
                    if shows_all {
                        buttons.show(ui, "Help", Action::Help, false);
                        buttons.show(ui, "Stats", Action::Stats, overlays.stats);
                        insight_buttons(ui, &mut overlays, link.as_deref(), &mut buttons);
                    }
                    let Some(link) = link else { return };
                    pause_button(ui, &war, &link, &mut buttons);
                    if shows_all || link.members().count() > 1 {
                        buttons.show(ui, "Chat", Action::Chat, false);
                        buttons.show(ui, "Ping", Action::Ping, *tool == Tool::Ping);
                    }
                });
            });
        });
    });
}

fn pause_button(ui: &mut Ui, war: &WarView, link: &Link, buttons: &mut Buttons) {
    let Some(me) = link.me().filter(|_| war.command().is_some()) else { return };
    let paused = matches!(link.phase(), Some(Phase::Paused { .. }));
    let pause = buttons.show(ui, if paused { "Resume" } else { "Pause" }, Action::Pause, paused);
    if !link.rights().pauses_freely {
        let left = counted(me.pauses_left.into(), "pause");
        pause.on_hover_text(format!("Your team has {left} left"));
    }
}

/// Every planet as a share of one bar, with the player's side first and a mark at the winning line.
fn race(ui: &mut Ui, war: &WarView, width: f32, has_room: bool) {
    let rect = reserve(ui, vec2(width, 8.0));
    let step = width / war.chart.planets.len() as f32;
    let Race { held, progress, rule } = Race::of(war);

    ui.painter().rect_filled(rect, 0, theme::RAISED);
    let mut left = rect.left();
    for (team, planets) in held {
        let right = left + planets as f32 * step;
        let share = rect.with_min_x(left).with_max_x(right - ((right - left) * 0.1).min(1.0));
        ui.painter().rect_filled(share, 0, theme::team(&war.chart, team));
        left = right;
    }
    if let Some(tally) = Tally::of(war) {
        let (homes, tone) = tally.homes(war);
        label(ui, tally.heading(), 13.0, theme::TEXT);
        label(ui, homes, 13.0, theme::tone(&war.chart, tone))
            .on_hover_text("The waves make for the homes. The match ends when the last one falls.");
        Tally::goal(war).filter(|_| has_room).map(|goal| label(ui, goal, 13.0, theme::MUTED));
        return;
    }
    if let Some(needed) = war.state.standing.planets_to_win {
        let line = rect.left() + needed as f32 * step;
        ui.painter().vline(line, rect.y_range().expand(4.0), Stroke::new(2.0, Color32::WHITE));
    }

    let shown = progress.map(|progress| label(ui, progress, 13.0, theme::TEXT));
    match (rule, shown) {
        (Some(rule), Some(shown)) if !has_room => _ = shown.on_hover_text(rule),
        (Some(rule), _) => _ = label(ui, rule, 13.0, theme::MUTED),
        (None, _) => {}
    }
}

/// A key opens the reasons while it is down, and the button until the next click.
fn insight_buttons(
    ui: &mut Ui,
    overlays: &mut Overlays,
    link: Option<&Link>,
    buttons: &mut Buttons,
) {
    let key = buttons.settings.keys.label(Action::Why);
    let label = ("Why", muted(&key).size(10.0));
    let why = ui.add(egui::Button::new(label).selected(overlays.shows_why()));
    overlays.why_pinned ^= why.on_hover_text(format!("The AI's reasons. Or hold {key}")).clicked();
    if let Some(controls) = link.and_then(|link| link.controls()) {
        let speed = format!("{}×", controls.speed);
        buttons.show(ui, &speed, Action::Tuning, overlays.tuning).on_hover_text("Speed and tuning");
    }
}

//! The bar along the bottom: what is selected, and a button for every order.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, vec2};
use myriad_protocol::Share;
use myriad_view::orders::choices::{RESOURCE_USES, TIMINGS};
use myriad_view::orders::{Shop, affordable, is_asked, summary};

use crate::orders::Tool;
use crate::settings::Action;
use crate::state::{Selection, ShownWar};
use crate::ui::kit::{
    Buttons, Canvas, EDGE, choose, corner, from_the_left, from_the_right, label, muted, panel,
    theme, truncated,
};

const WIDTH: f32 = 720.0;

const SHARES: [(Share, &str, Action); 4] = [
    (Share::Quarter, "25%", Action::ShareQuarter),
    (Share::Half, "50%", Action::ShareHalf),
    (Share::ThreeQuarters, "75%", Action::ShareThreeQuarters),
    (Share::All, "100%", Action::ShareAll),
];

/// From the right, each with the tool that it opens.
const ORDERS: [(&str, Action, Option<Tool>, &str); 6] = [
    (
        "Autopilot",
        Action::Autopilot,
        Some(Tool::Autopilot),
        "What the AI does for you, and what you build",
    ),
    ("Role", Action::Role, Some(Tool::Role), "What these planets build on their moons"),
    ("Rally", Action::Rally, Some(Tool::Rally), "Have new fighters fly to another planet"),
    ("Release", Action::Release, None, "Hand fleets back to the autopilot"),
    ("Recall", Action::Recall, None, "Break off and run for the nearest friendly planet"),
    ("Send", Action::Send, Some(Tool::Send), "Choose a target from a list"),
];

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    tool: Res<Tool>,
    mut selection: ResMut<Selection>,
    mut buttons: Buttons,
) {
    let sources = selection.sources(&war);
    let planets = !selection.own_planets(&war).is_empty();
    panel(&canvas, corner("command bar", Align2::CENTER_BOTTOM, vec2(0.0, EDGE)), |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.x = 3.0;
        let (shop, has_truces) = (Shop::of(&war), war.state.diplomacy.is_some());
        if shop.is_some() || has_truces {
            ui.horizontal(|ui| {
                for ((text, tone), uses) in shop.iter().flat_map(Shop::balance).zip(RESOURCE_USES) {
                    label(ui, text, 14.0, theme::tone(&war.chart, tone)).on_hover_text(uses);
                    ui.add_space(10.0);
                }
                from_the_right(ui, |ui| {
                    if has_truces {
                        let text = if is_asked(&war) { "Answer" } else { "Truces" };
                        buttons.show(ui, text, Action::Truces, *tool == Tool::Truces);
                    }
                    if let Some(shop) = &shop {
                        let offers = shop.offers(&selection.own_planets(&war));
                        buttons.show(ui, "Buy", Action::Buy, *tool == Tool::Buy);
                        label(ui, affordable(&offers), 13.0, theme::ACCENT);
                    }
                });
            });
        }
        if let Some(summary) = summary(&war, &sources) {
            ui.horizontal(|ui| {
                from_the_right(ui, |ui| {
                    let mut options = TIMINGS;
                    options.reverse();
                    choose(ui, &mut selection.timing, &options);
                    from_the_left(ui, |ui| _ = truncated(ui, summary, Color32::WHITE));
                });
            });
        }
        ui.horizontal(|ui| {
            for (share, text, action) in SHARES {
                buttons
                    .show(ui, text, action, selection.share == share)
                    .on_hover_text("The share of a planet's fighters that a send takes");
            }
            from_the_right(ui, |ui| {
                for (label, action, opens, meaning) in ORDERS {
                    let enabled = match opens {
                        Some(Tool::Autopilot) => true,
                        Some(Tool::Role | Tool::Rally) => planets,
                        _ => !sources.is_empty(),
                    };
                    // With a selection, each button keeps its place whether it applies or not.
                    if enabled || planets || !sources.is_empty() {
                        ui.add_enabled_ui(enabled, |ui| {
                            buttons
                                .show(ui, label, action, opens == Some(*tool))
                                .on_hover_text(meaning)
                        });
                    }
                }
                if sources.is_empty() {
                    buttons.show(ui, "Select all", Action::SelectAll, false);
                    ui.label(muted("Drag from a planet of yours to send  "));
                }
            });
        });
    });
}

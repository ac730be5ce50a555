//! The bar along the bottom: what is selected, and a button for every order.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Label, RichText, vec2};
use myriad_protocol::{Share, Source, Timing};

use crate::command::Tool;
use crate::settings::Action;
use crate::state::{Selection, ShownWar};
use crate::ui::kit::{Buttons, Canvas, EDGE, choice, corner, from_the_right, panel, theme};
use crate::words::counted;

const WIDTH: f32 = 720.0;

const SHARES: [(Share, &str, Action); 4] = [
    (Share::Quarter, "25%", Action::ShareQuarter),
    (Share::Half, "50%", Action::ShareHalf),
    (Share::ThreeQuarters, "75%", Action::ShareThreeQuarters),
    (Share::All, "100%", Action::ShareAll),
];

const TIMINGS: [(Timing, &str, &str); 3] = [
    (Timing::Now, "Now", "Leave at once"),
    (Timing::Queued, "Queue", "Go there after the present targets (hold Shift)"),
    (Timing::Together, "Together", "Nearer sources wait, so that all arrive at once (hold Ctrl)"),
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
        ui.horizontal(|ui| {
            ui.add(Label::new(summary(&war, &sources)));
            from_the_right(ui, |ui| {
                let mut options = TIMINGS;
                options.reverse();
                selection.timing =
                    choice(ui, Some(selection.timing), &options).unwrap_or(selection.timing);
                ui.add_space(10.0);
                buttons.show(ui, "Select all", Action::SelectAll, false);
            });
        });
        ui.horizontal(|ui| {
            for (share, label, action) in SHARES {
                buttons
                    .show(ui, label, action, selection.share == share)
                    .on_hover_text("The share of a planet's fighters that a send takes");
            }
            from_the_right(ui, |ui| {
                let any = !sources.is_empty();
                for (label, action, enabled, opens, meaning) in [
                    (
                        "Autopilot",
                        Action::Autopilot,
                        true,
                        Some(Tool::Autopilot),
                        "What the AI does for you, and what you build",
                    ),
                    (
                        "Role",
                        Action::Role,
                        planets,
                        Some(Tool::Role),
                        "What these planets build on their moons",
                    ),
                    (
                        "Rally",
                        Action::Rally,
                        planets,
                        Some(Tool::Rally),
                        "Have new fighters fly to another planet",
                    ),
                    ("Release", Action::Release, any, None, "Hand fleets back to the autopilot"),
                    (
                        "Recall",
                        Action::Recall,
                        any,
                        None,
                        "Break off and run for the nearest friendly planet",
                    ),
                    ("Send", Action::Send, any, Some(Tool::Send), "Choose a target from a list"),
                ] {
                    ui.add_enabled_ui(enabled, |ui| {
                        buttons.show(ui, label, action, opens == Some(*tool)).on_hover_text(meaning)
                    });
                }
            });
        });
    });
}

fn summary(war: &ShownWar, sources: &[Source]) -> RichText {
    let Some(team) = war.team.filter(|_| !sources.is_empty()) else {
        return RichText::new("Drag from a planet of yours to send its fighters")
            .color(theme::MUTED);
    };
    let fleet = |id| war.state.fleets.get(&id);
    let fighters = sources.iter().map(|&source| match source {
        Source::Planet(planet) => war.state.garrison(planet, team).ships,
        // One at a selected planet is part of its garrison.
        Source::Fleet(id) => fleet(id)
            .filter(|fleet| {
                fleet.stopped_at().is_none_or(|stop| !sources.contains(&Source::Planet(stop)))
            })
            .map_or(0, |fleet| fleet.might.ships),
    });
    let planets =
        sources.iter().filter(|source| matches!(source, Source::Planet(_))).count() as u32;
    let what = match (sources, planets, sources.len() as u32 - planets) {
        ([Source::Planet(planet)], ..) => war.name(*planet).to_owned(),
        ([Source::Fleet(id)], ..) => {
            format!("Fleet {}", fleet(*id).map(|fleet| fleet.name()).unwrap_or_default())
        }
        (_, planets, 0) => counted(planets, "planet"),
        (_, 0, fleets) => counted(fleets, "fleet"),
        (_, planets, fleets) => {
            format!("{} and {}", counted(planets, "planet"), counted(fleets, "fleet"))
        }
    };
    let fighters = fighters.fold(0, u32::saturating_add);
    RichText::new(format!("{what}  ·  {}", counted(fighters, "fighter")))
        .size(15.0)
        .color(bevy_egui::egui::Color32::WHITE)
}

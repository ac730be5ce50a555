//! The row of emblems with which a spectator chooses whose mind to read.

use bevy_egui::egui::{Button, Sense, Stroke, StrokeKind, Ui, Vec2};
use myriad_protocol::TeamId;
use myriad_view::WarView;

use crate::settings::{Action, Settings};
use crate::ui::kit::{label, paint_emblem, theme};

/// `None` is all of them, where that is `offered`. A player has no choice, and is shown none.
pub(super) fn choose(
    ui: &mut Ui,
    war: &WarView,
    chosen: &mut Option<TeamId>,
    all: bool,
    settings: &Settings,
) {
    if war.team.is_some() {
        return;
    }
    let key = settings.keys.label(Action::NextTeam);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        if all && ui.add(Button::new("All").selected(chosen.is_none())).clicked() {
            *chosen = None;
        }
        for team in war.teams_in_play() {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::click());
            let is_lit = *chosen == Some(team) || response.hovered();
            let edge = Stroke::new(1.0, if is_lit { theme::ACCENT } else { theme::LINE });
            ui.painter().rect(rect, 2, theme::RAISED, edge, StrokeKind::Inside);
            paint_emblem(ui.painter(), rect.center(), 6.0, &war.chart, team);
            if response.on_hover_text(war.team_title(team)).clicked() {
                *chosen = Some(team);
            }
        }
        label(ui, format!("  {key} for the next"), 10.0, theme::MUTED);
    });
}

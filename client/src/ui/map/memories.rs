//! What a plate says of a planet that is out of sight.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{FontId, TextFormat};
use myriad_protocol::{PlanetId, Seen};

use crate::state::ShownWar;
use crate::ui::kit::theme;
use crate::words::{brief, minutes};

/// Whether a planet is remembered as anything but empty and unclaimed.
pub(super) fn are_worth_telling(war: &ShownWar, planet: PlanetId) -> bool {
    match war.state.seen(planet) {
        Seen::Last { enemies, .. } => enemies.ships > 0 || war.state.owner(planet).is_some(),
        Seen::Now | Seen::Never => false,
    }
}

/// Adds "840? 1:20 ago" to a plate's figures. Only a `full` plate says that nothing is known.
pub(super) fn add(job: &mut LayoutJob, war: &ShownWar, planet: PlanetId, full: bool) {
    // Ships in the light may come first, and two numbers side by side would read as one.
    let joint = if job.is_empty() { "" } else { "· " };
    let mut write = |text: &str, size, color| {
        let gap = if job.is_empty() { 0.0 } else { 4.0 };
        job.append(
            text,
            gap,
            TextFormat { font_id: FontId::proportional(size), color, ..default() },
        );
    };
    match war.state.seen(planet) {
        Seen::Never if full => write("never seen", 10.0, theme::MUTED),
        Seen::Last { at, enemies } if full || are_worth_telling(war, planet) => {
            if enemies.ships > 0 {
                let owner = war.state.owner(planet);
                let colour = owner.map_or(theme::TEXT, |team| theme::team_text(&war.chart, team));
                write(
                    &format!("{joint}{}?", brief(enemies.ships)),
                    11.5,
                    colour.gamma_multiply(0.8),
                );
            }
            let age = minutes(war.tick.since(at).seconds() as u32);
            write(&format!("{age} ago"), 10.0, theme::MUTED);
        }
        _ => {}
    }
}

//! What the panels say of an onslaught: the score, the next wave, and how it went.

use bevy_egui::egui::{Color32, RichText, Ui};
use myriad_protocol::Survival;

use crate::state::ShownWar;
use crate::ui::kit::theme;
use crate::words::{counted, grouped, minutes};

/// A wave is announced in its own colour from this many seconds before it comes.
const IMMINENT: u32 = 20;

/// For the top bar.
pub(super) fn standing(ui: &mut Ui, war: &ShownWar, survival: &Survival) {
    let (homes, all) = (survival.homes, war.chart.seat_ids().len() as u32);
    ui.label(
        RichText::new(format!("Score {}", grouped(survival.score()))).size(13.0).color(theme::TEXT),
    );
    let (text, colour) = match homes {
        _ if homes < all => (format!("{homes} of {} left", counted(all, "home")), theme::BAD),
        1 => ("Keep your home".into(), theme::MUTED),
        _ => (format!("{homes} homes stand"), theme::MUTED),
    };
    ui.label(RichText::new(text).size(13.0).color(colour))
        .on_hover_text("The waves make for the homes. The match ends when the last one falls.");
}

/// For a banner.
pub(super) fn announcement(war: &ShownWar) -> Option<(String, Color32)> {
    let (wave, team) = war.state.next_wave.as_ref().zip(war.chart.outsider())?;
    let left = war.seconds_until(wave.arrives);
    let colour = if left <= IMMINENT { theme::team_text(&war.chart, team) } else { theme::MUTED };
    Some((
        format!("Wave {} in {}: {}", wave.number, minutes(left), wave.describe(&war.chart)),
        colour,
    ))
}

/// The heading of the results.
pub(super) fn verdict(survival: &Survival) -> String {
    format!("Score {}", grouped(survival.score()))
}

/// What the score is made of.
pub(super) fn story(survival: &Survival) -> String {
    let [time, waves, kills] = survival.points.map(grouped);
    format!(
        "The last home fell at {} (+{time}), with {} outlasted (+{waves}) and {} destroyed (+{kills}).",
        minutes(survival.seconds),
        counted(survival.waves, "wave"),
        counted(survival.kills, "ship"),
    )
}

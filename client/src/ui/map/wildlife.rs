//! What wildlife does for a planet, beside it: the income from spores, and a warning of hunters.

use bevy_egui::egui::{Align2, Color32, vec2};
use myriad_protocol::Species;
use myriad_view::words::counted;

use super::context::MapContext;
use crate::ui::kit::{pos, tag};

/// From this remoteness in, every planet is labelled, and in words.
const NEAR: f32 = 0.92;
/// From afar a smaller percentage is not worth the room.
const WORTH_SAYING: u16 = 10;

pub(super) fn paint(MapContext { canvas, war, viewport, marks, mouse, .. }: MapContext) {
    let (painter, hovered) = (canvas.map_painter(), mouse.at.and_then(|at| marks.planet_at(at)));
    for mark in &marks.planets {
        let life = war.state.wildlife.zones[mark.id.index()];
        let in_words = viewport.remoteness < NEAR || hovered == Some(mark.id);
        let bloom = match life.bloom {
            percent @ 1.. if in_words => Some(format!("Spores +{percent}%")),
            percent @ WORTH_SAYING.. if war.command().is_some() => Some(format!("+{percent}%")),
            _ => None,
        };
        let hunters =
            (in_words && life.hunters > 0).then(|| counted(life.hunters.into(), "hunter"));
        // Up and to the left, which plates and waiting fleets leave free.
        let mut at = pos(mark.at) - vec2(1.0, 0.7) * (mark.radius * 0.85 + 3.0);
        for (text, species) in [(bloom, Species::Spore), (hunters, Species::Hunter)] {
            let (Some(text), [r, g, b]) = (text, species.colour()) else { continue };
            at.y -=
                tag(&painter, at, Align2::RIGHT_BOTTOM, text, Color32::from_rgb(r, g, b)).height();
        }
    }
}

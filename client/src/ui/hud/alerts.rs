//! The alerts, under the scoreboard. A click on one goes there.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Id, RichText, Stroke, vec2};

use crate::camera::Rig;
use crate::settings::{Action, Settings};
use crate::state::{Alerts, ShownWar};
use crate::ui::kit::{Canvas, EDGE, SCOREBOARD, corner, muted, theme};

const MOST_SHOWN: usize = 3;

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    alerts: Res<Alerts>,
    settings: Res<Settings>,
    mut rig: ResMut<Rig>,
) {
    let above = canvas.memory(|memory| memory.area_rect(Id::new(SCOREBOARD)));
    let Some(above) = above.filter(|_| !alerts.current.is_empty()) else { return };
    corner("alerts", Align2::LEFT_TOP, vec2(EDGE, above.bottom() + EDGE)).show(&canvas, |ui| {
        ui.set_width(above.width());
        for (index, alert) in alerts.current.iter().take(MOST_SHOWN).enumerate() {
            let colour = theme::tone(&war.chart, alert.concern.tone());
            let key =
                if index == 0 { settings.keys.label(Action::LatestAlert) } else { String::new() };
            let button = Button::new(RichText::new(&alert.text).size(13.5).color(colour))
                .right_text(muted(key).size(10.0))
                .fill(theme::DARK.lerp_to_gamma(colour, 0.14))
                .stroke(Stroke::new(1.0, colour))
                .min_size(vec2(above.width(), 30.0));
            if ui.add(button.wrap()).clicked() {
                rig.visit(war.place(alert.planet));
            }
        }
    });
}

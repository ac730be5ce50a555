//! The debug views: the simulation's lookups and its pilots' goals, drawn over the war.

mod census;
mod grids;
mod intentions;
mod network;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Ui, vec2};
use myriad_protocol::insight::ProbeKind;

use super::debug_draw::{DebugDraw, Legend};
use super::team_picker;
use crate::camera::Rig;
use crate::link::MatchSource;
use crate::settings::{Action, Settings};
use crate::state::{ShownWar, Viewport};
use crate::ui::kit::{
    COLUMN, Canvas, beside_command_bar, caption, from_the_right, label, note, panel, reserve, row,
    theme, write,
};
use crate::ui::open::{DEBUG_VIEWS, Overlay, Overlays};

pub(super) fn paint(
    canvas: Res<Canvas>,
    (war, viewport, rig): (Res<ShownWar>, Res<Viewport>, Res<Rig>),
    source: MatchSource,
    overlays: Res<Overlays>,
    mut legend: ResMut<Legend>,
) {
    let Some((view, _, probe)) = overlays.view else { return };
    let draw = DebugDraw::new(&canvas, &viewport, &war);
    let insight = source.replica_of(&war).and_then(|replica| replica.insight());
    let drawn = match view {
        Overlay::Network => Some(network::paint(&draw)),
        Overlay::Census => Some(census::paint(&draw, war.nearest_planet(rig.focus()))),
        Overlay::UnitGrid => {
            insight.and_then(|it| Some(grids::units(&draw, it.unit_grid.as_ref()?)))
        }
        Overlay::NearestGrid => {
            insight.and_then(|it| Some(grids::nearest(&draw, it.nearest_slice.as_ref()?)))
        }
        _ => (insight.and_then(|it| it.intentions.as_ref()))
            .filter(|sample| Some(sample.role) == probe.and_then(ProbeKind::role))
            .map(|sample| intentions::paint(&draw, sample)),
    };
    *legend = drawn.unwrap_or_else(|| {
        let caption = match source.link {
            Some(_) if war.rewound.is_some() => "Only the present can be looked into. Go live.",
            Some(_) if war.state.delay.is_some() => "It comes after the spectators' delay.",
            Some(_) => "Asking the server…",
            None => "A replay has no simulation to look into. The network and the census work.",
        };
        Legend { caption: caption.into(), keys: Vec::new() }
    });
}

pub(super) fn show(
    canvas: Res<Canvas>,
    war: Res<ShownWar>,
    (legend, settings): (Res<Legend>, Res<Settings>),
    mut overlays: ResMut<Overlays>,
) {
    let Some((shown, name, probe)) = overlays.view else { return };
    panel(&canvas, beside_command_bar(&canvas, "debug views", Align2::LEFT_BOTTOM, 0.0), |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        ui.set_width(COLUMN);
        ui.spacing_mut().item_spacing.y = 3.0;
        // The panel grows upwards, so the list comes last and stays under the pointer.
        label(ui, name, 16.0, Color32::WHITE);
        note(ui, &legend.caption);
        legend.keys.iter().for_each(|(colour, meaning)| key(ui, *colour, meaning));
        if probe.and_then(ProbeKind::role).is_some() {
            team_picker::choose(ui, &war, &mut overlays.team, true, &settings);
        }
        ui.separator();
        ui.horizontal(|ui| {
            ui.label(caption(&format!("Debug views · {}", settings.keys.label(Action::DebugView))));
            from_the_right(ui, |ui| {
                overlays.view = overlays.view.filter(|_| !ui.button("Close").clicked())
            });
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        for view @ (overlay, name, _) in DEBUG_VIEWS {
            let (rect, response) = row(ui, 19.0, overlay == shown);
            write(ui.painter(), rect.left_center(), Align2::LEFT_CENTER, name, 12.5, theme::TEXT);
            if response.clicked() {
                overlays.view = Some(view);
            }
        }
    });
}

fn key(ui: &mut Ui, colour: Color32, meaning: &str) {
    let rect = reserve(ui, vec2(COLUMN, 13.0));
    let start = rect.left_center();
    ui.painter().line_segment([start, start + vec2(16.0, 0.0)], (3.0, colour));
    write(ui.painter(), start + vec2(23.0, 0.0), Align2::LEFT_CENTER, meaning, 12.0, theme::TEXT);
}

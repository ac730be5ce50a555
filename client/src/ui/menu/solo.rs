//! Beside the menu: the mode, the opponents, the difficulty and the map that Play starts with.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, ComboBox, DragValue, Grid, Ui, vec2};
use myriad_local::MatchFlags;
use myriad_protocol::{Chart, TeamId};
use myriad_view::seats::{ai_meaning, preset_meaning};
use myriad_view::words::{described, title};

use super::map_preview;
use crate::link::LaunchContext;
use crate::settings::{Settings, SoloMatch};
use crate::ui::kit::{Canvas, caption, corner, drop_down, label, panel, theme};

const WIDTH: f32 = 250.0;
const MODES: [&str; 7] =
    ["blitz", "skirmish", "frontier", "epic", "galaxy", "onslaught", "classic"];
const AIS: [&str; 7] = ["easy", "normal", "hard", "expert", "raider", "warden", "magnate"];

/// A choice, and its map or why it has none.
type Previewed = Option<(SoloMatch, Result<Chart, String>)>;

pub(super) fn follow_flags(context: Res<LaunchContext>, mut settings: ResMut<Settings>) {
    if let Some(preset) = context.preset() {
        settings.solo.preset = preset.to_lowercase();
    }
}

pub(super) fn show(
    canvas: Res<Canvas>,
    mut settings: ResMut<Settings>,
    mut previewed: Local<Previewed>,
) {
    let mut solo = settings.solo.clone();
    previewed.take_if(|(known, _)| *known != solo);
    let (_, chart) = previewed.get_or_insert_with(|| (solo.clone(), chart(&solo)));
    let inset = canvas.content_rect().width() * 0.07;
    panel(&canvas, corner("solo", Align2::RIGHT_CENTER, vec2(inset, 0.0)), |ui| {
        ui.set_width(WIDTH);
        ui.label(caption("What Play starts"));
        Grid::new("solo")
            .spacing(vec2(14.0, 6.0))
            .show(ui, |ui| choices(ui, &mut solo, chart.as_ref().ok()));
        for meaning in [preset_meaning(&solo.preset), ai_meaning(&solo.ai)].into_iter().flatten() {
            label(ui, meaning, 11.5, theme::MUTED);
        }
        match chart {
            Err(why) => _ = label(ui, why.as_str(), 12.0, theme::BAD),
            Ok(chart) if solo.seed.is_some() => {
                map_preview::show(ui, Some(chart), Some(TeamId(0)), WIDTH * 0.8)
            }
            Ok(_) => {}
        }
    });
    // Any write wakes every system that follows the settings.
    if solo != settings.solo {
        settings.solo = solo;
    }
}

fn chart(solo: &SoloMatch) -> Result<Chart, String> {
    let flags = MatchFlags {
        preset: Some(solo.preset.clone()),
        teams: solo.others.map(|others| others.saturating_add(1)),
        seed: solo.seed.map(u64::from),
        ..default()
    };
    flags
        .setup()
        .and_then(|setup| setup.chart())
        .map_err(|why| format!("{}.", title(&why.to_string())))
}

fn choices(ui: &mut Ui, solo: &mut SoloMatch, chart: Option<&Chart>) {
    let list =
        |name, text: &str| ComboBox::from_id_salt(name).width(140.0).selected_text(title(text));
    ui.label("Mode");
    let modes = MODES.into_iter().map(|it| (it, described(it, preset_meaning(it))));
    if let Some(mode) =
        drop_down(ui, list("mode", &solo.preset), solo.preset.as_str(), modes).map(String::from)
    {
        (solo.preset, solo.others) = (mode, None);
    }
    ui.end_row();

    ui.label(if solo.preset == "onslaught" { "Allies" } else { "Opponents" });
    let others = solo.others.or(chart.map(|it| it.seat_ids().len() as u8 - 1)).unwrap_or(1);
    ui.horizontal(|ui| {
        if ui.button("-").clicked() {
            solo.others = Some(others.saturating_sub(1).max(u8::from(solo.preset != "onslaught")));
        }
        ui.label(others.to_string());
        if ui.button("+").clicked() {
            let most = if solo.preset == "galaxy" { 127 } else { 31 };
            solo.others = Some(others.saturating_add(1).min(most));
        }
    });
    ui.end_row();

    ui.label("Difficulty");
    let ais = AIS.into_iter().map(|it| (it, described(it, ai_meaning(it))));
    if let Some(ai) = drop_down(ui, list("ai", &solo.ai), solo.ai.as_str(), ais).map(String::from) {
        solo.ai = ai;
    }
    ui.end_row();

    ui.label("Map");
    ui.horizontal(|ui| {
        let mut is_random = solo.seed.is_none();
        if ui.checkbox(&mut is_random, "Any").changed() {
            solo.seed = (!is_random).then_some(1);
        }
        if let Some(seed) = &mut solo.seed {
            ui.add(DragValue::new(seed).speed(0.05));
            *seed = seed.saturating_add(ui.button("Next").clicked().into());
        }
    });
    ui.end_row();
}

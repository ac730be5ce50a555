//! The overlay of network and timing figures.

use std::time::Instant;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align2, Grid, RichText, Ui, vec2};

use super::top_bar;
use crate::{
    controls::Action,
    frame_stats::FrameStats,
    link::Link,
    render::Detail,
    stage::{Clock, Crowds, Ships},
    ui::{
        Canvas, theme,
        widgets::{COLUMN, EDGE, caption, corner, panel},
        words::grouped,
    },
    war::War,
};

const SYSTEMS_LISTED: usize = 8;

#[derive(Resource, Default)]
pub(super) struct Shown(pub(super) bool);

#[derive(SystemParam)]
pub(super) struct Figures<'w> {
    war: Res<'w, War>,
    frames: Res<'w, FrameStats>,
    detail: Res<'w, Detail>,
    ships: Res<'w, Ships>,
    crowds: Res<'w, Crowds>,
    clock: Res<'w, Clock>,
}

/// Turns a running total of bytes into a rate, once a second.
#[derive(Default)]
pub(super) struct Meter {
    last: Option<(Instant, u64)>,
    kbit_per_second: f64,
}

impl Meter {
    fn read(&mut self, bytes: u64) -> f64 {
        let (since, before) = *self.last.get_or_insert((Instant::now(), bytes));
        let seconds = since.elapsed().as_secs_f64();
        if seconds >= 1.0 {
            self.kbit_per_second = bytes.saturating_sub(before) as f64 * 8.0 / 1000.0 / seconds;
            self.last = Some((Instant::now(), bytes));
        }
        self.kbit_per_second
    }
}

pub(super) fn show(
    canvas: Res<Canvas>,
    mut actions: MessageReader<Action>,
    mut shown: ResMut<Shown>,
    mut link: ResMut<Link>,
    figures: Figures,
    mut meter: Local<Meter>,
) {
    shown.0 ^= actions.read().filter(|&&action| action == Action::Stats).count() % 2 == 1;
    link.watch_timings(shown.0);
    let rate = meter.read(link.wire_bytes());
    if !shown.0 {
        return;
    }
    let Figures { war, frames, detail, ships, crowds, clock } = figures;
    let checks = link.replica().stats();
    let client = [
        ("Frames", format!("{:.0} a second, {} quality", frames.frames_per_second, detail.name)),
        ("CPU before drawing", format!("{:.2} ms, p99 {:.2}", frames.cpu.mean, frames.cpu.p99)),
        ("Ships", grouped(war.ships())),
        ("Followed", grouped(ships.followed() as u32)),
        ("Drawn", grouped(crowds.drawn)),
    ];
    let network = [
        (
            "Round trip",
            format!("{:.0} ms", link.round_trip().unwrap_or_default().as_secs_f32() * 1000.0),
        ),
        ("Receiving", format!("{rate:.0} kbit/s")),
        ("Drawn behind by", format!("{:.0} ms", clock.delay_ms())),
        (
            "Page checks",
            format!(
                "{} passed, {} failed",
                checks.checksums_verified.saturating_sub(checks.checksum_mismatches),
                checks.checksum_mismatches
            ),
        ),
        ("Rejoins, resyncs", format!("{}, {}", link.traffic().rejoins, checks.resyncs)),
    ];
    let mut server = Vec::new();
    if let Some(status) = link.status() {
        server.push(("Speed", format!("{:.0}%", status.speed * 100.0)));
        server.extend(
            status
                .tick_ms()
                .map(|tick| ("Tick", format!("{:.2} ms, max {:.2}", tick.mean, tick.max))),
        );
    }
    let mut systems: Vec<_> = link.timings().iter().collect();
    systems.sort_by_key(|system| std::cmp::Reverse(system.mean));
    server.extend(systems.iter().take(SYSTEMS_LISTED).map(|system| {
        (
            system.name.as_str(),
            format!("{:.2} ms, max {:.2}", system.mean.millis(), system.max.millis()),
        )
    }));

    let beside_scoreboard = vec2(EDGE + COLUMN + 30.0, top_bar::HEIGHT + EDGE);
    panel(
        &canvas,
        corner("stats", Align2::LEFT_TOP, beside_scoreboard).interactable(false),
        |ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            Grid::new("figures").spacing(vec2(14.0, 2.0)).min_col_width(125.0).show(ui, |ui| {
                section(ui, "Client", &client);
                section(ui, "Network", &network);
                section(ui, "Server", &server);
            });
        },
    );
}

fn section(ui: &mut Ui, name: &str, lines: &[(&str, String)]) {
    ui.label(caption(name).color(theme::ACCENT));
    ui.end_row();
    for (label, value) in lines {
        ui.label(RichText::new(*label).size(12.0).color(theme::MUTED));
        ui.label(RichText::new(value).size(12.0));
        ui.end_row();
    }
}

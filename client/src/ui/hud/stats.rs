//! The overlay of frame, link and server figures, headed by which of the three is slow.

use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Ui, pos2, vec2};
use myriad_protocol::TICKS_PER_SECOND;
use myriad_protocol::control::SystemTiming;
use myriad_view::notices::diagnosis::{Culprit, Symptoms, diagnose};
use myriad_view::words::grouped;

use crate::frame_stats::FrameStats;
use crate::link::Link;
use crate::render::Detail;
use crate::settings::Action;
use crate::stage::{Clock, Crowds, Ships};
use crate::state::ShownWar;
use crate::ui::kit::{
    Buttons, COLUMN, Canvas, EDGE, TOP, caption, corner, from_the_right, label, panel, reserve,
    theme, write,
};
use crate::ui::open::Overlays;

const WIDTH: f32 = 290.0;
const SYSTEMS_LISTED: usize = 14;
const LINE: f32 = 15.0;
const FINE_PRINT: f32 = 11.5;

#[derive(SystemParam)]
pub(super) struct Figures<'w> {
    war: Res<'w, ShownWar>,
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

pub(super) fn toggle(
    mut actions: MessageReader<Action>,
    mut overlays: ResMut<Overlays>,
    link: Option<ResMut<Link>>,
) {
    overlays.stats ^= actions.read().filter(|&&action| action == Action::Stats).count() % 2 == 1;
    link.into_iter().for_each(|mut link| link.watch_timings(overlays.stats));
}

pub(super) fn show(
    canvas: Res<Canvas>,
    overlays: Res<Overlays>,
    link: Option<Res<Link>>,
    figures: Figures,
    mut buttons: Buttons,
    mut meter: Local<Meter>,
) {
    let rate = link.as_ref().map_or(0.0, |link| meter.read(link.wire_bytes()));
    if !overlays.stats {
        return;
    }
    let symptoms = symptoms(&figures, link.as_deref());
    let verdicts = diagnose(&symptoms);
    let heading = |ui: &mut Ui, name: &str, part: Culprit| {
        let is_slow = verdicts.iter().any(|verdict| verdict.0 == part);
        ui.add_space(7.0);
        ui.label(caption(name).color(if is_slow { theme::BAD } else { theme::GOOD }));
    };
    let beside_scoreboard = vec2(EDGE + COLUMN + 48.0, TOP);
    panel(&canvas, corner("stats", Align2::LEFT_TOP, beside_scoreboard), |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.horizontal(|ui| {
            let (summary, colour) = match verdicts.first() {
                None => ("All is well", theme::GOOD),
                Some(_) => ("Running slowly", theme::BAD),
            };
            label(ui, summary, 16.0, colour);
            from_the_right(ui, |ui| _ = buttons.show(ui, "Debug views", Action::DebugView, false));
        });
        for (_, sentence) in &verdicts {
            ui.add_space(3.0);
            label(ui, sentence, 12.5, Color32::WHITE);
        }
        heading(ui, "This computer", Culprit::Computer);
        computer(ui, &figures, &symptoms);
        if let Some(link) = &link {
            heading(ui, "Link", Culprit::Link);
            network(ui, link, &symptoms, rate, &figures.clock);
            heading(ui, "Server", Culprit::Server);
            server(ui, link);
        }
    });
}

fn symptoms(Figures { frames, detail, .. }: &Figures, link: Option<&Link>) -> Symptoms {
    let span = |seconds: f32| Duration::try_from_secs_f32(seconds).unwrap_or_default();
    let frame = span(frames.frames_per_second.recip());
    let frame_cpu = span(frames.cpu.map_or(0.0, |it| it.mean) / 1000.0);
    let own = Symptoms { frame, frame_cpu, is_lowest_quality: detail.is_lowest(), ..default() };
    let Some(link) = link else { return own };
    let ticks = link.status().into_iter().flat_map(|status| &status.ticks);
    Symptoms {
        round_trip: link.round_trip().unwrap_or_default(),
        snapshot_age: link.latency.snapshot_age(),
        since_snapshot: link.latency.last_snapshot.elapsed(),
        since_status: link.latency.last_status.elapsed(),
        is_reconnecting: matches!(link.link(), myriad_session::Link::Reconnecting(_)),
        is_local: link.is_local(),
        is_overloaded: link.status().is_some_and(|status| status.overloaded),
        speed: link.status().map_or(0.0, |status| status.speed),
        slowest_tick: ticks.max().copied().unwrap_or_default().into(),
        ..own
    }
}

fn computer(ui: &mut Ui, figures: &Figures, symptoms: &Symptoms) {
    let Figures { war, frames, detail, ships, crowds, .. } = figures;
    let (millis, rate) = (symptoms.frame.as_secs_f32() * 1000.0, frames.frames_per_second);
    line(ui, "Frame", format!("{millis:.1} ms, {rate:.0} a second, {} quality", detail.name));
    let (mean, p99) = frames.cpu.map_or((0.0, 0.0), |it| (it.mean, it.p99));
    line(ui, "Before drawing", format!("{mean:.2} ms, p99 {p99:.2}"));
    let [all, followed, drawn] = [war.ships(), ships.followed() as u32, crowds.drawn].map(grouped);
    line(ui, "Ships", format!("{all}; {followed} followed, {drawn} drawn"));
}

fn network(ui: &mut Ui, link: &Link, symptoms: &Symptoms, kbit: f64, clock: &Clock) {
    let (checks, budget) = (link.replica().stats(), link.welcome().map_or(0, |it| it.budget) / 125);
    line(ui, "Round trip", format!("{} ms", symptoms.round_trip.as_millis()));
    line(ui, "Receiving", format!("{} of {} kbit/s", grouped(kbit as u32), grouped(budget)));
    let (age, delay) = (symptoms.snapshot_age.as_millis(), clock.delay_ms());
    line(ui, "Snapshots", format!("{age} ms old, drawn {delay:.0} ms later"));
    let failed = checks.checksum_mismatches;
    let passed = checks.checksums_verified.saturating_sub(failed);
    line(ui, "Page checks", format!("{passed} passed, {failed} failed"));
    line(ui, "Rejoins, resyncs", format!("{}, {}", link.traffic().rejoins, checks.resyncs));
}

fn server(ui: &mut Ui, link: &Link) {
    let Some(status) = link.status() else { return };
    line(ui, "Speed", format!("{:.2}×", status.speed));
    if let Some(tick) = status.tick_ms() {
        let busy = tick.mean * status.speed * TICKS_PER_SECOND as f32 / 10.0;
        line(ui, "Tick", format!("{:.2} ms, max {:.2}; {busy:.0}% busy", tick.mean, tick.max));
    }
    let mut systems: Vec<_> = link.timings().iter().collect();
    systems.sort_by_key(|system| std::cmp::Reverse(system.mean));
    let Some(dearest) = systems.first().map(|system| system.mean.0.max(1) as f32) else { return };

    ui.add_space(5.0);
    let headings = ["last", "min", "mean", "max"].map(String::from);
    timing(ui, "System, in µs a tick", headings, theme::MUTED, 0.0);
    // As many as fit above the command bar.
    let room = (ui.ctx().content_rect().bottom() - 100.0 - ui.cursor().top()) / LINE;
    for &SystemTiming { ref name, last, min, mean, max } in
        systems.into_iter().take((room as usize).clamp(3, SYSTEMS_LISTED))
    {
        let cells = [last, min, mean, max].map(|span| grouped(span.0));
        timing(ui, name, cells, theme::TEXT, mean.0 as f32 / dearest);
    }
}

fn line(ui: &mut Ui, label: &str, value: String) {
    let (start, painter) = (reserve(ui, vec2(WIDTH, LINE)).left_center(), ui.painter());
    write(painter, start, Align2::LEFT_CENTER, label, FINE_PRINT, theme::MUTED);
    write(painter, start + vec2(92.0, 0.0), Align2::LEFT_CENTER, value, FINE_PRINT, theme::TEXT);
}

/// A row of the table, over a bar of this `share` of the names' column.
fn timing(ui: &mut Ui, name: &str, cells: [String; 4], colour: Color32, share: f32) {
    let (rect, painter) = (reserve(ui, vec2(WIDTH, LINE)), ui.painter());
    let bar = rect.with_max_x(rect.left() + 130.0 * share).shrink2(vec2(0.0, 1.0));
    painter.rect_filled(bar, 1, theme::ACCENT.gamma_multiply(0.25));
    write(painter, rect.left_center(), Align2::LEFT_CENTER, name, FINE_PRINT, colour);
    for (from_right, cell) in (0_u8..).zip(cells.into_iter().rev()) {
        let end = pos2(rect.right() - 40.0 * f32::from(from_right), rect.center().y);
        write(painter, end, Align2::RIGHT_CENTER, cell, FINE_PRINT, colour);
    }
}

//! Measures the CPU time of a frame up to the point where drawing begins.
//!
//! That takes in input, the interface, staging, uploads, and decoding whatever arrived too late for
//! the background poller. It is the main thread's time spent running, so waiting for the GPU, or for
//! a core that a software renderer or a local server is using, does not count.

use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::{Render, RenderApp, RenderSystems};
use cpu_time::ThreadTime;
use myriad_protocol::control::{Distribution, Micros};

use crate::render::{Detail, DrawCalls};
use crate::stage::{Crowds, Effects, Ships};
use crate::state::ShownWar;

const PERIOD: Duration = Duration::from_secs(5);
/// Nobody wants to wait five seconds for the figures after pressing the key.
const SHOWN_PERIOD: Duration = Duration::from_secs(1);

/// The figures of the last whole period.
#[derive(Resource, Default)]
pub(crate) struct FrameStats {
    pub(crate) frames_per_second: f32,
    /// In milliseconds.
    pub(crate) cpu: Option<Distribution>,
    /// What another thread spent on decoding, in milliseconds a frame.
    background: f32,
}

pub(crate) fn in_words(millis: Option<Distribution>) -> String {
    let Some(Distribution { mean, p50, p99, max }) = millis else { return "none".into() };
    format!("mean {mean:.2}, p50 {p50:.2}, p99 {p99:.2}, max {max:.2} ms")
}

/// Shared by the main world, which starts it, and the render world, which stops it.
#[derive(Resource, Clone, Default)]
pub(crate) struct Stopwatch(Arc<Mutex<Laps>>);

impl Stopwatch {
    /// Counts work that another thread did while the last frame was drawn.
    pub(crate) fn charge(&self, cpu: Duration) {
        self.laps().elsewhere += cpu;
    }

    fn laps(&self) -> MutexGuard<'_, Laps> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
struct Laps {
    started: Duration,
    elsewhere: Duration,
    times: Vec<Micros>,
}

pub(crate) fn plugin(print: bool) -> impl Plugin {
    move |app: &mut App| {
        let stopwatch = Stopwatch::default();
        let period = if print { PERIOD } else { SHOWN_PERIOD };
        let mut since = Instant::now();
        let summarise = move |stopwatch: Res<Stopwatch>, mut stats: ResMut<FrameStats>| {
            if since.elapsed() >= period {
                let mut laps = stopwatch.laps();
                stats.frames_per_second = laps.times.len() as f32 / since.elapsed().as_secs_f32();
                let elsewhere = std::mem::take(&mut laps.elsewhere);
                stats.background = elsewhere.as_secs_f32() * 1e3 / laps.times.len().max(1) as f32;
                stats.cpu = Distribution::of_millis(&std::mem::take(&mut laps.times));
                since = Instant::now();
            }
        };
        app.insert_resource(stopwatch.clone())
            .init_resource::<FrameStats>()
            .add_systems(First, (start.before(bevy::time::TimeSystems), summarise).chain());
        if print {
            let is_due = resource_changed::<FrameStats>.and_then(resource_exists::<ShownWar>);
            app.add_systems(Last, print_line.run_if(is_due));
        }
        let before_drawing = stop.after(RenderSystems::Prepare).before(RenderSystems::Render);
        app.sub_app_mut(RenderApp).insert_resource(stopwatch).add_systems(Render, before_drawing);
    }
}

fn start(stopwatch: Res<Stopwatch>) {
    stopwatch.laps().started = ThreadTime::now().as_duration();
}

fn stop(stopwatch: Res<Stopwatch>) {
    let Laps { started, times, .. } = &mut *stopwatch.laps();
    times.push(ThreadTime::now().as_duration().saturating_sub(*started).into());
}

fn print_line(
    stats: Res<FrameStats>,
    war: Res<ShownWar>,
    ships: Res<Ships>,
    crowds: Res<Crowds>,
    detail: Res<Detail>,
    effects: Res<Effects>,
    calls: Res<DrawCalls>,
) {
    let line = format!(
        "cpu before drawing: {}; {:.1} fps; {} ships, {} followed, {} drawn; {} effects; {} draw calls; {:.2} ms in the background; {} quality",
        in_words(stats.cpu),
        stats.frames_per_second,
        war.ships(),
        ships.followed(),
        crowds.drawn,
        effects.running(),
        calls.0,
        stats.background,
        detail.name,
    );
    // A reader that has gone away is no reason to end the game.
    writeln!(std::io::stdout(), "{line}").ok();
}

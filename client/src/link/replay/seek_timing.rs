//! `--time-seeks`: measures seeks as they are seen, from the request to the finished picture.

use std::io::Write;
use std::time::Instant;

use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use myriad_protocol::Tick;
use myriad_protocol::control::{Distribution, Micros};

use super::{Playback, Seek};
use crate::frame_stats::in_words;

/// The first frames compile shaders, which is no part of a seek.
const WARM_UP_FRAMES: u32 = 5;
/// Steps of the golden ratio cover a replay evenly, and go back about as often as ahead.
const STRIDE: f64 = 0.618_033_988_749_895;

#[derive(Resource)]
pub(super) struct SeekTiming {
    seeks: usize,
    frames: u32,
    asked: Option<Instant>,
    times: Vec<Micros>,
}

impl SeekTiming {
    pub(super) fn new(seeks: u16) -> Self {
        Self { seeks: seeks.into(), frames: 0, asked: None, times: Vec::new() }
    }
}

pub(super) fn run(
    mut timing: ResMut<SeekTiming>,
    playback: Res<Playback>,
    device: Res<RenderDevice>,
    mut seeks: MessageWriter<Seek>,
    mut exit: MessageWriter<AppExit>,
    mut commands: Commands,
) {
    device.poll(wgpu::PollType::wait_indefinitely()).ok();
    if let Some(asked) = timing.asked.take() {
        timing.times.push(asked.elapsed().into());
    }
    timing.frames += 1;
    let done = timing.times.len();
    if done == timing.seeks {
        let times = in_words(Distribution::of_millis(&timing.times));
        // A reader that has gone away is no reason to fail.
        writeln!(std::io::stdout(), "{done} seeks, each until it was drawn: {times}").ok();
        commands.remove_resource::<SeekTiming>();
        exit.write(AppExit::Success);
    } else if timing.frames > WARM_UP_FRAMES {
        let share = ((done + 1) as f64 * STRIDE).fract();
        seeks.write(Tick((f64::from(playback.summary().end.0) * share) as u32).into());
        timing.asked = Some(Instant::now());
    }
}

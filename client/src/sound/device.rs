//! Feeds the mixer to the system's sound device, whenever there is one.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use bevy::prelude::*;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};

use super::mixer::{Cue, Levels, Mixer};

/// What does not fit is dropped. With no device, that is everything.
const QUEUE: usize = 256;
/// How often a missing device is looked for.
const RETRY: Duration = Duration::from_secs(5);

enum Message {
    Play(Cue),
    Set(Levels),
}

/// Only the device's callback takes the lock while it plays, so that never waits.
type Inbox = Arc<Mutex<Receiver<Message>>>;

/// Never blocks, and never fails.
#[derive(Resource)]
pub(super) struct Speaker {
    queue: SyncSender<Message>,
    /// Started by the first volume above zero, so that a muted game leaves the device alone.
    thread: OnceLock<()>,
    inbox: Inbox,
}

impl Speaker {
    pub(super) fn new() -> Self {
        let (queue, inbox) = mpsc::sync_channel(QUEUE);
        Self { queue, thread: OnceLock::new(), inbox: Arc::new(inbox.into()) }
    }

    pub(super) fn play(&self, cue: Cue) {
        self.queue.try_send(Message::Play(cue)).ok();
    }

    pub(super) fn set(&self, levels: Levels) {
        self.queue.try_send(Message::Set(levels)).ok();
        if levels.volume > 0.0 {
            self.thread.get_or_init(|| {
                let (builder, inbox) = (thread::Builder::new(), self.inbox.clone());
                builder.name("myriad-sound".into()).spawn(move || keep_playing(&inbox)).ok();
            });
        }
    }
}

fn keep_playing(inbox: &Inbox) {
    loop {
        // Without a card, ALSA would print a page of complaints at each try.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let (report, failures) = mpsc::sync_channel(1);
        let why = open(inbox.clone(), report).map(|_stream| failures.recv());
        debug!("no sound: {why:?}");
        thread::sleep(RETRY);
    }
}

fn open(inbox: Inbox, report: SyncSender<cpal::Error>) -> Result<cpal::Stream, cpal::Error> {
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
    let config = device.default_output_config()?;
    let build = match config.sample_format() {
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I32 => build::<i32>,
        _ => build::<f32>,
    };
    let stream = build(&device, config.into(), inbox, report)?;
    stream.play()?;
    Ok(stream)
}

fn build<Sample: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    inbox: Inbox,
    report: SyncSender<cpal::Error>,
) -> Result<cpal::Stream, cpal::Error> {
    let (mut mixer, channels) = (Mixer::new(config.sample_rate), config.channels.max(1).into());
    // What was asked for while nothing could play is long past.
    inbox.lock().iter().for_each(|inbox| inbox.try_iter().for_each(drop));
    let fill = move |buffer: &mut [Sample], _: &_| {
        for message in inbox.try_lock().iter().flat_map(|inbox| inbox.try_iter()) {
            match message {
                Message::Play(cue) => mixer.play(cue),
                Message::Set(levels) => mixer.wanted = levels,
            }
        }
        for frame in buffer.chunks_mut(channels) {
            let [left, right] = mixer.next_frame();
            let sides = if channels == 1 { [(left + right) * 0.5; 2] } else { [left, right] };
            let samples = sides.into_iter().chain(std::iter::repeat(0.0));
            frame.iter_mut().zip(samples).for_each(|(out, it)| *out = Sample::from_sample(it));
        }
    };
    let fail = move |error: cpal::Error| match error.kind() {
        // The stream goes on after these.
        ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
        _ => _ = report.try_send(error),
    };
    device.build_output_stream(config, fill, fail, None)
}

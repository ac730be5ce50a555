//! Decides what the page is to play, and hands over each sound's samples the first time.

use glam::Vec3;
use myriad_view::sound::{FAINTEST, Sound, nearness};
use serde::Serialize;
use tsify::Tsify;

use crate::command::Look;
use crate::scene::as_bytes;

/// More in one update could not be told apart.
const MOST_WAITING: usize = 8;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Playback {
    sound: usize,
    gain: f32,
    /// It is one of many alike, and so is played at a pitch and a time of its own.
    is_din: bool,
    /// Floats, in mono at 48 kHz. Empty if the page has had them.
    #[serde(serialize_with = "as_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    samples: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Speaker {
    waiting: Vec<(Sound, f32)>,
    sent: Vec<Sound>,
}

impl Speaker {
    pub(super) fn play(&mut self, sound: Sound) {
        if !self.waiting.contains(&(sound, 1.0)) {
            self.waiting.push((sound, 1.0));
        }
    }

    /// Of each kind of noise, the one nearest to what the camera looks at.
    pub(super) fn hear(&mut self, look: Look, noises: &[(Vec3, Sound)]) {
        for sound in Sound::ALL.into_iter().filter(|it| it.is_battle_noise()) {
            let offsets =
                noises.iter().filter(|it| it.1 == sound).map(|it| it.0.distance(look.focus));
            let offset = offsets.fold(f32::INFINITY, f32::min);
            let gain = nearness(look.distance + 2.0 * offset).powf(1.5);
            if gain >= FAINTEST && self.waiting.len() < MOST_WAITING {
                self.waiting.push((sound, gain));
            }
        }
    }

    pub(crate) fn take(&mut self, is_wanted: bool) -> Vec<Playback> {
        let playback = |(sound, gain): (Sound, f32)| {
            let mut samples = Vec::new();
            if !self.sent.contains(&sound) {
                self.sent.push(sound);
                samples.extend(sound.samples().into_iter().flat_map(f32::to_le_bytes));
            }
            Playback { sound: sound as usize, gain, is_din: sound.is_battle_noise(), samples }
        };
        self.waiting.drain(..).filter(|_| is_wanted).map(playback).collect()
    }
}

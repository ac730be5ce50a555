//! Places the sounds of battle around the camera, and thins them to what can be told apart.

use bevy::prelude::*;
use myriad_view::sound::synth::Noise;
use myriad_view::sound::{FAINTEST, Sound, nearness};

use super::mixer::Cue;
use crate::state::Viewport;

/// The most shots a second, and the most explosions, when the fighting is near.
const RATES: [f32; 2] = [22.0, 7.0];
/// Shots come in a volley for each snapshot, and are spread over at least the time between two.
const LEAST_SPREAD: f32 = 0.1;
/// Unused turns are kept this long, in seconds.
const SAVINGS: f32 = 0.35;
/// The rumble is at half its height with this much loudness a second.
const HALF_RUMBLE: f32 = 40.0;

#[derive(Default)]
pub(super) struct BattleAudio {
    /// How many shots, and how many explosions, may be played.
    turns: [f32; 2],
    /// The sum of the loudness of everything in about the last second.
    loudness: f32,
    random: Noise,
}

impl BattleAudio {
    /// Chooses what to play of all that happened in a frame of this many `seconds`.
    pub(super) fn hear(
        &mut self,
        viewport: &Viewport,
        seconds: f32,
        shots: impl Iterator<Item = (Vec3, Sound)>,
        wrecks: impl Iterator<Item = (Vec3, Sound)>,
    ) -> Vec<Cue> {
        self.loudness *= (-seconds).exp();
        let mut cues = self.thin(0, seconds, shots.map(|(at, sound)| place(viewport, at, sound)));
        cues.extend(self.thin(1, seconds, wrecks.map(|(at, sound)| place(viewport, at, sound))));
        cues
    }

    /// From 0 to 1.
    pub(super) fn rumble(&self) -> f32 {
        self.loudness / (self.loudness + HALF_RUMBLE)
    }

    fn thin(&mut self, kind: usize, seconds: f32, cues: impl Iterator<Item = Cue>) -> Vec<Cue> {
        let spread = seconds.clamp(LEAST_SPREAD, 1.0);
        let turns = &mut self.turns[kind];
        *turns = (*turns + RATES[kind] * seconds).min(RATES[kind] * spread.max(SAVINGS));

        let audible =
            cues.inspect(|cue| self.loudness += cue.gain).filter(|cue| cue.gain >= FAINTEST);
        // Luck has a say, or the same few guns would be heard all the time.
        let claim = |cue: &Cue, luck: f32| {
            cue.gain * (1.0 + luck * 0.5) * if cue.sound == Sound::GreatBlast { 5.0 } else { 1.0 }
        };
        let mut ranked: Vec<_> =
            audible.map(|cue| (claim(&cue, self.random.roll()), cue)).collect();
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));

        // A far sound takes more turns, so that a far battle is sparser as well as fainter.
        let chosen = ranked.into_iter().map_while(|(_, cue)| {
            (*turns > 0.0).then(|| {
                *turns -= cue.gain.sqrt().recip();
                let (pitch, delay) = (self.random.roll() * 0.3, self.random.roll().abs());
                Cue { pitch: pitch.exp2(), delay: delay * spread, ..cue }
            })
        });
        chosen.collect()
    }
}

/// For news that is worth hearing from anywhere on the map.
pub(super) fn from_afar(viewport: &Viewport, at: Vec3, sound: Sound) -> Cue {
    let Cue { gain, pan, .. } = place(viewport, at, sound);
    Cue { gain: gain.max(0.45), pan, ..sound.into() }
}

fn place(viewport: &Viewport, at: Vec3, sound: Sound) -> Cue {
    let offset = at - viewport.eye;
    let nearness = nearness(offset.length());
    // Where it is across the picture, whose sides are at -1 and 1. The field of view is so narrow that
    // true bearings would put everything in the middle.
    let depth = offset.dot(viewport.forward).max(Viewport::NEAR);
    let across = vec2(offset.dot(viewport.right), offset.dot(viewport.up)) * viewport.focal
        / (depth * viewport.size.x.max(1.0) * 0.5);
    let in_sight = 0.15 + 0.85 / (1.0 + across.length_squared().powi(2));
    Cue {
        gain: nearness * nearness.sqrt() * in_sight,
        pan: across.x.clamp(-1.0, 1.0) * 0.8,
        clarity: 400.0 + 7000.0 * nearness * in_sight,
        ..sound.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At the origin, looking along -z.
    const VIEWPORT: Viewport = Viewport {
        eye: Vec3::ZERO,
        right: Vec3::X,
        up: Vec3::Y,
        forward: Vec3::NEG_Z,
        focal: 1400.0,
        size: vec2(1280.0, 720.0),
        pixels_per_point: 1.0,
        remoteness: 0.0,
    };

    /// The cues of ten seconds with 3,000 shots in each, and the rumble after them.
    fn battle(distance: f32, frames_a_second: usize) -> (usize, f32) {
        let (mut audio, seconds) = (BattleAudio::default(), 1.0 / frames_a_second as f32);
        let shots =
            std::iter::repeat_n((Vec3::NEG_Z * distance, Sound::Shot), 3000 / frames_a_second);
        let frame = |_| audio.hear(&VIEWPORT, seconds, shots.clone(), std::iter::empty()).len();
        ((0..frames_a_second * 10).map(frame).sum(), audio.rumble())
    }

    #[test]
    fn a_sound_is_on_its_side_and_fainter_and_duller_from_afar_or_out_of_sight() {
        let [left, right, far, behind] =
            [[-40.0, -140.0], [40.0, -140.0], [40.0, -600.0], [0.0, 140.0]]
                .map(|[x, z]| place(&VIEWPORT, vec3(x, 30.0, z), Sound::Shot));
        assert!(left.pan < -0.3 && right.pan > 0.3 && left.gain == right.gain);
        for faint in [far, behind] {
            assert!(faint.gain < right.gain * 0.3 && faint.clarity < right.clarity * 0.5);
        }
        assert!(place(&VIEWPORT, VIEWPORT.eye, Sound::Shot).gain.is_finite());
    }

    #[test]
    fn a_battle_thins_with_distance_into_a_rumble_at_any_frame_rate() {
        for frames_a_second in [3, 60] {
            let [near, region, galaxy] =
                [130.0, 600.0, 2500.0].map(|it| battle(it, frames_a_second));
            assert!((200..=225).contains(&near.0), "{near:?}");
            assert!((60..100).contains(&region.0), "{region:?}");
            assert!(galaxy.0 == 0 && (0.1..region.1).contains(&galaxy.1), "{galaxy:?}");
        }
    }
}

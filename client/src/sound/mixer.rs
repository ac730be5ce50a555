//! Mixes a bounded number of voices, the ambience and an echo into stereo that cannot clip.
//!
//! It knows no device and no clock, and allocates nothing once it is made.

use std::f32::consts::FRAC_PI_4;

use myriad_view::sound::Sound;
use myriad_view::sound::synth::{LowPass, Noise, RATE, Sine};

const MOST_VOICES: usize = 32;
/// No sample is ever further from zero.
const CEILING: f32 = 0.9;
const LIMITER_RELEASE_SECONDS: f32 = 0.4;
/// A level takes this long to follow its setting, since a step would click.
const FADE_SECONDS: f32 = 0.05;
/// The drone's notes in hertz, each with the seconds that it takes to swell and ebb.
const DRONE: [(f32, f32); 5] =
    [(73.4, 23.0), (110.0, 17.0), (146.8, 13.0), (220.0, 29.0), (329.6, 37.0)];
const DRONE_LEVEL: f32 = 0.012;
const RUMBLE_LEVEL: f32 = 0.6;
/// Unrelated lengths in seconds, so that the echoes blur and do not ring.
const ECHOES: [f32; 4] = [0.0719, 0.0971, 0.1373, 0.1811];
const ECHO_FEEDBACK: f32 = 0.58;
const ECHO_LEVEL: f32 = 0.22;

/// A sound to be played, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cue {
    pub(super) sound: Sound,
    pub(super) gain: f32,
    /// From -1, left, to 1.
    pub(super) pan: f32,
    /// 1 is as generated.
    pub(super) pitch: f32,
    /// In hertz. What is above it is muffled.
    pub(super) clarity: f32,
    /// In seconds.
    pub(super) delay: f32,
}

/// Each from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Levels {
    pub(super) volume: f32,
    /// The roar of all the fighting that has no voice of its own.
    pub(super) rumble: f32,
}

pub(super) struct Mixer {
    /// The length of one of the device's samples, in seconds.
    period: f32,
    bank: Vec<Vec<f32>>,
    voices: Vec<Voice>,
    pub(super) wanted: Levels,
    levels: Levels,
    drone: [[Sine; 2]; DRONE.len()],
    rumble: ([LowPass; 2], Noise),
    echoes: [Echo; 4],
    /// The limiter's gain.
    headroom: f32,
}

struct Voice {
    cue: Cue,
    /// In the bank's samples. It is negative during the delay.
    position: f64,
    gains: [f32; 2],
    muffler: LowPass,
}

struct Echo {
    line: Vec<f32>,
    at: usize,
    damper: LowPass,
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self { sound, gain: 1.0, pan: 0.0, pitch: 1.0, clarity: RATE, delay: 0.0 }
    }
}

impl Mixer {
    pub(super) fn new(samples_per_second: u32) -> Self {
        let rate = samples_per_second as f32;
        let echo = |seconds: f32| Echo {
            line: vec![0.0; 1 + (seconds * rate) as usize],
            at: 0,
            damper: LowPass::default(),
        };
        Self {
            period: rate.recip(),
            bank: Sound::ALL.map(Sound::samples).into(),
            voices: Vec::with_capacity(MOST_VOICES),
            wanted: Levels::default(),
            levels: Levels::default(),
            drone: Default::default(),
            rumble: Default::default(),
            echoes: ECHOES.map(echo),
            headroom: 1.0,
        }
    }

    /// With every voice taken, it replaces the one that would be missed least, or is dropped.
    pub(super) fn play(&mut self, cue: Cue) {
        let (right, left) = ((cue.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        let voice = Voice {
            cue,
            position: f64::from(-cue.delay * cue.pitch * RATE),
            gains: [left * cue.gain, right * cue.gain],
            muffler: LowPass::default(),
        };
        if self.voices.len() < MOST_VOICES {
            return self.voices.push(voice);
        }
        let worth = |voice: &Voice| {
            let length = self.bank[voice.cue.sound as usize].len() as f32;
            let left = 1.0 - (voice.position as f32 / length).max(0.0);
            voice.cue.gain * left * left
                + if voice.cue.sound.is_battle_noise() { 0.0 } else { 10.0 }
        };
        let least = self.voices.iter_mut().min_by(|a, b| worth(a).total_cmp(&worth(b)));
        if let Some(least) = least.filter(|least| worth(least) < worth(&voice)) {
            *least = voice;
        }
    }

    /// The next sample, left and right.
    pub(super) fn next_frame(&mut self) -> [f32; 2] {
        let pull = self.period / FADE_SECONDS;
        self.levels.volume += (self.wanted.volume + 1e-9 - self.levels.volume) * pull;
        self.levels.rumble += (self.wanted.rumble + 1e-9 - self.levels.rumble) * pull * 0.1;

        let (voices, ambience) = (self.voices(), self.ambience());
        let echo = self.echo(voices);
        let mix = [0, 1].map(|side| voices[side] + ambience[side] + echo[side]);
        // The limiter comes first, so that the volume changes nothing but the volume.
        self.headroom += (1.0 - self.headroom) * self.period / LIMITER_RELEASE_SECONDS;
        self.headroom = self.headroom.min(CEILING / mix[0].abs().max(mix[1].abs()));
        // The ear takes the square as about even steps.
        mix.map(|sample| sample * self.headroom * self.levels.volume.min(1.0).powi(2))
    }

    fn voices(&mut self) -> [f32; 2] {
        let mut sum = [0.0; 2];
        self.voices.retain_mut(|Voice { cue, position, gains, muffler }| {
            *position += f64::from(cue.pitch * RATE * self.period);
            if *position < 0.0 {
                return true;
            }
            let index = *position as usize;
            let Some(&[before, after]) = self.bank[cue.sound as usize].get(index..index + 2) else {
                return false;
            };
            let sample = before + (after - before) * (*position - index as f64) as f32;
            let sample = muffler.next(sample, cue.clarity * self.period);
            sum = [0, 1].map(|side| sum[side] + sample * gains[side]);
            true
        });
        sum
    }

    fn ambience(&mut self) -> [f32; 2] {
        let (filters, noise) = &mut self.rumble;
        let level = (0.03 + self.levels.rumble) * RUMBLE_LEVEL;
        let mut sum =
            filters.each_mut().map(|filter| filter.next(noise.roll(), 170.0 * self.period) * level);
        for (index, ((pitch, seconds), [tone, swell])) in
            DRONE.into_iter().zip(&mut self.drone).enumerate()
        {
            let swell = 0.55 + 0.45 * swell.next(self.period / seconds);
            let sample = tone.next(pitch * self.period) * swell * DRONE_LEVEL;
            sum[index % 2] += sample;
            sum[1 - index % 2] += sample * 0.6;
        }
        sum
    }

    /// Each line feeds the next, which is on the other side.
    fn echo(&mut self, dry: [f32; 2]) -> [f32; 2] {
        let heard = self.echoes.each_ref().map(|echo| echo.line[echo.at]);
        for (index, Echo { line, at, damper }) in self.echoes.iter_mut().enumerate() {
            let input = dry[index % 2] + heard[(index + 1) % heard.len()] * ECHO_FEEDBACK;
            line[*at] = damper.next(input, 2400.0 * self.period);
            *at = (*at + 1) % line.len();
        }
        [(heard[0] + heard[2]) * ECHO_LEVEL, (heard[1] + heard[3]) * ECHO_LEVEL]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mixer(rate: u32, volume: f32) -> Mixer {
        let mut mixer = Mixer::new(rate);
        mixer.wanted.volume = volume;
        mixer.levels = mixer.wanted;
        mixer
    }

    /// The highest sample of each side.
    fn peaks(mixer: &mut Mixer, frames: u32) -> [f32; 2] {
        let frames = (0..frames).map(|_| mixer.next_frame());
        frames.fold([0.0; 2], |most, frame| {
            assert!(frame.iter().all(|sample| sample.is_finite()));
            [0, 1].map(|side| frame[side].abs().max(most[side]))
        })
    }

    #[test]
    fn a_thousand_blasts_at_once_neither_clip_nor_crowd_out_the_alarm() {
        let mut mixer = mixer(48_000, 1.0);
        (0..500).for_each(|_| mixer.play(Sound::GreatBlast.into()));
        mixer.play(Cue { gain: 0.1, ..Sound::Alarm.into() });
        (0..500).for_each(|_| mixer.play(Sound::GreatBlast.into()));

        assert_eq!((mixer.voices.len(), mixer.voices.capacity()), (MOST_VOICES, MOST_VOICES));
        assert!(mixer.voices.iter().any(|voice| voice.cue.sound == Sound::Alarm));
        let [left, right] = peaks(&mut mixer, 24_000);
        assert!((0.8..=CEILING + 1e-6).contains(&left.max(right)), "{left}, {right}");
    }

    #[test]
    fn a_cue_comes_from_its_side_after_its_delay_and_lasts_as_long_at_any_rate() {
        for rate in [22_050, 48_000] {
            let mut mixer = mixer(rate, 1.0);
            mixer.play(Cue { pan: -1.0, delay: 0.1, ..Sound::Blast.into() });
            let quiet = peaks(&mut mixer, rate / 10 - 1);
            assert!(quiet.iter().all(|peak| (0.005..0.05).contains(peak)), "{quiet:?}");
            let [left, right] = peaks(&mut mixer, rate / 10);
            assert!(left > 0.18 && right < 0.05, "{left}, {right}");

            peaks(&mut mixer, rate * 79 / 100);
            assert_eq!(mixer.voices.len(), 1);
            peaks(&mut mixer, rate / 50);
            assert!(mixer.voices.is_empty());
        }
    }

    #[test]
    fn half_the_volume_is_a_quarter_of_the_height_and_none_is_silence() {
        let [full, half, none] = [1.0, 0.5, 0.0].map(|volume| {
            let mut mixer = mixer(48_000, volume);
            mixer.play(Sound::Won.into());
            peaks(&mut mixer, 9600)[0]
        });
        assert!(full > 0.1 && (half / full - 0.25).abs() < 1e-3 && none < 1e-9, "{half}, {none}");
    }
}

//! The parts that every sound is built from.

use std::f32::consts::TAU;

/// Samples a second of all that is generated ahead. The mixer fits it to the device.
pub const RATE: f32 = 48_000.0;

/// White noise, and the sound code's random numbers.
#[derive(Clone, Default)]
pub struct Noise(u32);

impl Noise {
    /// From -1 to 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        (self.0 >> 8) as f32 / (1 << 23) as f32 - 1.0
    }
}

/// A sine whose pitch may change at every sample without a click.
#[derive(Clone, Copy, Default)]
pub struct Sine(f64);

impl Sine {
    /// `step` is the frequency divided by the sample rate.
    pub fn next(&mut self, step: f32) -> f32 {
        self.0 = (self.0 + f64::from(step)).fract();
        (self.0 as f32 * TAU).sin()
    }
}

/// A low-pass filter of two poles.
#[derive(Clone, Copy, Default)]
pub struct LowPass([f32; 2]);

impl LowPass {
    /// `cutoff` is the frequency divided by the sample rate.
    pub fn next(&mut self, input: f32, cutoff: f32) -> f32 {
        let pull = (cutoff * TAU).min(1.0);
        // The offset keeps a dying tail out of the subnormal numbers, which are slow.
        self.0[0] += (input + 1e-20 - self.0[0]) * pull;
        self.0[1] += (self.0[0] - self.0[1]) * pull;
        self.0[1]
    }
}

/// Falls from 1 to 1/e in `seconds`.
pub fn decay(time: f32, seconds: f32) -> f32 {
    (-time / seconds).exp()
}

/// A frequency that falls from `from` towards `to`, as a step for [`Sine`] or [`LowPass`].
pub fn glide(time: f32, from: f32, to: f32, seconds: f32) -> f32 {
    (to + (from - to) * decay(time, seconds)) / RATE
}

fn hertz(midi_note: u8) -> f32 {
    440.0 * ((f32::from(midi_note) - 69.0) / 12.0).exp2()
}

/// Samples `wave`, which is given the time. The result starts and ends in silence, and its
/// highest sample is `peak`.
pub fn render(seconds: f32, peak: f32, mut wave: impl FnMut(f32) -> f32) -> Vec<f32> {
    let sample = |index: u32| {
        let time = index as f32 / RATE;
        wave(time) * (time / 0.002).min(1.0) * ((seconds - time) / (seconds * 0.3)).min(1.0)
    };
    let samples: Vec<f32> = (0..(seconds * RATE) as u32).map(sample).collect();
    let highest = samples.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.abs()));
    samples.into_iter().map(|it| it * peak / highest).collect()
}

/// Bells, each struck at a time and on a note, that ring for `ring` seconds. A `shine` of 0 is a
/// pure tone, and one of 2 is brassy.
pub fn bells(notes: &[(f32, u8)], ring: f32, shine: f32, peak: f32) -> Vec<f32> {
    let notes: Vec<_> = notes.iter().map(|&(start, note)| (start, hertz(note))).collect();
    let last = notes.iter().fold(0.0, |last, note| note.0.max(last));
    render(last + ring * 4.0, peak, |time| {
        let struck = notes.iter().filter(|note| note.0 <= time);
        let bell = |&(start, pitch): &(f32, f32)| {
            let (age, turn) = (time - start, (time - start) * pitch * TAU);
            let overtones = (turn * 2.0).sin() * shine * decay(age, ring * 0.6);
            (turn + overtones).sin() * (age / 0.004).min(1.0) * decay(age, ring)
        };
        struck.map(bell).sum()
    })
}

//! Every sound of the game, and its recipe. The tunes are in D, as is the drone under them.

use super::synth::{LowPass, Noise, Sine, bells, decay, glide, render};

/// A wreck from this length up is a capital ship's or a building's.
const GREAT_WRECK: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Shot,
    HeavyShot,
    Blast,
    GreatBlast,
    /// A planet changes hands between others.
    Capture,
    Won,
    Lost,
    Alarm,
    Order,
    Refusal,
    Ping,
    Chat,
    Victory,
    Defeat,
}

impl Sound {
    pub const ALL: [Self; 14] = [
        Self::Shot,
        Self::HeavyShot,
        Self::Blast,
        Self::GreatBlast,
        Self::Capture,
        Self::Won,
        Self::Lost,
        Self::Alarm,
        Self::Order,
        Self::Refusal,
        Self::Ping,
        Self::Chat,
        Self::Victory,
        Self::Defeat,
    ];

    pub fn of_shot(heavy: bool) -> Self {
        if heavy { Self::HeavyShot } else { Self::Shot }
    }

    pub fn of_wreck(length: f32) -> Self {
        if length < GREAT_WRECK { Self::Blast } else { Self::GreatBlast }
    }

    /// It is part of the din of battle, and gives way to whatever tells the player something.
    pub fn is_battle_noise(self) -> bool {
        matches!(self, Self::Shot | Self::HeavyShot | Self::Blast | Self::GreatBlast)
    }

    /// In mono, at [`RATE`](super::synth::RATE).
    pub fn samples(self) -> Vec<f32> {
        match self {
            Self::Shot => zap(0.18, [2100.0, 420.0], 0.1),
            Self::HeavyShot => zap(0.42, [760.0, 95.0], 0.16),
            Self::Blast => blast(0.9, 120.0, 0.2),
            Self::GreatBlast => blast(2.6, 75.0, 0.5),
            Self::Capture => bells(&[(0.0, 69), (0.11, 74)], 0.3, 0.7, 0.2),
            Self::Won => bells(&[(0.0, 69), (0.09, 74), (0.18, 78), (0.27, 81)], 0.3, 0.9, 0.4),
            Self::Lost => bells(&[(0.0, 65), (0.18, 62), (0.36, 56)], 0.35, 1.5, 0.45),
            Self::Alarm => bells(&[(0.0, 81), (0.13, 75), (0.34, 81), (0.47, 75)], 0.08, 2.0, 0.35),
            Self::Order => bells(&[(0.0, 81), (0.05, 86)], 0.035, 0.5, 0.3),
            Self::Refusal => bells(&[(0.0, 55), (0.11, 51)], 0.06, 2.4, 0.35),
            Self::Ping => bells(&[(0.0, 88), (0.28, 88)], 0.22, 0.15, 0.3),
            Self::Chat => bells(&[(0.0, 78)], 0.05, 0.4, 0.2),
            Self::Victory => {
                let call = [(0.0, 62), (0.16, 66), (0.32, 69), (0.48, 74)];
                bells(&[call, [50, 69, 74, 78].map(|note| (0.8, note))].concat(), 0.7, 1.2, 0.6)
            }
            Self::Defeat => {
                let call = [(0.0, 69), (0.35, 65), (0.7, 64)];
                bells(&[call, [50, 53, 62].map(|note| (1.1, note))].concat(), 0.8, 0.9, 0.55)
            }
        }
    }
}

/// Two tones that dive, a little apart so that they beat, after a crack of noise.
fn zap(seconds: f32, [from, to]: [f32; 2], peak: f32) -> Vec<f32> {
    let ([mut low, mut high], mut noise) = ([Sine::default(); 2], Noise::default());
    render(seconds, peak, |time| {
        let step = glide(time, from, to, seconds * 0.22);
        let tone = ((low.next(step) + high.next(step * 1.51) * 0.5) * 1.4).tanh();
        tone * decay(time, seconds * 0.3) + noise.roll() * 0.4 * decay(time, 0.006)
    })
}

/// A thump, under a roar that darkens and crackles as it dies.
fn blast(seconds: f32, thump: f32, peak: f32) -> Vec<f32> {
    let ([mut roar, mut crackle], mut body, mut noise) =
        ([LowPass::default(); 2], Sine::default(), Noise::default());
    render(seconds, peak, |time| {
        let flutter = 1.0 + crackle.next(noise.roll(), glide(time, 60.0, 25.0, seconds)) * 12.0;
        let roar = roar.next(noise.roll(), glide(time, 3400.0, 260.0, seconds * 0.12)) * flutter;
        let thump = body.next(glide(time, thump, thump * 0.45, seconds * 0.12));
        (roar * 4.5 * decay(time, seconds * 0.3) + thump * 0.8 * decay(time, seconds * 0.16)).tanh()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_centred_and_free_of_clicks_at_its_ends() {
        for (index, sound) in Sound::ALL.into_iter().enumerate() {
            assert_eq!(sound as usize, index, "the mixer finds a sound by its number");
            let samples = sound.samples();
            let mean = |of: fn(f32) -> f32| {
                samples.iter().copied().map(of).sum::<f32>() / samples.len() as f32
            };
            let (offset, loudness) = (mean(|it| it), mean(|it| it * it).sqrt());
            assert!((0.015..0.3).contains(&loudness), "{sound:?} has an RMS of {loudness}");
            assert!(offset.abs() < loudness * 0.1, "{sound:?} has an offset of {offset}");
            let ends = [samples[0], samples[samples.len() - 1]];
            assert!(ends.iter().all(|end| end.abs() < 1e-3), "{sound:?} ends in {ends:?}");
        }
    }
}

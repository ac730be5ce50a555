//! Beams and explosions, from the moment they are asked for until they have faded.

use bevy::prelude::*;
use myriad_protocol::{TICKS_PER_SECOND, shots::Volley};

use super::{Clock, ships::Livery};
use crate::render::{
    Detail, Scene,
    scene::{Beam, Blast},
};

/// A volley holds the shots of this many ticks.
const VOLLEY_TICKS: f64 = 3.0;
/// Companions die with their ship, but a few explosions are enough to show it.
const MOST_ECHOES: f32 = 4.0;

/// Each effect is kept with the tick at which it starts.
#[derive(Resource, Default)]
pub(crate) struct Effects {
    beams: Vec<(f64, Beam)>,
    blasts: Vec<(f64, Blast)>,
    now: f64,
    room: usize,
    dice: u32,
}

impl Effects {
    pub(super) fn fire(&mut self, volley: &Volley, livery: &Livery) {
        let first = (f64::from(volley.tick.0) - VOLLEY_TICKS).max(self.now);
        for shot in volley.shots.iter().take(self.room.saturating_sub(self.beams.len())) {
            let Some(&colour) = livery.tints.get(shot.team.index()) else { continue };
            let (width, lifetime) = if shot.heavy { (0.3, 0.34) } else { (0.17, 0.3) };
            let start = first + f64::from(self.roll()) * VOLLEY_TICKS;
            let beam =
                Beam { gun: shot.from, hit: shot.to, progress: 0.0, width, colour, lifetime };
            self.beams.push((start, beam));
        }
    }

    /// Something `size` long is destroyed, and with it the `copies` that stood for its like.
    pub(super) fn wreck(&mut self, at: Vec3, velocity: Vec3, size: f32, colour: Vec3, copies: f32) {
        let (radius, lifetime) = (1.0 + size * 0.9, 0.55 + size * 0.12);
        let blast =
            Blast { centre: at, progress: 0.0, drift: velocity * 0.15, radius, colour, lifetime };
        let echoes = (copies - 1.0).clamp(0.0, MOST_ECHOES) as u32;
        // A capital ship goes up in a chain of explosions.
        let aftershocks = (size * 0.5) as u32;
        self.blast(0.0, blast);
        for _ in 0..echoes {
            let (delay, centre) = (self.roll() * 0.3, at + self.scatter() * (2.5 + copies.sqrt()));
            self.blast(delay, Blast { centre, ..blast });
        }
        for _ in 0..aftershocks {
            let (delay, centre) = (self.roll() * 0.6, at + self.scatter() * size * 0.5);
            self.blast(delay, Blast { centre, radius: radius * 0.45, lifetime: 0.7, ..blast });
        }
    }

    fn blast(&mut self, delay_seconds: f32, blast: Blast) {
        if self.blasts.len() < self.room {
            self.blasts
                .push((self.now + f64::from(delay_seconds * TICKS_PER_SECOND as f32), blast));
        }
    }

    /// From 0 to 1.
    fn roll(&mut self) -> f32 {
        self.dice = self.dice.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        (self.dice >> 8) as f32 / (1 << 24) as f32
    }

    fn scatter(&mut self) -> Vec3 {
        vec3(self.roll(), self.roll(), self.roll()) * 2.0 - 1.0
    }
}

pub(super) fn keep_time(clock: Res<Clock>, detail: Res<Detail>, mut effects: ResMut<Effects>) {
    (effects.now, effects.room) = (clock.ticks(), detail.effects);
}

pub(super) fn show(mut effects: ResMut<Effects>, mut scene: ResMut<Scene>) {
    let now = effects.now;
    let progress =
        |start: f64, lifetime: f32| (now - start) as f32 / (lifetime * TICKS_PER_SECOND as f32);
    age(&mut effects.beams, scene.beams.edit(), |start, beam| {
        beam.progress = progress(start, beam.lifetime);
        beam.progress
    });
    age(&mut effects.blasts, scene.blasts.edit(), |start, blast| {
        blast.progress = progress(start, blast.lifetime);
        blast.progress
    });
}

/// Drops the effects that are over, and lists those that have started.
fn age<T: Copy>(all: &mut Vec<(f64, T)>, shown: &mut Vec<T>, advance: impl Fn(f64, &mut T) -> f32) {
    shown.clear();
    all.retain_mut(|(start, effect)| {
        let progress = advance(*start, effect);
        if (0.0..1.0).contains(&progress) {
            shown.push(*effect);
        }
        progress < 1.0
    });
}

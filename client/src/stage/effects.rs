//! Beams and explosions, from the moment they are asked for until they have faded.

use bevy::prelude::*;
use myriad_protocol::{TICKS_PER_SECOND, Tick, shots::Volley};

use super::{Arrivals, Clock, ships::Livery};
use crate::render::{
    Detail, Dice, Scene,
    layers::{beams::Beam, blasts::Blast},
};

/// A volley holds the shots of this many ticks.
const VOLLEY_TICKS: f32 = 3.0;
/// Companions die with their ship, but a few explosions are enough to show it.
const MOST_ECHOES: f32 = 4.0;

#[derive(Resource, Default)]
pub(crate) struct Effects {
    beams: Pool<Beam>,
    blasts: Pool<Blast>,
    dice: Dice,
}

/// Effects of one kind, each with the ticks at which it starts and ends.
struct Pool<T> {
    effects: Vec<(f64, f64, T)>,
    now: f64,
    room: usize,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { effects: Vec::new(), now: 0.0, room: 0 }
    }
}

impl<T: Copy> Pool<T> {
    fn advance(&mut self, now: f64, room: usize) {
        (self.now, self.room) = (now, room);
        self.effects.retain(|&(_, end, _)| now < end);
    }

    /// After a slow frame much is over before it is seen, and must not crowd out what is not.
    fn add(&mut self, tick: Tick, delay_ticks: f32, seconds: f32, effect: T) {
        let start = f64::from(tick.0) + f64::from(delay_ticks);
        let end = start + f64::from(seconds * TICKS_PER_SECOND as f32);
        if self.now < end && self.effects.len() < self.room {
            self.effects.push((start, end, effect));
        }
    }

    /// Those that have started, each with its progress from 0 to 1.
    fn running(&self) -> impl Iterator<Item = (f32, T)> {
        let started = self.effects.iter().filter(|&&(start, ..)| start <= self.now);
        started.map(|&(start, end, effect)| (((self.now - start) / (end - start)) as f32, effect))
    }
}

impl Effects {
    fn fire(&mut self, volley: &Volley, livery: &Livery) {
        for shot in &volley.shots {
            let Some(&colour) = livery.tints.get(shot.team.index()) else { continue };
            let (width, seconds) = if shot.heavy { (0.3, 0.34) } else { (0.17, 0.3) };
            let beam = Beam {
                gun: shot.from,
                hit: shot.to,
                progress: 0.0,
                width,
                colour: colour.extend(1.0),
            };
            let delay = -self.dice.roll() * VOLLEY_TICKS;
            self.beams.add(volley.tick, delay, seconds, beam);
        }
    }

    /// Something `size` long is destroyed, and with it the `copies` that stood for its like.
    pub(super) fn wreck(
        &mut self,
        tick: Tick,
        at: Vec3,
        velocity: Vec3,
        size: f32,
        colour: Vec3,
        copies: f32,
    ) {
        let (radius, seconds) = (1.0 + size * 0.9, 0.55 + size * 0.12);
        let blast = Blast {
            centre: at,
            progress: 0.0,
            drift: velocity * 0.15,
            radius,
            colour: colour.extend(1.0),
        };
        self.blasts.add(tick, 0.0, seconds, blast);
        for _ in 0..(copies - 1.0).clamp(0.0, MOST_ECHOES) as u32 {
            let (delay, centre) =
                (self.dice.roll() * 9.0, at + self.dice.scatter() * (2.5 + copies.sqrt()));
            self.blasts.add(tick, delay, seconds, Blast { centre, ..blast });
        }
        // A capital ship goes up in a chain of explosions.
        for _ in 0..(size * 0.5).min(12.0) as u32 {
            let (delay, centre) = (self.dice.roll() * 18.0, at + self.dice.scatter() * size * 0.5);
            self.blasts.add(tick, delay, 0.7, Blast { centre, radius: radius * 0.45, ..blast });
        }
    }
}

pub(super) fn advance(
    clock: Res<Clock>,
    detail: Res<Detail>,
    livery: Res<Livery>,
    mut arrivals: ResMut<Arrivals>,
    mut effects: ResMut<Effects>,
) {
    effects.beams.advance(clock.ticks(), detail.effects);
    effects.blasts.advance(clock.ticks(), detail.effects);
    for volley in arrivals.volleys.drain(..) {
        effects.fire(&volley, &livery);
    }
}

pub(super) fn show(effects: Res<Effects>, mut scene: ResMut<Scene>) {
    scene.show(effects.beams.running().map(|(progress, beam)| Beam { progress, ..beam }));
    scene.show(effects.blasts.running().map(|(progress, blast)| Blast { progress, ..blast }));
}

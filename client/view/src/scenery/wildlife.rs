//! Brings the creatures' straight legs to life: they bank into turns, swim, grow and fade.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use myriad_protocol::{Creature, CreatureId, Leg, Moment, Mood, Species, TICKS_PER_SECOND, Ticks};

use super::records::Figure;
use super::styles::linear;
use crate::WarView;

/// A creature is drawn this many seconds behind its leg, which rounds the corners.
const LAG: f32 = 0.35;
const FADE_SECONDS: f32 = 0.9;
/// A spore turns once in eight breaths, so a stroke can start again after that many.
const STROKES: f32 = 8.0 * TAU;

/// Those in sight, with any that are still fading out.
#[derive(Default)]
pub struct ShownCreatures {
    creatures: BTreeMap<CreatureId, ShownCreature>,
    then: Option<Moment>,
}

#[derive(Clone, Copy)]
struct ShownCreature {
    creature: Creature,
    is_gone: bool,
    position: Vec3,
    heading: Vec3,
    stroke: f32,
    /// These follow the creature's own with a delay, and are 0 to 1.
    presence: f32,
    growth: f32,
    arousal: f32,
}

impl ShownCreatures {
    /// Moves them on to `now`. `has_news` says that the state is new since the last call.
    pub fn advance(&mut self, war: &WarView, now: Moment, has_news: bool) {
        let ticks = |at: Moment| f64::from(at.tick.0) + f64::from(at.fraction);
        let elapsed = self.then.replace(now).map_or(0.0, |then| ticks(now) - ticks(then));
        let has_jumped = elapsed.abs() > f64::from(2 * Leg::TIME.0);
        if has_jumped {
            self.creatures.clear();
        }
        if has_jumped || has_news {
            self.follow(war, now);
        }
        let seconds = elapsed.max(0.0) as f32 / TICKS_PER_SECOND as f32;
        self.creatures.retain(|_, it| {
            it.advance(now, seconds);
            !it.is_gone || it.presence > 0.0
        });
    }

    /// They are at their brightest, for a renderer to dim with distance.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        self.creatures.values().map(ShownCreature::figure)
    }

    /// The same as they will be a little later, for a renderer that is told of them only so often.
    pub fn figures_after(&self, ticks: Ticks) -> impl Iterator<Item = Figure> {
        let now = self.then.unwrap_or_default();
        self.creatures.values().copied().map(move |mut it| {
            it.advance(Moment { tick: now.tick + ticks, ..now }, ticks.seconds());
            it.figure()
        })
    }

    fn follow(&mut self, war: &WarView, now: Moment) {
        // Those who are there when the picture begins, or jumps, do not fade in.
        let presence = f32::from(self.creatures.is_empty());
        self.creatures.values_mut().for_each(|it| it.is_gone = true);
        for &creature in &war.state.wildlife.creatures {
            let new = || ShownCreature::new(creature, now, presence);
            let it = self.creatures.entry(creature.id).or_insert_with(new);
            if it.creature.species != creature.species {
                *it = new();
            }
            (it.creature, it.is_gone) = (creature, false);
        }
    }
}

impl ShownCreature {
    fn new(creature: Creature, now: Moment, presence: f32) -> Self {
        let (leg, quirk) = (creature.leg, f32::from(creature.id.0));
        let any_way = Vec3::new(quirk.cos(), 0.0, quirk.sin());
        Self {
            creature,
            is_gone: false,
            position: leg.position(now),
            heading: (leg.destination() - leg.origin()).normalize_or(any_way),
            stroke: quirk % STROKES,
            presence,
            growth: f32::from(creature.size) / f32::from(Creature::FULL_SIZE),
            arousal: 0.0,
        }
    }

    fn advance(&mut self, now: Moment, seconds: f32) {
        let Creature { leg, mood, size, species, .. } = self.creature;
        let ease = |lag: f32| seconds / (seconds + lag);
        let way = leg.position(now) - self.position;
        self.position += way * ease(LAG);
        let speed = way.length() / LAG;
        if speed > 0.5 {
            // It stays nearly level, since it is painted as seen from above.
            let wanted = (way * vec3(1.0, 0.3, 1.0)).normalize();
            self.heading =
                self.heading.rotate_towards(wanted, self.heading.angle_between(wanted) * ease(LAG));
        }
        let rate = if species == Species::Spore { 0.7 } else { 1.6 + speed.min(15.0) * 0.45 };
        self.stroke = (self.stroke + rate * seconds) % STROKES;
        self.growth += (f32::from(size) / f32::from(Creature::FULL_SIZE) - self.growth) * ease(1.5);
        self.arousal += (f32::from(mood != Mood::Calm) - self.arousal) * ease(0.5);
        let fade = if self.is_gone { -seconds } else { seconds } / FADE_SECONDS;
        self.presence = (self.presence + fade).clamp(0.0, 1.0);
    }

    fn figure(&self) -> Figure {
        let kind = self.creature.species;
        let species = Species::ALL.iter().position(|&known| known == kind).unwrap_or_default();
        let radius = [2.8, 3.6, 8.5][species] * (0.55 + 0.45 * self.growth.min(1.0));
        let glow = self.presence * (1.0 + 0.7 * self.arousal);
        Figure {
            centre: self.position,
            radius: radius * (0.6 + 0.4 * self.presence),
            heading: self.heading,
            stroke: self.stroke,
            light: linear(kind.colour()) * glow,
            species: species as u32,
        }
    }
}

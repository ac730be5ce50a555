//! Brings the creatures' straight legs to life: they bank into turns, swim, grow and fade.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use bevy::prelude::*;
use myriad_protocol::{Creature, CreatureId, Leg, Moment, Mood, Species};

use super::ships::linear;
use crate::render::Scene;
use crate::render::layers::Figure;
use crate::state::{ShownWar, Viewport, WarChange};

/// A creature is drawn this many seconds behind its leg, which rounds the corners.
const LAG: f32 = 0.35;
const FADE_SECONDS: f32 = 0.9;
/// A spore turns once in eight breaths, so a stroke can start again after that many.
const STROKES: f32 = 8.0 * TAU;
/// A creature this many points outside the window may still reach into it.
const MARGIN: f32 = 12.0;

/// Those in sight, with any that are still fading out.
#[derive(Default)]
pub(super) struct ShownCreatures {
    creatures: BTreeMap<CreatureId, ShownCreature>,
    then: Option<Moment>,
}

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
    fn follow(&mut self, war: &ShownWar) {
        // Those who are there when the picture begins, or jumps, do not fade in.
        let presence = f32::from(self.creatures.is_empty());
        self.creatures.values_mut().for_each(|it| it.is_gone = true);
        for &creature in &war.state.wildlife.creatures {
            let new = || ShownCreature::new(creature, war.now, presence);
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
        self.presence = (self.presence + fade).min(1.0);
    }

    fn figure(&self, viewport: &Viewport) -> Option<Figure> {
        let kind = self.creature.species;
        let species = Species::ALL.iter().position(|&known| known == kind)?;
        let radius = [2.8, 3.6, 8.5][species] * (0.55 + 0.45 * self.growth.min(1.0));
        // From afar they are a backdrop to the war, and must not be taken for ships.
        let glow = self.presence * (1.0 + 0.7 * self.arousal) * (0.85 - 0.4 * viewport.remoteness);
        viewport.find(self.position, 2.5 * radius, MARGIN).map(|_| Figure {
            centre: self.position,
            radius: radius * (0.6 + 0.4 * self.presence),
            heading: self.heading,
            stroke: self.stroke,
            light: linear(kind.colour()) * glow,
            species: species as u32,
        })
    }
}

pub(super) fn show(
    war: Res<ShownWar>,
    viewport: Res<Viewport>,
    mut changes: MessageReader<WarChange>,
    mut shown: Local<ShownCreatures>,
    mut scene: ResMut<Scene>,
) {
    let ticks = |at: Moment| f64::from(at.tick.0) + f64::from(at.fraction);
    let elapsed = shown.then.replace(war.now).map_or(0.0, |then| ticks(war.now) - ticks(then));
    let steps: Vec<_> = changes.read().collect();
    let has_jumped =
        steps.contains(&&WarChange::Began) || elapsed.abs() > f64::from(2 * Leg::TIME.0);
    if has_jumped {
        shown.creatures.clear();
    }
    if has_jumped || !steps.is_empty() {
        shown.follow(&war);
    }
    let seconds = elapsed.max(0.0) as f32 / myriad_protocol::TICKS_PER_SECOND as f32;
    shown.creatures.retain(|_, it| {
        it.advance(war.now, seconds);
        !it.is_gone || it.presence > 0.0
    });
    scene.show(shown.creatures.values().filter_map(|it| it.figure(&viewport)));
}

//! Brings the creatures' straight legs to life: they bank into turns, swim, grow and fade.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use bevy::prelude::*;
use myriad_protocol::{Creature, CreatureId, Leg, Moment, Mood, Species};

use crate::render::Scene;
use crate::render::layers::creatures::Figure;
use crate::state::{Lens, Progress, War};

/// A creature is drawn this many seconds behind its leg, which rounds the corners.
const LAG: f32 = 0.35;
const FADE_SECONDS: f32 = 0.9;
/// A spore turns once in eight breaths, so a stroke can start again after that many.
const STROKES: f32 = 8.0 * TAU;
/// A creature this many points outside the window may still reach into it.
const MARGIN: f32 = 12.0;

/// Those on the stage, with any that are still fading from it.
#[derive(Resource, Default)]
pub(super) struct Menagerie {
    actors: BTreeMap<CreatureId, Actor>,
    then: Option<Moment>,
}

struct Actor {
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

impl Menagerie {
    fn take_roll(&mut self, war: &War) {
        // Those who are there when the picture begins, or jumps, do not fade in.
        let presence = f32::from(self.actors.is_empty());
        self.actors.values_mut().for_each(|actor| actor.is_gone = true);
        for &creature in &war.state.wildlife.creatures {
            let new = || Actor::new(creature, war.now, presence);
            let actor = self.actors.entry(creature.id).or_insert_with(new);
            if actor.creature.species != creature.species {
                *actor = new();
            }
            (actor.creature, actor.is_gone) = (creature, false);
        }
    }
}

impl Actor {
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

    fn figure(&self, lens: &Lens) -> Option<Figure> {
        let kind = self.creature.species;
        let species = Species::ALL.iter().position(|&known| known == kind)?;
        let radius = [2.8, 3.6, 8.5][species] * (0.55 + 0.45 * self.growth.min(1.0));
        let seen = lens.sight(self.position)?;
        let [r, g, b] = kind.colour();
        let colour = LinearRgba::from(Srgba::rgb_u8(r, g, b)).to_vec3();
        // From afar they are a backdrop to the war, and must not be taken for ships.
        let glow = self.presence * (1.0 + 0.7 * self.arousal) * (0.85 - 0.4 * lens.remoteness);
        lens.shows(seen.at, MARGIN + 2.5 * radius * seen.scale).then_some(Figure {
            centre: self.position,
            radius: radius * (0.6 + 0.4 * self.presence),
            heading: self.heading,
            stroke: self.stroke,
            light: colour * glow,
            species: species as u32,
        })
    }
}

pub(super) fn show(
    war: Res<War>,
    lens: Res<Lens>,
    mut progress: MessageReader<Progress>,
    mut menagerie: ResMut<Menagerie>,
    mut scene: ResMut<Scene>,
) {
    let ticks = |at: Moment| f64::from(at.tick.0) + f64::from(at.fraction);
    let elapsed = menagerie.then.replace(war.now).map_or(0.0, |then| ticks(war.now) - ticks(then));
    let steps: Vec<_> = progress.read().collect();
    let has_jumped =
        steps.contains(&&Progress::Began) || elapsed.abs() > f64::from(2 * Leg::TIME.0);
    if has_jumped {
        menagerie.actors.clear();
    }
    if has_jumped || !steps.is_empty() {
        menagerie.take_roll(&war);
    }
    let seconds = elapsed.max(0.0) as f32 / myriad_protocol::TICKS_PER_SECOND as f32;
    menagerie.actors.retain(|_, actor| {
        actor.advance(war.now, seconds);
        !actor.is_gone || actor.presence > 0.0
    });
    scene.show(menagerie.actors.values().filter_map(|actor| actor.figure(&lens)));
}

//! One creature's turn, and the parts of it that all species share: moving, paying and breeding.

use glam::{Vec2, Vec3Swizzles};
use myriad_protocol::trig::Angle;
use myriad_protocol::{Leg, Mood, Species};

use super::ecology::{Ecology, Egg, Life};
use super::energy::{Energy, Store};
use super::habitat::{scatter, unit};
use super::neighbours::Neighbours;
use super::rules::SpeciesRules;
use super::surroundings::Surroundings;
use crate::combat::Hit;
use crate::random::{Purpose, Random};

/// The turns, in radians, that a creature tries when its way is blocked.
const SWERVES: [f32; 6] = [0.0, 0.8, -0.8, 1.7, -1.7, 3.1];
/// An overlap smaller than this is lost in the rounding of a leg.
const SNUG: f32 = 0.25;

pub(super) struct Turn<'a> {
    pub ecology: &'a mut Ecology,
    pub me: usize,
    pub around: &'a Surroundings<'a>,
    pub hits: &'a mut Vec<Hit>,
    pub rules: &'a SpeciesRules,
    pub place: Vec2,
    pub random: Random,
    grid: &'a Neighbours,
}

/// What a creature means to do until its next turn.
pub(super) struct Intent {
    pub mood: Mood,
    pub step: Vec2,
    /// `None` keeps it level with the planets around.
    pub height: Option<f32>,
}

impl<'a> Turn<'a> {
    pub(super) fn new(
        ecology: &'a mut Ecology,
        me: usize,
        around: &'a Surroundings<'a>,
        grid: &'a Neighbours,
        hits: &'a mut Vec<Hit>,
    ) -> Self {
        let Life { shown, place, .. } = ecology.lives[me];
        let random = around.constants.random(shown.id.0.into(), around.now, Purpose::Wildlife);
        let rules = around.rules.of(shown.species);
        Self { ecology, me, around, hits, rules, place, random, grid }
    }

    pub(super) fn life(&mut self) -> &mut Life {
        &mut self.ecology.lives[self.me]
    }

    /// Feeds, moves, and pays for it.
    pub(super) fn live(&mut self) {
        let intent = match self.life().shown.species {
            Species::Spore => self.bask(),
            Species::Grazer => self.graze(),
            Species::Hunter => self.hunt(),
        };
        let moved = self.travel(&intent) / self.around.habitat.scale;
        let effort = Energy::from(self.rules.effort).times(moved);
        for cost in [self.rules.upkeep.per_turn(), effort] {
            let spent = self.life().energy.take(cost);
            self.ecology.books.burn(spent);
        }
    }

    /// A spore casts its seed about. An animal gives birth where it is, if it has a territory.
    pub(super) fn breed(&mut self) -> Option<Egg> {
        if !self.is_full() {
            return None;
        }
        let (Life { shown, zone, .. }, rules) = (&self.ecology.lives[self.me], self.rules);
        let (species, zone) = (shown.species, *zone);
        let place = if species == Species::Spore {
            let is_far = self.random.unit() < self.around.rules.far_seeds;
            let reach = self.scaled(if is_far { rules.range } else { 2.0 * rules.territory });
            Some(self.place + scatter(reach, &mut self.random))
                .filter(|&place| self.around.is_clear(place, place, rules.radius + SNUG))?
        } else {
            self.others(species, rules.territory).next().is_none().then_some(self.place)?
        };
        Some(Egg { species, place, zone, energy: self.life().energy.take(rules.young.into()) })
    }

    pub(super) fn finish(&mut self) {
        let life = &mut self.ecology.lives[self.me];
        life.shown.size = self.rules.size(&life.energy);
    }

    pub(super) fn is_full(&self) -> bool {
        self.ecology.lives[self.me].energy.level() >= self.rules.breeds_at.into()
    }

    /// A length from the rules, in this galaxy.
    pub(super) fn scaled(&self, length: f32) -> f32 {
        length * self.around.habitat.scale
    }

    /// The farthest that it can go in a turn.
    pub(super) fn stride(&self) -> f32 {
        self.scaled(self.rules.speed * Leg::TIME.seconds())
    }

    /// Those of a species within a length from the rules of `place`, with their indices.
    pub(super) fn living(
        &self,
        species: Species,
        place: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = (usize, &Life)> {
        let near = self.grid.around(species, place, self.scaled(reach));
        near.map(|index| (index, &self.ecology.lives[index])).filter(|(_, life)| life.is_alive())
    }

    /// The same around this creature, without it.
    pub(super) fn others(
        &self,
        species: Species,
        reach: f32,
    ) -> impl Iterator<Item = (usize, &Life)> {
        self.living(species, self.place, reach).filter(|&(index, _)| index != self.me)
    }

    /// Keeps the part of a meal that can be digested, and returns how much that was.
    pub(super) fn eat(&mut self, mut meal: Store) -> Energy {
        let kept = meal.take(meal.level().times(self.around.rules.digestion));
        let gain = kept.level();
        self.life().energy.absorb(kept);
        self.ecology.books.burn(meal);
        gain
    }

    /// Ambles on, at a share of its top speed.
    pub(super) fn wander(&mut self, pace: f32) -> Intent {
        let heading = self.life().heading;
        Intent::to(Mood::Calm, self.veer(heading, 0.45) * self.stride() * pace)
    }

    /// `way`, turned at random by up to `radians`.
    pub(super) fn veer(&mut self, way: Vec2, radians: f32) -> Vec2 {
        unit(Angle::from_radians(self.random.between([-radians, radians]))).rotate(way)
    }

    /// Sets the next leg, which ends clear of other creatures and crosses no obstacle. Returns its
    /// length.
    fn travel(&mut self, intent: &Intent) -> f32 {
        let (around, place, radius) = (self.around, self.place, self.rules.radius);
        let wanted = intent.step.clamp_length_max(self.stride());
        let step = wanted + self.elbow_room(place + wanted);
        let mut swerves = SWERVES.iter().map(|&by| unit(Angle::from_radians(by)).rotate(step));
        // Rounding may have left it a hair inside the margin that it asks of the leg's end.
        let is_open = |step: &Vec2| {
            around.is_clear(place, place + *step, radius - 2.0 * SNUG)
                && around.is_clear(place + *step, place + *step, radius)
        };
        let step = (step != Vec2::ZERO).then(|| swerves.find(is_open)).flatten();

        let climb = self.stride().max(self.scaled(self.rules.radius));
        let life = self.life();
        let from = life.shown.leg.destination();
        let mut to = from;
        if let Some(step) = step {
            to = around.lift(place + step, life.shown.id);
            to.y = intent.height.unwrap_or(to.y).clamp(from.y - climb, from.y + climb);
            life.heading = step.normalize_or(life.heading);
            life.zone = around.constants.nearest.zone_of(to, life.zone);
        }
        (life.shown.mood, life.shown.leg) = (intent.mood, Leg::new(from, to, around.now));
        life.place = life.shown.leg.destination().xz();
        life.place.distance(place)
    }

    /// The push that takes it out of every creature that it would overlap at `goal`.
    fn elbow_room(&mut self, goal: Vec2) -> Vec2 {
        let aside = unit(Angle(self.random.word()));
        let mut push = Vec2::ZERO;
        for species in Species::ALL {
            let apart = self.scaled(self.rules.radius + self.around.rules.of(species).radius);
            for index in self.grid.around(species, goal, apart).filter(|&index| index != self.me) {
                let offset = goal - self.ecology.lives[index].place;
                let overlap = apart - offset.length();
                if overlap > SNUG {
                    push += offset.normalize_or(aside) * overlap;
                }
            }
        }
        push
    }
}

impl Intent {
    pub(super) fn to(mood: Mood, step: Vec2) -> Self {
        Self { mood, step, height: None }
    }

    pub(super) fn stay(mood: Mood) -> Self {
        Self::to(mood, Vec2::ZERO)
    }
}

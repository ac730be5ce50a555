//! What each species does with its turn.

use glam::{Vec2, Vec3Swizzles};
use myriad_protocol::{Leg, Mood, Species, Ticks};

use super::ecology::Life;
use super::energy::{Energy, Store};
use super::surroundings::Prey;
use super::turn::{Intent, Turn};
use crate::combat::Hit;

/// A creature can eat what is within this many times the sum of their radii.
const JAWS: f32 = 1.6;
/// A grazer notices a hunter at this share of the range at which it sees food.
const WARINESS: f32 = 0.6;
/// Grazers keep this far from a planet that has a garrison.
const SHYNESS: f32 = 55.0;
/// A hunter sees a grazer without company at only this share of its range. That is what spares the
/// last of them.
const STRAY: f32 = 0.35;
/// A hunter that is this near to a trader bites it.
const LUNGE: f32 = 9.0;

impl Turn<'_> {
    /// A spore shares the light with those around it.
    pub(super) fn bask(&mut self) -> Intent {
        if !self.is_full() {
            let rivals = self.others(Species::Spore, self.rules.territory).count();
            let share = self.around.habitat.light(self.place) / (1 + rivals) as f32;
            let light = self.ecology.books.shine(self.rules.intake.per_turn().times(share));
            self.life().energy.absorb(light);
        }
        self.wander(1.0)
    }

    pub(super) fn graze(&mut self) -> Intent {
        let (place, zone) = (self.place, self.life().zone);
        let garrison = self.around.garrison(zone);
        let is_guarded = |spot: Vec2| garrison.is_some_and(|at| at.distance(spot) < SHYNESS);
        let hunters = self.others(Species::Hunter, self.rules.range * WARINESS);
        // Where it is, and not where it is going, which in a chase is beyond the grazer.
        let now = self.around.now.into();
        let hunter = nearest(hunters, place).map(|(_, it)| it.shown.leg.position(now).xz());
        if let Some(danger) = hunter.or(garrison.filter(|_| is_guarded(place))) {
            let away = (place - danger).normalize_or(Vec2::X);
            return Intent::to(Mood::Fleeing, self.veer(away, 0.7) * self.stride());
        }
        if self.is_full() {
            return self.wander(0.6);
        }
        let (spores, jaws) = (self.around.rules.of(Species::Spore), self.jaws(Species::Spore));
        let is_feeding = self.life().shown.mood == Mood::Feeding;
        let meals = self.others(Species::Spore, self.rules.range).filter(|(_, spore)| {
            // It finishes what it is eating, but goes out of its way for no seedling.
            let is_begun = is_feeding && spore.place.distance(place) <= jaws;
            let least = if is_begun { self.root(spore) } else { (2 * spores.young).into() };
            spore.energy.level() > least && !is_guarded(spore.place)
        });
        match nearest(meals, place).map(|(index, spore)| (index, spore.place - place)) {
            Some((index, way)) if way.length() <= jaws => {
                let spore = &self.ecology.lives[index];
                let spare = Energy(spore.energy.level().0.saturating_sub(self.root(spore).0));
                let bite =
                    self.ecology.lives[index].energy.take(self.rules.intake.per_turn().min(spare));
                let is_finished = bite.level() == spare;
                self.eat(bite);
                Intent::stay(if is_finished { Mood::Calm } else { Mood::Feeding })
            }
            Some((_, way)) => {
                let step = way - way.normalize() * jaws / JAWS;
                Intent::to(Mood::Calm, step.clamp_length_max(0.6 * self.stride()))
            }
            None => self.wander(0.6),
        }
    }

    pub(super) fn hunt(&mut self) -> Intent {
        let (now, place, range) = (self.around.now, self.place, self.rules.range);
        if self.is_full() || now < self.life().digests_until {
            return self.wander(0.3);
        }
        let in_sight = || self.others(Species::Grazer, range);
        let reach = self.scaled(if in_sight().nth(2).is_some() { range } else { range * STRAY });
        let grazer = nearest(in_sight(), place).map(|(index, grazer)| {
            let leg = grazer.shown.leg;
            (index, leg.position(now.into()).xz() - place, (leg.destination() - leg.origin()).xz())
        });
        let grazer = grazer.filter(|(_, way, _)| way.length() <= reach);

        let Life { shown, zone, .. } = self.ecology.lives[self.me];
        let nearer = grazer.map_or(self.scaled(range), |(_, way, _)| way.length());
        if let Some(trader) = self.around.prey(zone, shown.leg.destination(), nearer) {
            return self.raid(&trader);
        }
        match grazer {
            Some((index, way, _)) if way.length() <= self.jaws(Species::Grazer) => {
                let meal = self.ecology.lives[index].energy.take(Energy(u64::MAX));
                self.feast(meal)
            }
            Some((_, way, flight)) => Intent::to(Mood::Chasing, way + flight),
            None => self.wander(0.45),
        }
    }

    /// What a grazer leaves of a spore. Only a thicket can be thinned, or a herd would eat every
    /// field bare and then starve.
    fn root(&self, spore: &Life) -> Energy {
        let (wildlife, spores) = (self.around.rules, self.around.rules.of(Species::Spore));
        let stand = self.living(Species::Spore, spore.place, spores.territory).count();
        if stand > wildlife.thicket.into() { Energy(0) } else { spores.young.into() }
    }

    fn raid(&mut self, trader: &Prey) -> Intent {
        let wildlife = self.around.rules;
        if trader.distance > self.scaled(LUNGE) {
            let ahead = trader.course.position_at(self.around.now + Leg::TIME);
            return Intent {
                mood: Mood::Chasing,
                step: ahead.xz() - self.place,
                height: Some(ahead.y),
            };
        }
        let zone = self.life().zone;
        self.hits.push(Hit { victim: trader.target, damage: wildlife.bite, zone, shot: None });
        let meal = self.ecology.books.plunder(wildlife.trader_energy.into());
        self.feast(meal)
    }

    /// A hunter swallows its meal at once, and leaves others in peace until it has digested it.
    fn feast(&mut self, meal: Store) -> Intent {
        let turns = self.eat(meal).0 / self.rules.intake.per_turn().0;
        let rest = Ticks((turns as u32).saturating_mul(Leg::TIME.0));
        self.life().digests_until = self.around.now + rest;
        Intent::stay(Mood::Feeding)
    }

    fn jaws(&self, food: Species) -> f32 {
        self.scaled(JAWS * (self.rules.radius + self.around.rules.of(food).radius))
    }
}

fn nearest<'a>(
    lives: impl Iterator<Item = (usize, &'a Life)>,
    to: Vec2,
) -> Option<(usize, &'a Life)> {
    lives.min_by_key(|(_, life)| life.place.distance_squared(to).to_bits())
}

//! Every creature and its energy, and the round in which they take their turns.

use glam::{Vec2, Vec3Swizzles};
use myriad_protocol::trig::Angle;
use myriad_protocol::{Creature, CreatureId, Leg, Mood, PlanetId, Species, Tick, Ticks};
use serde::{Deserialize, Serialize};

use super::energy::{Books, Energy, Store};
use super::habitat::{scatter, unit};
use super::neighbours::Neighbours;
use super::surroundings::Surroundings;
use super::turn::Turn;
use crate::combat::Hit;
use crate::random::{Purpose, Random};

/// A share of the creatures take their turn this often, so that each has one for every leg.
pub(super) const STEP: Ticks = Ticks(3);
const STEPS_PER_ROUND: u32 = Leg::TIME.0 / STEP.0;
/// Far more than the usual sunlight feeds. It bounds what generous rules can cost.
const MOST_CREATURES: usize = 8000;
/// Tries at finding a place for one of the first creatures.
const DARTS: usize = 20;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Ecology {
    /// By ascending id.
    pub lives: Vec<Life>,
    pub books: Books,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Life {
    pub shown: Creature,
    /// Where its leg ends, from above.
    pub place: Vec2,
    pub heading: Vec2,
    pub zone: PlanetId,
    /// It dies when this is empty.
    pub energy: Store,
    pub digests_until: Tick,
}

/// A creature that is about to be born.
pub(super) struct Egg {
    pub species: Species,
    pub place: Vec2,
    pub zone: PlanetId,
    pub energy: Store,
}

impl Life {
    pub(super) fn is_alive(&self) -> bool {
        self.energy.level() > Energy(0)
    }
}

impl Ecology {
    /// The first creatures: the same in every team's share of the map, and the only gift ever.
    pub(super) fn stock(around: &Surroundings) -> Self {
        let (mut ecology, habitat) = (Self::default(), around.habitat);
        let mut random = around.constants.random(0, Tick(0), Purpose::Wildlife);
        for &field in habitat.fields.iter().step_by(habitat.turns.len()) {
            for species in Species::ALL {
                let rules = around.rules.of(species);
                for _ in 0..rules.start {
                    let copies = |place| habitat.turns.iter().map(move |turn| turn.rotate(place));
                    let mut darts =
                        (0..DARTS).map(|_| field + scatter(habitat.field_radius, &mut random));
                    let is_free = |&place: &Vec2| {
                        copies(place).all(|copy| around.is_clear(copy, copy, rules.radius))
                    };
                    let Some(place) = darts.find(is_free) else { continue };
                    let amount =
                        rules.young + random.below((rules.breeds_at - rules.young) as usize) as u32;
                    for place in copies(place).take(ecology.room()) {
                        let energy = ecology.books.endow(amount.into());
                        let egg = Egg { species, place, zone: PlanetId(0), energy };
                        ecology.hatch(egg, around, &mut random);
                    }
                }
            }
        }
        ecology
    }

    /// Gives the creatures that are due their turns. Hunters' bites go to `hits`.
    pub(super) fn step(
        &mut self,
        around: &Surroundings,
        grid: &mut Neighbours,
        hits: &mut Vec<Hit>,
    ) {
        grid.index(&self.lives);
        let due = around.now.0 / STEP.0 % STEPS_PER_ROUND;
        let mut eggs = Vec::new();
        for me in 0..self.lives.len() {
            let life = &self.lives[me];
            if u32::from(life.shown.id.0) % STEPS_PER_ROUND == due && life.is_alive() {
                let has_room = eggs.len() < self.room();
                let mut turn = Turn::new(self, me, around, grid, hits);
                turn.live();
                let egg = has_room.then(|| turn.breed()).flatten();
                turn.finish();
                eggs.extend(egg.map(|egg| (egg, turn.random)));
            }
        }
        self.lives.retain(Life::is_alive);
        for (egg, mut random) in eggs {
            self.hatch(egg, around, &mut random);
        }
    }

    /// What the living hold between them.
    pub(super) fn energy(&self) -> u64 {
        self.lives.iter().map(|life| life.energy.level().0).sum()
    }

    fn room(&self) -> usize {
        MOST_CREATURES.saturating_sub(self.lives.len())
    }

    fn hatch(&mut self, egg: Egg, around: &Surroundings, random: &mut Random) {
        let Egg { species, place, zone, energy } = egg;
        let (id, index) = loop {
            let id = CreatureId(random.word() as u16);
            if let Err(index) = self.lives.binary_search_by_key(&id, |life| life.shown.id) {
                break (id, index);
            }
        };
        let position = around.lift(place, id);
        let leg = Leg::new(position, position, around.now);
        let size = around.rules.of(species).size(&energy);
        let life = Life {
            shown: Creature { id, species, mood: Mood::Calm, size, leg },
            place: leg.destination().xz(),
            heading: unit(Angle(random.word())),
            zone: around.constants.nearest.zone_of(position, zone),
            energy,
            digests_until: around.now,
        };
        self.lives.insert(index, life);
    }
}

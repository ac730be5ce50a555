//! The creatures between the planets, as viewers see them.

use glam::{I16Vec3, IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::changes::{check, write_table};
use crate::frame::{self, Frame, Kind};
use crate::limits::is_place;
use crate::{CreatureId, DecodeError, Moment, Tick, Ticks};

pub(super) const CREATURES: Kind = Kind(48);
pub(super) const ZONE_LIFE: Kind = Kind(49);

const STEPS_PER_UNIT: f32 = 4.0;

/// Empty and all zero in a match without wildlife.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wildlife {
    /// By ascending id.
    pub creatures: Vec<Creature>,
    /// A row per planet.
    pub zones: Vec<ZoneLife>,
}

/// What the wildlife around a planet means to its owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ZoneLife {
    /// The percentage that spores add to the planet's income.
    pub bloom: u16,
    /// The hunters in its zone, which prey on traders that have no escort.
    pub hunters: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Creature {
    pub id: CreatureId,
    pub species: Species,
    pub mood: Mood,
    /// From 0 when it starves to [`Self::FULL_SIZE`] when it is ready to breed.
    pub size: u8,
    pub leg: Leg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Species {
    Spore,
    Grazer,
    Hunter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Calm,
    Feeding,
    Fleeing,
    Chasing,
}

/// A straight move that takes [`Self::TIME`], after which the creature rests until its next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leg {
    /// In quarter units, as is `step`.
    from: [i32; 3],
    step: [i16; 3],
    departs: Tick,
}

impl Species {
    /// In the order of the food chain.
    pub const ALL: [Self; 3] = [Self::Spore, Self::Grazer, Self::Hunter];

    pub fn plural(self) -> &'static str {
        match self {
            Self::Spore => "spores",
            Self::Grazer => "grazers",
            Self::Hunter => "hunters",
        }
    }

    /// In sRGB.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::Spore => [128, 240, 168],
            Self::Grazer => [144, 200, 255],
            Self::Hunter => [255, 112, 144],
        }
    }
}

impl Creature {
    pub const FULL_SIZE: u8 = 4;
}

impl Leg {
    pub const TIME: Ticks = Ticks(48);

    /// Every rest at one place is the same leg, so a creature that stays put costs no bytes.
    pub fn new(from: Vec3, to: Vec3, departs: Tick) -> Self {
        // Adding a half before the cast rounds without a library call.
        let round = |point: Vec3| (point * STEPS_PER_UNIT + point.signum() * 0.5).as_ivec3();
        let step = (round(to) - round(from)).as_i16vec3();
        let departs = if step == I16Vec3::ZERO { Tick(0) } else { departs };
        Self { from: round(from).into(), step: step.into(), departs }
    }

    pub fn origin(&self) -> Vec3 {
        IVec3::from(self.from).as_vec3() / STEPS_PER_UNIT
    }

    pub fn destination(&self) -> Vec3 {
        self.origin() + I16Vec3::from(self.step).as_vec3() / STEPS_PER_UNIT
    }

    pub fn position(&self, now: Moment) -> Vec3 {
        let moved = (f64::from(now.tick.0) - f64::from(self.departs.0)) as f32 + now.fraction;
        self.origin().lerp(self.destination(), (moved / Self::TIME.0 as f32).clamp(0.0, 1.0))
    }
}

impl Wildlife {
    pub fn count(&self, species: Species) -> u32 {
        self.creatures.iter().filter(|creature| creature.species == species).count() as u32
    }
}

/// Appends the frames that take `sent` towards `current`, and updates `sent` to match.
pub(super) fn write_changes(
    sent: &mut Wildlife,
    current: &Wildlife,
    zone_is_due: impl Fn(usize) -> bool,
    out: &mut Vec<u8>,
) {
    write_creatures(&mut sent.creatures, &current.creatures, out);
    write_table(ZONE_LIFE, &mut sent.zones, &current.zones, zone_is_due, out);
}

fn write_creatures(sent: &mut Vec<Creature>, current: &[Creature], out: &mut Vec<u8>) {
    let (mut gone, mut changed) = (Vec::new(), Vec::new());
    let mut old = sent.iter().peekable();
    for creature in current {
        while let Some(passed) = old.next_if(|it| it.id < creature.id) {
            gone.push(passed.id);
        }
        if old.next_if(|it| it.id == creature.id) != Some(creature) {
            changed.push(creature);
        }
    }
    gone.extend(old.map(|creature| creature.id));
    if !gone.is_empty() || !changed.is_empty() {
        frame::write_message(out, CREATURES, &(gone, changed));
        current.clone_into(sent);
    }
}

pub(super) fn apply(creatures: &mut Vec<Creature>, frame: Frame) -> Result<(), DecodeError> {
    let (gone, changed): (Vec<CreatureId>, Vec<Creature>) = frame.decode()?;
    if !gone.is_sorted() || !changed.is_sorted_by(|a, b| a.id < b.id) {
        return Err(DecodeError::malformed("creatures are out of order"));
    }
    check(changed.iter().all(|creature| is_place(creature.leg.origin())))?;
    creatures.retain(|creature| gone.binary_search(&creature.id).is_err());
    for creature in changed {
        match creatures.binary_search_by_key(&creature.id, |it| it.id) {
            Ok(index) => creatures[index] = creature,
            Err(index) => creatures.insert(index, creature),
        }
    }
    Ok(())
}

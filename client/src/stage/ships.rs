//! Patches the GPU's ship buffer as the picture reaches each change.

use bevy::prelude::*;
use myriad_protocol::{PlanetId, ShipRole, ShipType};

use super::battle_spots::BattleSpots;
use super::crowds::Crowds;
use super::effects::Effects;
use super::timeline::{Step, Timeline};
use crate::render::{Look, Scene, Shape, Ship};
use crate::state::ShownWar;

/// Smaller ships are drawn this long, or their hulls would be lost at battle zoom.
const LEAST_LENGTH: f32 = 1.15;
/// The server sends every ship of this strength before any other.
const FIRST_TIER_STRENGTH: u32 = 10;

#[derive(Resource, Default)]
pub(crate) struct Ships {
    pub(super) timeline: Timeline,
    /// What is in each slot of the GPU's buffer.
    pub(crate) slots: Vec<ShipSlot>,
}

/// The ship that is in a slot, or was last.
#[derive(Clone, Copy, Default)]
pub(crate) struct ShipSlot {
    pub(crate) zone: PlanetId,
    pub(crate) ship: myriad_protocol::Ship,
    pub(crate) fate: Fate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fate {
    Flying,
    /// For another zone, or out of the sample.
    #[default]
    Left,
    Died,
}

impl Ships {
    pub(crate) fn followed(&self) -> usize {
        self.timeline.ships()
    }
}

/// A ship that the picture has just shown dying.
#[derive(Message)]
pub(crate) struct Wreck {
    pub(crate) at: Vec3,
    pub(crate) length: f32,
}

/// How each of the chart's ship types and teams is drawn.
#[derive(Resource, Default)]
pub(super) struct ShipStyles {
    looks: Vec<Look>,
    /// In linear RGB, as the shaders want it.
    pub(super) tints: Vec<Vec3>,
}

pub(super) fn choose_styles(war: Res<ShownWar>, mut styles: ResMut<ShipStyles>) {
    styles.looks = war.chart.ship_types.iter().map(look).collect();
    styles.tints = war.chart.teams.iter().map(|team| linear(team.colour)).collect();
}

pub(super) fn linear([r, g, b]: [u8; 3]) -> Vec3 {
    LinearRgba::from(Srgba::rgb_u8(r, g, b)).to_vec3()
}

/// Goes by role and size, not by name, so that a host's own types get a fitting hull.
fn look(kind: &ShipType) -> Look {
    let shape = match (kind.role, kind.length) {
        (ShipRole::Fighter, 5.0..) => Shape::Capital,
        (ShipRole::Fighter, 1.6..) => Shape::Frigate,
        (ShipRole::Fighter, _) => Shape::Interceptor,
        (ShipRole::Worker, 1.4..) => Shape::Constructor,
        (ShipRole::Worker, _) => Shape::Drone,
        (ShipRole::Trader, 1.6..) => Shape::Freighter,
        (ShipRole::Trader, _) => Shape::Courier,
    };
    Look {
        shape,
        length: kind.length.max(LEAST_LENGTH),
        sampled: kind.strength < FIRST_TIER_STRENGTH,
    }
}

pub(super) fn play_changes(
    war: Res<ShownWar>,
    styles: Res<ShipStyles>,
    mut ships: ResMut<Ships>,
    mut crowds: ResMut<Crowds>,
    mut effects: ResMut<Effects>,
    (mut spots, mut wrecks): (ResMut<BattleSpots>, MessageWriter<Wreck>),
    mut scene: ResMut<Scene>,
) {
    let look = |ship: &myriad_protocol::Ship| styles.looks[ship.kind.index()];
    let drawn = |zone, ship: &myriad_protocol::Ship| {
        let tint = styles.tints[ship.team.index()];
        Some(Ship::new(ship.course.arc(), zone, look(ship), tint, ship.mark))
    };
    spots.forget_old(war.now.tick);
    let Ships { timeline, slots } = &mut *ships;
    let (crowds, patches) = (&mut *crowds, &mut scene.ships);
    timeline.play(war.now.tick, |tick, slot, step| {
        if slot as usize >= slots.len() {
            slots.resize(slot as usize + 1, default());
        }
        let ShipSlot { zone, ship, fate } = &mut slots[slot as usize];
        match step {
            Step::Enter(new_zone, new_ship) => {
                (*zone, *ship, *fate) = (new_zone, new_ship, Fate::Flying);
                patches.set(slot, drawn(*zone, ship));
                crowds.count(*zone, look(ship).sampled, 1);
            }
            Step::Steer(course) if course != ship.course => {
                ship.course = course;
                patches.set(slot, drawn(*zone, ship));
            }
            Step::Steer(_) => {}
            Step::Die | Step::Leave => {
                *fate = if step == Step::Die { Fate::Died } else { Fate::Left };
                patches.set(slot, None);
                crowds.count(*zone, look(ship).sampled, -1);
            }
        }
        if step == Step::Die {
            let (at, heading) = ship.course.arc().at(tick.into());
            let copies = if look(ship).sampled { crowds.copies(*zone).max(1.0) } else { 1.0 };
            spots.note(tick, at, copies);
            wrecks.write(Wreck { at, length: look(ship).length });
            let tint = styles.tints[ship.team.index()];
            effects.wreck(tick, at, heading * ship.course.speed(), look(ship).length, tint, copies);
        }
    });
}

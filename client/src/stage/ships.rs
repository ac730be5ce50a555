//! Plays the replica's change log into the GPU's ship buffer, each change at its own tick.

use std::collections::BTreeMap;

use bevy::prelude::*;
use myriad_protocol::{Change, PlanetId, ShipKey, ShipRole, ShipType, Tick};

use super::{crowds::Crowds, effects::Effects, frays::Frays};
use crate::{
    render::{Look, Scene, Shape, Ship},
    war::War,
};

/// The ticks between snapshots, over which their deaths are spread so as not to come in pulses.
const SNAPSHOT_TICKS: u32 = 3;
/// Smaller ships are drawn this long, or their hulls would be lost at battle zoom.
const LEAST_LENGTH: f32 = 1.15;
/// The server sends every ship of this strength before any other.
const FIRST_TIER_STRENGTH: u32 = 10;

#[derive(Resource, Default)]
pub(crate) struct Ships {
    /// Changes that the picture has not reached yet.
    coming: BTreeMap<Tick, Vec<Change>>,
    snapshot: Tick,
    /// Indexed by `ShipKey`.
    keys: Vec<KeyState>,
    /// What is in each slot of the GPU's buffer. Keys come in sparse pages; slots are kept dense.
    slots: Vec<(PlanetId, myriad_protocol::Ship)>,
    free_slots: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct KeyState {
    slot: Option<u32>,
    /// When its last queued change is due; a later change may not overtake it.
    last_due: Tick,
}

impl Ships {
    pub(crate) fn followed(&self) -> usize {
        self.slots.len() - self.free_slots.len()
    }

    pub(super) fn queue(&mut self, change: Change) {
        let (key, due) = match change {
            Change::Snapshot(stamp) => return self.snapshot = stamp.tick,
            Change::Updated { key, ship } => (key, ship.course.start().min(self.snapshot)),
            Change::Entered { key, .. } | Change::Left { key } => (key, self.snapshot),
            Change::Died { key } => {
                (key, Tick(self.snapshot.0.saturating_sub(key.index() as u32 % SNAPSHOT_TICKS)))
            }
            _ => return,
        };
        let state = self.key(key);
        state.last_due = state.last_due.max(due);
        let due = state.last_due;
        self.coming.entry(due).or_default().push(change);
    }

    pub(super) fn clear(&mut self) {
        *self = Self { snapshot: self.snapshot, ..default() };
    }

    fn key(&mut self, key: ShipKey) -> &mut KeyState {
        if key.index() >= self.keys.len() {
            self.keys.resize(key.index() + 1, default());
        }
        &mut self.keys[key.index()]
    }

    fn occupy(&mut self, key: ShipKey, entry: (PlanetId, myriad_protocol::Ship)) -> u32 {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(entry);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = entry;
        self.key(key).slot = Some(slot);
        slot
    }
}

/// How each of the chart's ship types and teams is drawn.
#[derive(Resource, Default)]
pub(super) struct Livery {
    looks: Vec<Look>,
    pub(super) tints: Vec<Vec3>,
}

pub(super) fn choose_livery(war: Res<War>, mut livery: ResMut<Livery>) {
    livery.looks = war.chart.ship_types.iter().map(look).collect();
    livery.tints = war.chart.team_ids().map(|team| war.tint(team)).collect();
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
    war: Res<War>,
    livery: Res<Livery>,
    mut ships: ResMut<Ships>,
    mut crowds: ResMut<Crowds>,
    mut effects: ResMut<Effects>,
    mut frays: ResMut<Frays>,
    mut scene: ResMut<Scene>,
) {
    let look = |ship: &myriad_protocol::Ship| livery.looks[ship.kind.index()];
    let drawn = |zone, ship: &myriad_protocol::Ship| {
        Some(Ship::new(
            ship.course.arc(),
            zone,
            look(ship),
            livery.tints[ship.team.index()],
            ship.mark,
        ))
    };
    frays.forget_old(war.now.tick);
    while let Some(due) = ships.coming.first_entry().filter(|due| *due.key() <= war.now.tick) {
        for change in due.remove() {
            match change {
                Change::Entered { key, zone, ship } => {
                    scene.ships.set(ships.occupy(key, (zone, ship)), drawn(zone, &ship));
                    crowds.count(zone, look(&ship).sampled, 1);
                }
                Change::Updated { key, ship } => {
                    let Some(slot) = ships.key(key).slot else { continue };
                    let (zone, known) = &mut ships.slots[slot as usize];
                    if std::mem::replace(known, ship).course != ship.course {
                        scene.ships.set(slot, drawn(*zone, &ship));
                    }
                }
                Change::Died { key } | Change::Left { key } => {
                    let Some(slot) = ships.key(key).slot.take() else { continue };
                    ships.free_slots.push(slot);
                    scene.ships.set(slot, None);
                    let (zone, ship) = ships.slots[slot as usize];
                    crowds.count(zone, look(&ship).sampled, -1);
                    if matches!(change, Change::Died { .. }) {
                        let (at, heading) = ship.course.arc().at(war.now);
                        let copies = if look(&ship).sampled { crowds.copies(zone) } else { 1.0 };
                        frays.note(war.now.tick, at, copies.max(1.0));
                        let tint = livery.tints[ship.team.index()];
                        effects.wreck(
                            at,
                            heading * ship.course.speed(),
                            look(&ship).length,
                            tint,
                            copies,
                        );
                    }
                }
                _ => {}
            }
        }
    }
}

//! Patches the GPU's ship buffer as the picture reaches each change.

use bevy::prelude::*;
use myriad_view::scenery::{self, Fate, ShipSlot, Styles};

use super::crowds::Crowds;
use super::effects::Effects;
use crate::render::{Scene, Ship};
use crate::state::ShownWar;

#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Ships(scenery::Ships);

#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct BattleSpots(scenery::BattleSpots);

#[derive(Resource, Default, Deref)]
pub(super) struct ShipStyles(Styles);

/// A ship that the picture has just shown dying.
#[derive(Message)]
pub(crate) struct Wreck {
    pub(crate) at: Vec3,
    pub(crate) length: f32,
}

pub(super) fn choose_styles(war: Res<ShownWar>, mut styles: ResMut<ShipStyles>) {
    *styles = ShipStyles(Styles::new(&war.chart));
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
    let (zones, patches) = (&mut crowds.zones, &mut scene.ships);
    let drawn = |&ShipSlot { zone, ship, fate }: &ShipSlot| {
        let (look, tint) = (styles.look(&ship), styles.tint(&ship));
        (fate == Fate::Flying).then(|| Ship::new(ship.course.arc(), zone, look, tint, ship.mark))
    };
    if std::mem::take(&mut patches.are_lost) {
        (0..).zip(&ships.slots).for_each(|(slot, held)| patches.set(slot, drawn(held)));
    }
    ships.play(war.now.tick, &styles, zones, &mut effects, &mut spots, |tick, slot, held| {
        patches.set(slot, drawn(held));
        if held.fate == Fate::Died {
            let (arc, look) = (held.ship.course.arc(), styles.look(&held.ship));
            wrecks.write(Wreck { at: arc.at(tick.into()).0, length: look.length });
        }
    });
}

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
    ships.play(war.now.tick, &styles, zones, &mut effects, &mut spots, |tick, slot, held| {
        let ShipSlot { zone, ship, fate } = *held;
        let (arc, look) = (ship.course.arc(), styles.look(&ship));
        let drawn = Ship::new(arc, zone, look, styles.tint(&ship), ship.mark);
        patches.set(slot, (fate == Fate::Flying).then_some(drawn));
        if fate == Fate::Died {
            wrecks.write(Wreck { at: arc.at(tick.into()).0, length: look.length });
        }
    });
}

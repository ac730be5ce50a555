//! Puts the beams, fire and sparks in the scene.

use bevy::prelude::*;
use myriad_view::scenery;

use super::ships::ShipStyles;
use super::{Arrivals, Clock};
use crate::render::layers::{Beam, Burst, Fireball, Shock, Sparks};
use crate::render::{Detail, Scene};
use crate::state::Viewport;

#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Effects(scenery::Effects<Viewport>);

pub(super) fn advance(
    (clock, viewport, detail): (Res<Clock>, Res<Viewport>, Res<Detail>),
    styles: Res<ShipStyles>,
    mut arrivals: ResMut<Arrivals>,
    mut effects: ResMut<Effects>,
) {
    effects.advance(clock.ticks(), detail.effects, *viewport);
    for volley in arrivals.volleys.drain(..) {
        effects.fire(&volley, &styles);
    }
}

pub(super) fn show(effects: Res<Effects>, viewport: Res<Viewport>, mut scene: ResMut<Scene>) {
    let at = |(progress, burst)| Burst { progress, ..burst };
    scene.show(effects.beams.running().map(|(progress, beam)| Beam { progress, ..beam }));
    scene.show(effects.fireballs.running().map(at).map(Fireball));
    scene.show(effects.shocks.running().map(at).map(Shock));
    scene.show(effects.sparks.running().map(at).map(Sparks));
    scene.view.fires = effects.brightest_fires(viewport.eye);
}

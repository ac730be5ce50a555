//! Puts what lies between the planets in the scene: terrain, wildlife and fog.

use bevy::prelude::*;
use myriad_view::scenery::{self, ShownCreatures, terrain};

use crate::render::Scene;
use crate::render::layers::Figure;
use crate::state::{ShownWar, Viewport, WarChange};

/// A creature this many points outside the window may still reach into it.
const MARGIN: f32 = 12.0;

#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct FogPatches(scenery::FogPatches);

pub(super) fn lay_out(war: Res<ShownWar>, mut scene: ResMut<Scene>) {
    let (rocks, clouds) = terrain::lay_out(&war.chart);
    scene.show(rocks);
    scene.show(clouds);
}

pub(super) fn show_wormholes(war: Res<ShownWar>, mut scene: ResMut<Scene>) {
    scene.show(terrain::vortices(&war, war.now));
}

pub(super) fn show_wildlife(
    war: Res<ShownWar>,
    viewport: Res<Viewport>,
    mut changes: MessageReader<WarChange>,
    mut shown: Local<ShownCreatures>,
    mut scene: ResMut<Scene>,
) {
    let steps: Vec<_> = changes.read().collect();
    if steps.contains(&&WarChange::Began) {
        *shown = default();
    }
    shown.advance(&war, war.now, !steps.is_empty());
    // From afar they are a backdrop to the war, and must not be taken for ships.
    let glow = 0.85 - 0.4 * viewport.remoteness;
    let in_view = |it: &Figure| viewport.find(it.centre, 2.5 * it.radius, MARGIN).is_some();
    scene.show(shown.figures().filter(in_view).map(|it| Figure { light: it.light * glow, ..it }));
}

pub(super) fn show_fog(
    war: Res<ShownWar>,
    time: Res<Time<Real>>,
    mut changes: MessageReader<WarChange>,
    mut fog: ResMut<FogPatches>,
    mut scene: ResMut<Scene>,
) {
    let has_lifted = changes.read().count() > 0 && fog.follow(&war);
    if fog.ease(time.delta_secs()) || has_lifted {
        scene.show(fog.records());
    }
}

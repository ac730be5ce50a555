//! Softens the server's lit tiles into patches of light, which ease from each tracing to the next.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use myriad_protocol::{Chart, terrain::Tile, tile_set::TileSet};

use crate::{
    phase::Phase,
    render::{Scene, layers::fog::FogPatch},
    war::{Progress, War},
};

const SIDE: usize = TileSet::SIDE as usize;
/// The centres of a patch's tiles, and of the first ones of the next patches.
const POINTS: usize = SIDE + 1;
/// A binomial blur, which rounds the tiles' corners off.
const BLUR: [u32; 5] = [1, 4, 6, 4, 1];
/// In seconds. The light is traced about once a second, and should glide rather than step.
const EASING: f32 = 0.45;
/// How far beyond the outermost planet the murk ends.
const MARGIN: f32 = 330.0;
/// A vaster galaxy has murk only this far out, or it would take thousands of patches.
const WIDEST_MURK: f32 = 2600.0;

type Levels = [[f32; POINTS]; POINTS];

#[derive(Resource, Default)]
struct Veil {
    light: TileSet,
    /// By corner: the levels on screen, and those that they are easing to.
    patches: BTreeMap<Tile, (Levels, Levels)>,
    /// Seconds until they are there.
    unsettled: f32,
}

pub(super) fn plugin(app: &mut App) {
    let systems = (
        (|mut veil: ResMut<Veil>| *veil = default()).run_if(Progress::Began.happened()),
        follow_light.run_if(on_message::<Progress>),
        ease,
    );
    app.init_resource::<Veil>()
        .add_systems(Update, systems.chain().run_if(resource_exists::<War>).in_set(Phase::Stage));
}

fn follow_light(war: Res<War>, mut veil: ResMut<Veil>, mut scene: ResMut<Scene>) {
    let Some(light) = war.state.fog.as_ref().map(|fog| &fog.light) else {
        if !std::mem::take(&mut *veil).patches.is_empty() {
            scene.edit::<FogPatch>().clear();
        }
        return;
    };
    let is_first = veil.patches.is_empty();
    let changed = veil.light.changes(light).flat_map(|(corner, _)| square(corner, 1));
    let mut stale: BTreeSet<_> = changed.collect();
    if is_first {
        let patches = (rim(&war.chart) / Tile::SIZE) as i16 / TileSet::SIDE + 1;
        stale.extend(square(Tile::default(), patches));
    }
    for corner in stale {
        let wanted = blurred(light, corner);
        let shown = if is_first { wanted } else { Levels::default() };
        veil.patches.entry(corner).or_insert((shown, wanted)).1 = wanted;
        veil.unsettled = 6.0 * EASING;
    }
    veil.light.clone_from(light);
}

fn ease(time: Res<Time<Real>>, war: Res<War>, mut veil: ResMut<Veil>, mut scene: ResMut<Scene>) {
    if veil.unsettled <= 0.0 {
        return;
    }
    veil.unsettled -= time.delta_secs();
    let (step, rim) = (1.0 - (-time.delta_secs() / EASING).exp(), rim(&war.chart));
    scene.show(veil.patches.iter_mut().map(|(corner, (shown, wanted))| {
        let mut patch = FogPatch {
            corner: corner.centre(),
            width: SIDE as f32 * Tile::SIZE,
            rim,
            cells: [[0; 4]; SIDE * SIDE],
        };
        // Most of the map is dark, and stays so.
        if [&*shown, &*wanted] != [&Levels::default(); 2] {
            for (shown, wanted) in shown.as_flattened_mut().iter_mut().zip(wanted.as_flattened()) {
                *shown =
                    if (wanted - *shown).abs() < 0.5 { *wanted } else { shown.lerp(*wanted, step) };
            }
            for (index, cell) in patch.cells.iter_mut().enumerate() {
                let (x, z) = (index % SIDE, index / SIDE);
                *cell = [shown[z][x], shown[z][x + 1], shown[z + 1][x], shown[z + 1][x + 1]]
                    .map(|it| it as u8);
            }
        }
        patch
    }));
}

fn rim(chart: &Chart) -> f32 {
    (chart.radius + MARGIN).min(WIDEST_MURK)
}

/// The corners of the patches within `reach` patches of one.
fn square(middle: Tile, reach: i16) -> impl Iterator<Item = Tile> {
    let steps = move || (-reach..=reach).map(|step| step * TileSet::SIDE);
    steps().flat_map(move |z| steps().map(move |x| middle + [x, z]))
}

/// From 0 to 255.
fn blurred(light: &TileSet, corner: Tile) -> Levels {
    let reach = BLUR.len() / 2;
    // Each row of tiles, from the start of the block before to the end of the block after.
    let row = |z: usize| {
        let tile = corner + [0, z as i16 - reach as i16];
        let part = |blocks: i16| {
            let block = light.block(tile + [(blocks - 1) * TileSet::SIDE, 0]);
            u64::from(block[tile.z.rem_euclid(TileSet::SIDE) as usize]) << (blocks * TileSet::SIDE)
        };
        (part(0) | part(1) | part(2)) >> (SIDE - reach)
    };
    let rows: [u64; POINTS + BLUR.len() - 1] = std::array::from_fn(row);
    if rows.iter().all(|&row| row == 0) {
        return Levels::default();
    }
    let across = rows.map(|row| -> [u32; POINTS] {
        std::array::from_fn(|x| {
            (x..).zip(BLUR).map(|(x, weight)| (row >> x & 1) as u32 * weight).sum()
        })
    });
    let down =
        |x: usize, z: usize| (z..).zip(BLUR).map(|(z, weight)| across[z][x] * weight).sum::<u32>();
    std::array::from_fn(|z| std::array::from_fn(|x| down(x, z).min(255) as f32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_soft_and_two_patches_agree_where_they_meet() {
        let light: TileSet = (-30..0).flat_map(|x| (-30..30).map(move |z| Tile { x, z })).collect();
        let [left, right] = [-16, 0].map(|x| blurred(&light, Tile { x, z: -16 }));
        assert_eq!(left[3][13..], [255.0, 240.0, 176.0, 80.0]);
        assert_eq!(right[3][..3], [80.0, 16.0, 0.0]);
    }
}

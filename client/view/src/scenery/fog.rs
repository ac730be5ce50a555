//! Softens the server's lit tiles into patches of light, which ease from each tracing to the next.

use std::collections::{BTreeMap, BTreeSet};

use bytemuck::Zeroable;
use glam::{FloatExt, vec2};
use myriad_protocol::Chart;
use myriad_protocol::terrain::Tile;
use myriad_protocol::tile_set::TileSet;

use super::records::FogPatch;
use crate::WarView;

const SIDE: usize = TileSet::SIDE as usize;
const WIDTH: f32 = SIDE as f32 * Tile::SIZE;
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
/// Light far beyond any galaxy must not outgrow the GPU's buffer.
const MOST_PATCHES: usize = 16_384;

type Levels = [[f32; POINTS]; POINTS];

#[derive(Default)]
pub struct FogPatches {
    light: TileSet,
    /// By corner.
    patches: BTreeMap<Tile, Patch>,
}

struct Patch {
    record: FogPatch,
    shown: Levels,
    wanted: Levels,
}

impl FogPatches {
    /// Takes the light of a new state. True if that has taken every patch away.
    pub fn follow(&mut self, war: &WarView) -> bool {
        let Some(light) = war.state.fog.as_ref().map(|fog| &fog.light) else {
            return !std::mem::take(self).patches.is_empty();
        };
        let changed = self.light.changes(light).flat_map(|(corner, _)| square(corner, 1));
        let mut stale: BTreeSet<_> = changed.collect();
        if self.patches.is_empty() {
            let (rim, half) = (rim(&war.chart), TileSet::SIDE / 2);
            let all = square(Tile::default(), (rim / WIDTH) as i16 + 1);
            stale
                .extend(all.filter(|&corner| (corner + [half; 2]).centre().length() < rim + WIDTH));
        }
        for corner in stale {
            if self.patches.len() >= MOST_PATCHES && !self.patches.contains_key(&corner) {
                continue;
            }
            let patch =
                self.patches.entry(corner).or_insert_with(|| Patch::dark(&war.chart, corner));
            patch.wanted = blurred(light, corner);
        }
        self.light.clone_from(light);
        false
    }

    /// True if any patch has changed.
    pub fn ease(&mut self, seconds: f32) -> bool {
        let step = 1.0 - (-seconds / EASING).exp();
        let mut has_changed = false;
        for patch in self.patches.values_mut().filter(|patch| patch.shown != patch.wanted) {
            patch.ease(step);
            has_changed = true;
        }
        has_changed
    }

    pub fn records(&self) -> impl Iterator<Item = FogPatch> {
        self.patches.values().map(|patch| patch.record)
    }
}

impl Patch {
    fn dark(chart: &Chart, corner: Tile) -> Self {
        let height = |x: usize, z: usize| {
            let offset = (vec2(x as f32, z as f32) - 1.0) * WIDTH / FogPatch::FACETS as f32;
            if chart.flat { chart.level(corner.centre() + offset) } else { 0.0 }
        };
        let record = FogPatch {
            corner: corner.centre(),
            width: WIDTH,
            rim: rim(chart),
            heights: std::array::from_fn(|z| std::array::from_fn(|x| height(x, z))),
            ..Zeroable::zeroed()
        };
        Self { record, shown: Levels::default(), wanted: Levels::default() }
    }

    fn ease(&mut self, step: f32) {
        let Self { record, shown, wanted } = self;
        for (shown, &wanted) in shown.as_flattened_mut().iter_mut().zip(wanted.as_flattened()) {
            *shown = if (wanted - *shown).abs() < 1.0 { wanted } else { shown.lerp(wanted, step) };
        }
        for (index, cell) in record.cells.iter_mut().enumerate() {
            let (x, z) = (index % SIDE, index / SIDE);
            let corners = [shown[z][x], shown[z][x + 1], shown[z + 1][x], shown[z + 1][x + 1]];
            *cell = corners.map(|level| level as u8);
        }
    }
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

//! What there is to draw this frame.

use std::any::{Any, TypeId};

use bevy::prelude::*;
use bevy::utils::TypeIdMap;
use bytemuck::{Pod, Zeroable};

use super::layer::Record;
use super::ships::ShipPatches;

pub(crate) use myriad_view::scenery::records::Planet;

/// The game fills this in; the renderer uploads what has changed.
#[derive(Resource, Default)]
pub(crate) struct Scene {
    pub(crate) view: View,
    pub(crate) ships: ShipPatches,
    batches: TypeIdMap<Batch>,
}

struct Batch {
    records: Box<dyn Records>,
    changed: bool,
}

/// A `Vec` of some [`Record`].
pub(super) trait Records: Any + Send + Sync {
    fn bytes(&self) -> &[u8];

    /// Puts the records of each model together, and counts them.
    fn group(&mut self, counts: &mut Vec<u32>);
}

impl<R: Record> Records for Vec<R> {
    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self)
    }

    fn group(&mut self, counts: &mut Vec<u32>) {
        self.sort_by_key(R::model);
        counts.clear();
        for run in self.chunk_by(|a, b| a.model() == b.model()) {
            counts.resize(run[0].model(), 0);
            counts.push(run.len() as u32);
        }
    }
}

impl Scene {
    /// The records of one type, which stay until they are edited again or the war ends.
    pub(crate) fn edit<R: Record>(&mut self) -> &mut Vec<R> {
        let empty = || Batch { records: Box::new(Vec::<R>::new()), changed: true };
        let batch = self.batches.entry(TypeId::of::<R>()).or_insert_with(empty);
        batch.changed = true;
        let records: &mut dyn Any = &mut *batch.records;
        records.downcast_mut().expect("a batch is filed under its own type")
    }

    /// Replaces the records of one type.
    pub(crate) fn show<R: Record>(&mut self, records: impl IntoIterator<Item = R>) {
        let batch = self.edit();
        batch.clear();
        batch.extend(records);
    }

    /// For a new device, which has none of it.
    pub(super) fn upload_again(&mut self) {
        self.batches.values_mut().for_each(|batch| batch.changed = true);
        self.ships.are_lost = true;
    }

    pub(super) fn has(&self, records: TypeId) -> bool {
        self.batches.contains_key(&records)
    }

    /// The records to upload, once after each edit.
    pub(super) fn take_changes(&mut self, records: TypeId) -> Option<&mut dyn Records> {
        let batch = self.batches.get_mut(&records)?;
        std::mem::take(&mut batch.changed).then_some(&mut *batch.records)
    }
}

/// Mirrors `View` in `scene.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct View {
    pub(super) clip_from_world: Mat4,
    pub(super) eye: Vec3,
    pub(super) focal: f32,
    pub(super) right: Vec3,
    pub(super) point: f32,
    pub(super) up: Vec3,
    pub(super) remoteness: f32,
    pub(super) forward: Vec3,
    pub(super) near: f32,
    pub(super) size: Vec2,
    pub(crate) tick: u32,
    pub(crate) tick_fraction: f32,
    pub(super) streak_from: f32,
    pub(super) wake_from: f32,
    pub(super) hull_from: f32,
    pub(super) fine_from: f32,
    pub(super) octaves: u32,
    pub(super) sky_cells: u32,
    pub(super) seconds: f32,
    pub(super) ship_slots: u32,
    pub(super) patches: u32,
    pub(super) headroom: f32,
    pub(super) flashes: f32,
    pub(crate) map_radius: f32,
    pub(crate) flat_map: u32,
    pub(crate) most_inflated_radius: f32,
    pub(super) padding: [u32; 2],
    pub(crate) fires: [Vec4; 8],
}

impl Record for Planet {}

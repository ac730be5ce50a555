//! The buffer of ships on the GPU, which the CPU only ever patches.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bytemuck::{Pod, Zeroable};
use myriad_protocol::{CourseArc, PlanetId};

use super::buffers::Gpu;
use super::course::Course;
use super::mesh::Mesh;
use super::{Look, shapes};

// These mirror the `ships*.wgsl` shaders.
const UNSAMPLED: u32 = 0x100;
const SLOT_BYTES: usize = size_of::<Ship>() + 8 * size_of::<Vec4>();
/// A coarse and a fine one for each shape.
pub(super) const HULL_BATCHES: usize = shapes::MODELS.len() * 2;
pub(super) const HULL_BATCH_BYTES: usize = 16_384 * 48;
const SPECK_ROOM: usize = 3 << 19;
const SPECK_BYTES: usize = 16;
const QUEUE_BYTES: usize = 4 << 20;
/// One for each queue, with no workgroups yet.
const EMPTY_DISPATCHES: [[u32; 4]; 2] = [[0, 1, 1, 0]; 2];
pub(super) const WORKGROUP: u32 = 64;

/// Within the 128 MiB that every GPU lets a storage binding have. No link follows as many ships.
const MOST_SLOTS: u32 = 1 << 19;

/// The batches after the hulls'.
#[derive(Clone, Copy)]
pub(super) enum Specks {
    Streaks,
    Wakes,
    Dots,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Ship {
    course: Course,
    colour: [u8; 4],
    length: f32,
    zone: u32,
    kind: u32,
}

impl Ship {
    pub(crate) fn new(arc: CourseArc, zone: PlanetId, look: Look, colour: Vec3, mark: u8) -> Self {
        let flags = if look.sampled { 0 } else { UNSAMPLED };
        Self {
            course: Course::from(arc),
            colour: (colour.extend(1.0) * 255.0).as_u8vec4().to_array(),
            length: look.length,
            zone: zone.0.into(),
            kind: look.shape as u32 | flags | u32::from(mark) << 16,
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Patch {
    ship: Ship,
    slot: u32,
    padding: [u32; 3],
}

/// The changes to the ship buffer since the last frame.
#[derive(Default)]
pub(crate) struct ShipPatches {
    /// At most one for each slot, since the GPU applies them in no particular order.
    patches: Vec<Patch>,
    /// For each slot, where in `patches` its last patch went. That may be a frame long gone.
    latest: Vec<u32>,
    wiped: bool,
    /// The device that had the ships is gone, so each must be set again.
    pub(crate) are_lost: bool,
}

impl ShipPatches {
    /// Puts a ship in a slot, or empties the slot.
    pub(crate) fn set(&mut self, slot: u32, ship: Option<Ship>) {
        if slot >= MOST_SLOTS {
            return;
        }
        if slot as usize >= self.latest.len() {
            self.latest.resize(slot as usize + 1, u32::MAX);
        }
        let patch = Patch { ship: ship.unwrap_or(Ship::zeroed()), slot, padding: [0; 3] };
        let latest = &mut self.latest[slot as usize];
        match self.patches.get_mut(*latest as usize) {
            Some(earlier) if earlier.slot == slot => *earlier = patch,
            _ => {
                *latest = self.patches.len() as u32;
                self.patches.push(patch);
            }
        }
    }

    /// Empties every slot.
    pub(crate) fn wipe(&mut self) {
        *self = Self { wiped: true, ..default() };
    }
}

pub(super) struct ShipBuffers {
    ships: Buffer,
    patches: Buffer,
    pub(super) draws: Buffer,
    pub(super) hulls: Buffer,
    pub(super) specks: Buffer,
    queues: Buffer,
    pub(super) dispatches: Buffer,
    /// The indirect draws with nothing in them yet, from which each frame's sorting starts.
    empty_draws: Vec<[u32; 4]>,
    pub(super) sort_group: BindGroup,
    pub(super) dispatch_group: BindGroup,
}

impl ShipBuffers {
    pub(super) fn new(gpu: &Gpu, meshes: &[Mesh]) -> Self {
        let levels = meshes.iter().flat_map(|mesh| [&mesh.coarse, &mesh.whole]);
        let specks = [Specks::Streaks, Specks::Wakes, Specks::Dots];
        let empty_draws: Vec<_> = (levels.map(|level| [level.len() as u32, 0, level.start, 0]))
            .chain(specks.map(|batch| [0, 1, batch as u32 * SPECK_ROOM as u32, 0]))
            .chain(EMPTY_DISPATCHES.map(|_| [0; 4]))
            .collect();
        let ships = ship_buffer(gpu, 4096);
        let patches = gpu.buffer("ship patches", 4096, BufferUsages::STORAGE);
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let draws = gpu.buffer("ship draws", size_of_val(&empty_draws[..]), usage);
        let dispatches = gpu.buffer("ship dispatches", size_of_val(&EMPTY_DISPATCHES), usage);
        let dispatch_group = gpu.bind(&gpu.pipelines.dispatch_layout, &[&dispatches]);
        let queues =
            gpu.buffer("ship queues", EMPTY_DISPATCHES.len() * QUEUE_BYTES, BufferUsages::STORAGE);
        let usage = BufferUsages::STORAGE | BufferUsages::VERTEX;
        let hulls = gpu.buffer("hulls", HULL_BATCHES * HULL_BATCH_BYTES, usage);
        let specks = gpu.buffer("specks", specks.len() * SPECK_ROOM * SPECK_BYTES, usage);
        let sort_group = gpu.bind(
            &gpu.pipelines.sort_layout,
            &[&ships, &patches, &draws, &hulls, &specks, &queues],
        );
        Self {
            ships,
            patches,
            draws,
            hulls,
            specks,
            queues,
            dispatches,
            empty_draws,
            sort_group,
            dispatch_group,
        }
    }

    /// Uploads the patches. Gives the number of slots in use, and of patches to apply.
    pub(super) fn update(&mut self, gpu: &Gpu, changes: &mut ShipPatches) -> (u32, u32) {
        let slots = changes.latest.len();
        let wiped = std::mem::take(&mut changes.wiped);
        let replace = wiped || (slots * SLOT_BYTES) as u64 > self.ships.size();
        if replace {
            let old = std::mem::replace(&mut self.ships, ship_buffer(gpu, slots.max(4096)));
            if !wiped {
                let mut encoder = gpu.device.create_command_encoder(&default());
                encoder.copy_buffer_to_buffer(&old, 0, &self.ships, 0, old.size());
                gpu.queue.submit([encoder.finish()]);
            }
        }
        if gpu.store(&mut self.patches, bytemuck::cast_slice(&changes.patches)) || replace {
            let all =
                [&self.ships, &self.patches, &self.draws, &self.hulls, &self.specks, &self.queues];
            self.sort_group = gpu.bind(&gpu.pipelines.sort_layout, &all);
        }
        gpu.queue.write_buffer(&self.draws, 0, bytemuck::cast_slice(&self.empty_draws));
        gpu.queue.write_buffer(&self.dispatches, 0, bytemuck::cast_slice(&EMPTY_DISPATCHES));

        let patches = changes.patches.len();
        // Until the shader that applies them is ready, patches pile up, one for each slot at most.
        if gpu.cache.get_compute_pipeline(gpu.pipelines.apply_patches).is_some() {
            changes.patches.clear();
        }
        (slots as u32, patches as u32)
    }
}

fn ship_buffer(gpu: &Gpu, slots: usize) -> Buffer {
    let bytes = slots.next_power_of_two() * SLOT_BYTES;
    gpu.buffer("ships", bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ship(length: f32) -> Option<Ship> {
        Some(Ship { length, ..Ship::zeroed() })
    }

    fn pending(changes: &ShipPatches) -> Vec<(u32, f32)> {
        changes.patches.iter().map(|patch| (patch.slot, patch.ship.length)).collect()
    }

    #[test]
    fn a_slot_changed_twice_in_a_frame_gets_only_its_last_patch() {
        let mut changes = ShipPatches::default();
        changes.set(5, ship(1.0));
        changes.set(2, ship(2.0));
        changes.set(5, None);

        assert_eq!(pending(&changes), [(5, 0.0), (2, 2.0)]);
    }

    #[test]
    fn last_frames_patch_does_not_overwrite_another_slots() {
        let mut changes = ShipPatches::default();
        changes.set(5, ship(1.0));
        changes.patches.clear();
        changes.set(2, ship(2.0));
        changes.set(5, ship(3.0));

        assert_eq!(pending(&changes), [(2, 2.0), (5, 3.0)]);
    }
}

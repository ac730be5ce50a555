//! The GPU's copy of the scene, brought up to date once a frame.

use std::ops::Range;

use bevy::{
    prelude::*,
    render::{
        MainWorld,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};
use bytemuck::Pod;

use super::{
    Shape,
    pipelines::Pipelines,
    scene::{Batch, Scene, View},
    shapes,
    ships::ShipBuffers,
};

/// What it takes to make buffers and fill them.
pub(super) struct Gpu<'a> {
    pub(super) device: &'a RenderDevice,
    pub(super) queue: &'a RenderQueue,
    pub(super) cache: &'a PipelineCache,
    pub(super) pipelines: &'a Pipelines,
}

impl<'a> Gpu<'a> {
    fn of(world: &'a World) -> Self {
        Self {
            device: world.resource(),
            queue: world.resource(),
            cache: world.resource(),
            pipelines: world.resource(),
        }
    }

    pub(super) fn buffer(&self, label: &str, bytes: usize, usage: BufferUsages) -> Buffer {
        self.device.create_buffer(&BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// Binds whole buffers, in order.
    pub(super) fn bind(
        &self,
        layout: &BindGroupLayoutDescriptor,
        buffers: &[&Buffer],
    ) -> BindGroup {
        let entries: Vec<_> = (0..)
            .zip(buffers)
            .map(|(binding, buffer)| BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        self.device.create_bind_group(
            &*layout.label,
            &self.cache.get_bind_group_layout(layout),
            &entries,
        )
    }

    /// Replaces the contents of a storage buffer. True if it had to grow, and so needs binding again.
    pub(super) fn store(&self, buffer: &mut Buffer, bytes: &[u8]) -> bool {
        let grow = bytes.len() as u64 > buffer.size();
        if grow {
            *buffer =
                self.buffer("records", bytes.len().next_power_of_two(), BufferUsages::STORAGE);
        }
        if !bytes.is_empty() {
            self.queue.write_buffer(buffer, 0, bytes);
        }
        grow
    }
}

pub(super) struct BatchBuffer {
    buffer: Buffer,
    pub(super) group: BindGroup,
    pub(super) len: u32,
}

impl BatchBuffer {
    fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer("records", 4096, BufferUsages::STORAGE);
        Self { group: gpu.bind(&gpu.pipelines.batch_layout, &[&buffer]), buffer, len: 0 }
    }

    /// True if the buffer was replaced.
    fn update<T: Pod>(&mut self, gpu: &Gpu, batch: &mut Batch<T>) -> bool {
        self.len = batch.len() as u32;
        let grown = batch.take_changes().is_some_and(|bytes| gpu.store(&mut self.buffer, bytes));
        if grown {
            self.group = gpu.bind(&gpu.pipelines.batch_layout, &[&self.buffer]);
        }
        grown
    }
}

#[derive(Resource)]
pub(super) struct SceneBuffers {
    pub(super) view: View,
    view_buffer: Buffer,
    pub(super) shared: BindGroup,
    pub(super) meshes: Buffer,
    /// The vertices of each `Shape` in `meshes`.
    pub(super) shapes: Vec<Range<u32>>,
    pub(super) planets: BatchBuffer,
    pub(super) globes: BatchBuffer,
    pub(super) territory: BatchBuffer,
    pub(super) lanes: BatchBuffer,
    pub(super) buildings: BatchBuffer,
    pub(super) building_runs: Vec<(Shape, Range<u32>)>,
    pub(super) beams: BatchBuffer,
    pub(super) blasts: BatchBuffer,
    pub(super) ships: ShipBuffers,
}

impl FromWorld for SceneBuffers {
    fn from_world(world: &mut World) -> Self {
        let gpu = &Gpu::of(world);
        let (vertices, shapes) = shapes::build();
        let meshes = gpu.buffer("meshes", size_of_val(&vertices[..]), BufferUsages::VERTEX);
        gpu.queue.write_buffer(&meshes, 0, bytemuck::cast_slice(&vertices));
        let view_buffer = gpu.buffer("view", size_of::<View>(), BufferUsages::UNIFORM);
        let planets = BatchBuffer::new(gpu);
        Self {
            view: View::default(),
            shared: gpu.bind(&gpu.pipelines.shared_layout, &[&view_buffer, &planets.buffer]),
            view_buffer,
            meshes,
            ships: ShipBuffers::new(gpu, &shapes),
            shapes,
            planets,
            globes: BatchBuffer::new(gpu),
            territory: BatchBuffer::new(gpu),
            lanes: BatchBuffer::new(gpu),
            buildings: BatchBuffer::new(gpu),
            building_runs: Vec::new(),
            beams: BatchBuffer::new(gpu),
            blasts: BatchBuffer::new(gpu),
        }
    }
}

impl SceneBuffers {
    fn update(&mut self, gpu: &Gpu, scene: &mut Scene) {
        if self.planets.update(gpu, &mut scene.planets) {
            self.shared =
                gpu.bind(&gpu.pipelines.shared_layout, &[&self.view_buffer, &self.planets.buffer]);
        }
        self.globes.update(gpu, &mut scene.globes);
        self.territory.update(gpu, &mut scene.territory);
        self.lanes.update(gpu, &mut scene.lanes);
        self.buildings.update(gpu, &mut scene.buildings);
        self.building_runs.clone_from(&scene.building_runs);
        self.beams.update(gpu, &mut scene.beams);
        self.blasts.update(gpu, &mut scene.blasts);

        self.view = scene.view;
        (self.view.ship_slots, self.view.patches) = self.ships.update(gpu, &mut scene.ships);
        gpu.queue.write_buffer(&self.view_buffer, 0, bytemuck::bytes_of(&self.view));
    }
}

/// Uploads straight from the main world. Rendering is not pipelined, so a copy would gain nothing.
pub(super) fn upload(world: &mut World) {
    world.resource_scope(|world, mut main: Mut<MainWorld>| {
        world.try_resource_scope(|world, mut buffers: Mut<SceneBuffers>| {
            buffers.update(&Gpu::of(world), &mut main.resource_mut::<Scene>());
        });
    });
}

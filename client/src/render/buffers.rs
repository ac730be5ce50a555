//! The GPU's copy of the scene, brought up to date once a frame.

use std::any::TypeId;

use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::utils::TypeIdMap;

use super::layer::Form;
use super::mesh::Mesh;
use super::passes::DrawCalls;
use super::pipelines::Pipelines;
use super::scene::{Planet, Scene, View};
use super::ships::ShipBuffers;
use super::{Detail, mesh, shapes};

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
        let resources = (0..).zip(buffers.iter().map(|buffer| buffer.as_entire_binding()));
        let entries = resources.map(|(binding, resource)| BindGroupEntry { binding, resource });
        let cached = self.cache.get_bind_group_layout(layout);
        self.device.create_bind_group(&*layout.label, &cached, &Vec::from_iter(entries))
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
    /// How many records there are of each model.
    pub(super) counts: Vec<u32>,
}

impl BatchBuffer {
    fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer("records", 4096, BufferUsages::STORAGE);
        let group = gpu.bind(&gpu.pipelines.batch_layout, &[&buffer]);
        Self { group, buffer, counts: Vec::new() }
    }

    /// True if the buffer was replaced.
    fn update(&mut self, gpu: &Gpu, scene: &mut Scene, kind: TypeId) -> bool {
        if !scene.has(kind) {
            self.counts.clear();
        }
        let Some(records) = scene.take_changes(kind) else { return false };
        records.group(&mut self.counts);
        let grown = gpu.store(&mut self.buffer, records.bytes());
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
    planets: BatchBuffer,
    pub(super) shared: BindGroup,
    pub(super) vertices: Buffer,
    /// For each layer, where its models are in `vertices`.
    pub(super) meshes: Vec<Vec<Mesh>>,
    pub(super) batches: TypeIdMap<BatchBuffer>,
    pub(super) ships: ShipBuffers,
    is_new: bool,
}

impl FromWorld for SceneBuffers {
    fn from_world(world: &mut World) -> Self {
        let gpu = &Gpu::of(world);
        let forms = || gpu.pipelines.layers.iter().map(|(layer, _)| &layer.form);
        let mut all = Vec::new();
        let hulls = mesh::build(&shapes::MODELS, &mut all);
        let meshes = forms().map(|form| match form {
            Form::Models(_, models) => mesh::build(models, &mut all),
            _ => Vec::new(),
        });
        let meshes = meshes.collect();
        let vertices = gpu.buffer("meshes", size_of_val(&all[..]), BufferUsages::VERTEX);
        gpu.queue.write_buffer(&vertices, 0, bytemuck::cast_slice(&all));
        let view_buffer = gpu.buffer("view", size_of::<View>(), BufferUsages::UNIFORM);
        let planets = BatchBuffer::new(gpu);
        let kinds = forms().filter_map(Form::records);
        Self {
            view: View::default(),
            shared: gpu.bind(&gpu.pipelines.shared_layout, &[&view_buffer, &planets.buffer]),
            view_buffer,
            planets,
            vertices,
            meshes,
            batches: kinds.map(|kind| (kind, BatchBuffer::new(gpu))).collect(),
            ships: ShipBuffers::new(gpu, &hulls),
            is_new: true,
        }
    }
}

impl SceneBuffers {
    fn update(&mut self, gpu: &Gpu, scene: &mut Scene) {
        if std::mem::take(&mut self.is_new) {
            scene.upload_again();
        }
        if self.planets.update(gpu, scene, TypeId::of::<Planet>()) {
            self.shared =
                gpu.bind(&gpu.pipelines.shared_layout, &[&self.view_buffer, &self.planets.buffer]);
        }
        for (&kind, batch) in &mut self.batches {
            batch.update(gpu, scene, kind);
        }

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
        world.insert_resource(*main.resource::<Detail>());
        if let Some(&calls) = world.get_resource::<DrawCalls>() {
            main.insert_resource(calls);
        }
    });
}

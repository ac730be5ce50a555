//! The frame's two passes: one sorts the ships, and one draws everything.

use std::ops::Range;

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ViewDepthTexture, ViewTarget};

use super::buffers::SceneBuffers;
use super::layer::{Form, QUAD};
use super::mesh::Mesh;
use super::pipelines::Pipelines;
use super::ships::{HULL_BATCH_BYTES, HULL_BATCHES, WORKGROUP};

/// The draw calls that the last frame's scene took. Bloom and the interface come on top.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct DrawCalls(pub(crate) u32);

/// Runs whether or not the window is visible, so that no patch is ever missed.
pub(super) fn sort_ships(
    scene: Res<SceneBuffers>,
    pipelines: Res<Pipelines>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let mut pass = context.command_encoder().begin_compute_pass(&default());
    pass.set_bind_group(0, &*scene.shared, &[]);
    pass.set_bind_group(1, &*scene.ships.sort_group, &[]);
    pass.set_bind_group(2, &*scene.ships.dispatch_group, &[]);
    let steps = [
        (pipelines.apply_patches, scene.view.patches),
        (pipelines.sort_ships, scene.view.ship_slots),
    ];
    for (pipeline, count) in steps {
        if let Some(pipeline) = cache.get_compute_pipeline(pipeline).filter(|_| count > 0) {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(count.div_ceil(WORKGROUP), 1, 1);
        }
    }
    for (queue, pipeline) in pipelines.dress_ships.into_iter().enumerate() {
        if let Some(pipeline) = cache.get_compute_pipeline(pipeline) {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups_indirect(
                &scene.ships.dispatches,
                (queue * size_of::<UVec4>()) as u64,
            );
        }
    }
}

pub(super) fn draw_scene(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture)>,
    scene: Res<SceneBuffers>,
    pipelines: Res<Pipelines>,
    cache: Res<PipelineCache>,
    mut calls: ResMut<DrawCalls>,
    mut context: RenderContext,
) {
    let (target, depth) = view.into_inner();
    let mut pass = context.command_encoder().begin_render_pass(&RenderPassDescriptor {
        label: Some("scene"),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    pass.set_bind_group(0, &*scene.shared, &[]);
    let mut pass = Counted { pass, calls: 0 };
    let layers = pipelines.layers.iter().zip(&pipelines.built).zip(&scene.meshes);
    for (((layer, _), &pipeline), meshes) in layers {
        if let Some(pipeline) = cache.get_render_pipeline(pipeline) {
            pass.pass.set_pipeline(pipeline);
            pass.draw_form(&layer.form, meshes, &scene);
        }
    }
    calls.0 = pass.calls;
}

/// A pass that counts its draw calls.
struct Counted<'a> {
    pass: wgpu::RenderPass<'a>,
    calls: u32,
}

impl Counted<'_> {
    fn draw_form(&mut self, form: &Form, meshes: &[Mesh], scene: &SceneBuffers) {
        let batch = form.records().map(|kind| &scene.batches[&kind]);
        if let Some(batch) = batch {
            self.pass.set_bind_group(1, &*batch.group, &[]);
        }
        if form.has_meshes() {
            self.pass.set_vertex_buffer(0, *scene.vertices.slice(..));
        }
        let count =
            |model: usize| batch.and_then(|batch| batch.counts.get(model)).map_or(0, |&n| n);
        match form {
            // Not instanced: a handful of vertices would leave most of a GPU's lanes idle.
            Form::Triangles(_, vertices) => self.draw(0..count(0) * vertices, 0..1),
            Form::Grid => self.draw(0..scene.view.sky_cells.pow(2) * QUAD, 0..1),
            Form::Models(..) => {
                let mut first = 0;
                for (model, mesh) in meshes.iter().enumerate() {
                    self.draw(mesh.whole.clone(), first..first + count(model));
                    first += count(model);
                }
            }
            Form::Hulls => {
                for batch in 0..HULL_BATCHES {
                    let start = (batch * HULL_BATCH_BYTES) as u64;
                    self.pass.set_vertex_buffer(1, *scene.ships.hulls.slice(start..));
                    self.draw_indirect(&scene.ships.draws, batch);
                }
            }
            Form::Specks(batch) => {
                self.pass.set_vertex_buffer(0, *scene.ships.specks.slice(..));
                self.draw_indirect(&scene.ships.draws, HULL_BATCHES + *batch as usize);
            }
        }
    }

    fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        self.calls += 1;
        self.pass.draw(vertices, instances);
    }

    fn draw_indirect(&mut self, draws: &Buffer, number: usize) {
        self.calls += 1;
        self.pass.draw_indirect(draws, (number * size_of::<DrawIndirectArgs>()) as u64);
    }
}

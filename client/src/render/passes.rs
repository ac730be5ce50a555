//! The frame's two passes: one sorts the ships, and one draws everything.

use bevy::{
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        view::{ViewDepthTexture, ViewTarget},
    },
};

use super::{
    buffers::{BatchBuffer, SceneBuffers},
    pipelines::{Layer, Pipelines},
    shapes::SHIP_SHAPES,
    ships::{DOTS, STREAKS, WORKGROUP},
};

const QUAD: u32 = 6;
const STARS: u32 = 9_000;
/// Mirrors `QUADS` in `blasts.wgsl`.
const BLAST_QUADS: u32 = 6;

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
}

pub(super) fn draw_scene(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture)>,
    scene: Res<SceneBuffers>,
    pipelines: Res<Pipelines>,
    cache: Res<PipelineCache>,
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
    pass.set_vertex_buffer(0, *scene.meshes.slice(..));
    for &(layer, pipeline) in &pipelines.layers {
        if let Some(pipeline) = cache.get_render_pipeline(pipeline) {
            pass.set_pipeline(pipeline);
            draw_layer(&mut pass, layer, &scene);
        }
    }
}

fn draw_layer(pass: &mut wgpu::RenderPass, layer: Layer, scene: &SceneBuffers) {
    let mut records = |batch: &BatchBuffer, vertices: u32| {
        if vertices > 0 {
            pass.set_bind_group(1, &*batch.group, &[]);
            pass.draw(0..vertices, 0..1);
        }
    };
    match layer {
        Layer::Territory => records(&scene.territory, scene.territory.len * 3),
        Layer::Globes => records(&scene.globes, scene.globes.len * QUAD),
        Layer::Halos => records(&scene.globes, scene.planets.len * QUAD),
        Layer::Lanes => records(&scene.lanes, scene.lanes.len * QUAD),
        Layer::Beams => records(&scene.beams, scene.beams.len * QUAD),
        Layer::Blasts => records(&scene.blasts, scene.blasts.len * QUAD * BLAST_QUADS),
        Layer::Nebula => pass.draw(0..scene.view.sky_cells.pow(2) * QUAD, 0..1),
        Layer::Stars => pass.draw(0..STARS * QUAD, 0..1),
        Layer::Buildings => {
            pass.set_bind_group(1, &*scene.buildings.group, &[]);
            for (shape, run) in &scene.building_runs {
                pass.draw(scene.shapes[*shape as usize].clone(), run.clone());
            }
        }
        Layer::Hulls => draw_ships(pass, scene, 0..SHIP_SHAPES),
        Layer::Streaks => draw_ships(pass, scene, STREAKS..STREAKS + 1),
        Layer::Dots => draw_ships(pass, scene, DOTS..DOTS + 1),
    }
}

fn draw_ships(pass: &mut wgpu::RenderPass, scene: &SceneBuffers, batches: std::ops::Range<usize>) {
    pass.set_bind_group(1, &*scene.ships.draw_group, &[]);
    for batch in batches {
        pass.draw_indirect(&scene.ships.draws, (batch * size_of::<DrawIndirectArgs>()) as u64);
    }
}

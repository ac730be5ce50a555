//! Draws the `Scene`. It knows nothing of the network or the rules, and spawns no entity but the camera.

mod buffers;
mod course;
mod governor;
mod layer;
pub(crate) mod layers;
mod passes;
mod pipelines;
mod quality;
pub(crate) mod scene;
mod ships;

use bevy::camera::CameraOutputMode;
use bevy::core_pipeline::core_3d::main_opaque_pass_3d;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::renderer::{RenderGraph, RenderGraphSystems};
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems, init_gpu_resource};
use myriad_view::scenery::models::{mesh, ships as shapes};

use self::buffers::SceneBuffers;
use self::pipelines::{Pipelines, Shaders};
use crate::settings::Settings;
use crate::state::{FrameStep, Viewport};

pub(crate) use myriad_view::scenery::Look;
pub(crate) use myriad_view::scenery::models::ships::Shape;

pub(crate) use self::passes::DrawCalls;
pub(crate) use self::quality::Detail;
pub(crate) use self::scene::Scene;
pub(crate) use self::ships::Ship;

pub(crate) fn plugin(app: &mut App) {
    let shaders = Shaders::from_world(app.world_mut());
    let is_stale = resource_changed::<Detail>.or_else(resource_changed::<Settings>);
    let equip = quality::equip_camera.run_if(is_stale);
    let stage =
        (governor::time_frame, quality::choose, equip, describe_view, layers::sky::choose_stars);
    app.init_resource::<Scene>()
        .init_resource::<DrawCalls>()
        .init_resource::<governor::Governor>()
        .insert_resource(Detail::LOW)
        .add_systems(Startup, (spawn_camera, quality::choose))
        .add_systems(Update, stage.chain().in_set(FrameStep::Stage));
    app.sub_app_mut(RenderApp)
        .insert_resource(shaders)
        .init_resource::<DrawCalls>()
        .add_systems(
            RenderStartup,
            (init_gpu_resource::<Pipelines>, init_gpu_resource::<SceneBuffers>).chain(),
        )
        .add_systems(ExtractSchedule, buffers::upload)
        .add_systems(Render, pipelines::specialize.in_set(RenderSystems::Queue))
        .add_systems(RenderGraph, passes::sort_ships.in_set(RenderGraphSystems::Begin))
        .add_systems(
            Core3d,
            passes::draw_scene.in_set(Core3dSystems::MainPass).before(main_opaque_pass_3d),
        );
}

/// Or the next upload would hand the old device's buffers to the new one.
pub(crate) fn forget_device(render_world: &mut World) {
    render_world.remove_resource::<SceneBuffers>();
}

/// Bevy's camera supplies the colour and depth targets, bloom and egui. `Viewport` is the view.
fn spawn_camera(mut commands: Commands) {
    // The last pass covers the whole window, which therefore needs no clearing.
    let output_mode =
        CameraOutputMode::Write { blend_state: None, clear_color: ClearColorConfig::None };
    commands.spawn((
        Camera3d::default(),
        Camera { output_mode, ..default() },
        Tonemapping::None,
        Msaa::Off,
    ));
}

fn describe_view(
    viewport: Res<Viewport>,
    detail: Res<Detail>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut scene: ResMut<Scene>,
) {
    let point = viewport.pixels_per_point;
    scene.view = scene::View {
        clip_from_world: viewport.clip_from_world(),
        eye: viewport.eye,
        focal: viewport.focal * point,
        right: viewport.right,
        point,
        up: viewport.up,
        remoteness: viewport.remoteness,
        forward: viewport.forward,
        near: Viewport::NEAR,
        size: viewport.size * point,
        hull_from: detail.hull_from,
        streak_from: detail.streak_from,
        wake_from: detail.wake_from,
        fine_from: detail.fine_from,
        flashes: f32::from(!settings.reduced_flashes),
        octaves: detail.octaves,
        sky_cells: detail.sky_cells,
        // Any wrapping would make the planets jump. After a day this still has steps of 8 ms.
        seconds: time.elapsed_secs(),
        headroom: if detail.has_bloom() { 2.2 } else { 1.0 },
        ..scene.view
    };
}

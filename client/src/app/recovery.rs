//! Gets a new GPU device when the old one fails, as after a driver's update or a laptop's sleep.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::SpecializedRenderPipelines;
use bevy::render::{RenderApp, RenderStartup, init_gpu_resource};
use bevy_egui::render::EguiPipeline;
use bevy_egui::render::systems::{EguiRenderData, EguiTransforms};

use crate::settings::{Quality, Settings};
use crate::state::Failure;

/// Failures that are further apart than this have nothing to do with each other.
const MEMORY: Duration = Duration::from_secs(60);
const MOST_FAILURES: usize = 3;

#[derive(Resource, Default)]
struct Failures(Vec<Instant>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Failures>().insert_resource(RenderErrorHandler(handle));
    // bevy_egui makes these only once, and they belong to a device.
    let egui = (
        init_gpu_resource::<SpecializedRenderPipelines<EguiPipeline>>,
        init_gpu_resource::<EguiTransforms>,
        init_gpu_resource::<EguiRenderData>,
    );
    app.sub_app_mut(RenderApp).add_systems(RenderStartup, egui);
}

fn handle(error: &RenderError, game: &mut World, render: &mut World) -> RenderErrorPolicy {
    let failures = &mut game.resource_mut::<Failures>().into_inner().0;
    failures.retain(|at| at.elapsed() < MEMORY);
    failures.push(Instant::now());
    match failures.len() {
        1 => {}
        ..=MOST_FAILURES => game.resource_mut::<Settings>().quality = Quality::Low,
        count => {
            if count == MOST_FAILURES + 1 {
                let why = format!("The graphics driver keeps failing ({:?}); update it.", error.ty);
                game.write_message(Failure::new(why).report());
            }
            return RenderErrorPolicy::StopRendering;
        }
    }
    crate::render::forget_device(render);
    RenderErrorPolicy::Recover(default())
}

#[cfg(test)]
mod tests {
    use bevy::diagnostic::FrameCount;
    use bevy::render::renderer::RenderDevice;
    use clap::Parser;

    use super::*;
    use crate::app::cli::Cli;

    const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/v1.myriad-replay");

    fn picture(lose_device_at: u32) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("shot.png");
        let flags = "--paused --at 0:10 --camera battle --after 5 --offscreen 960x540 --screenshot";
        let paths = [file.to_str().unwrap(), "--profile", folder.path().to_str().unwrap()];
        let words = ["myriad", "replay", REPLAY].into_iter().chain(flags.split(' ')).chain(paths);
        let mut app = crate::build(Cli::parse_from(words)).unwrap();
        app.add_systems(Last, move |frame: Res<FrameCount>, device: Res<RenderDevice>| {
            if frame.0 == lose_device_at {
                device.wgpu_device().destroy();
                device.poll(wgpu::PollType::wait_indefinitely()).ok();
            }
        });
        assert_eq!(app.run(), AppExit::Success);
        image::open(file).unwrap().into_rgb8().into_raw()
    }

    #[test]
    fn the_picture_is_the_same_after_the_device_is_lost() {
        let (whole, recovered) = (picture(u32::MAX), picture(12));
        let unlike = whole.iter().zip(&recovered).filter(|(a, b)| a.abs_diff(**b) > 24).count();
        assert!(whole.iter().any(|&it| it > 200) && unlike < whole.len() / 2000, "{unlike} differ");
    }
}

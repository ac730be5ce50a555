//! Starts Bevy, or says why this machine cannot.

use std::{env, panic};

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::tasks::block_on;
use bevy::winit::WinitPlugin;

use super::offscreen::Offscreen;
use crate::settings::LEAST_WINDOW;
use crate::state::Failure;

const IN_TEXT: &str = "or play in a terminal with `myriad-text --local`";
const GET_A_DRIVER: &str = if cfg!(target_os = "linux") {
    "install a Vulkan driver (on Debian or Ubuntu, mesa-vulkan-drivers, which also works without one)"
} else if cfg!(windows) {
    "install the latest driver from the maker of your graphics card"
} else {
    "update the system"
};
const CHECK_THE_DISPLAY: &str = if cfg!(target_os = "linux") {
    "check that it is running and that libxkbcommon-x11 is installed"
} else {
    "start Myriad from a desktop"
};
/// What these warn of is either handled here or nothing that a player can change.
const QUIET: &str = "wgpu=error,wgpu_hal=off,naga=error,winit=error,bevy_winit=error,bevy_render=error,bevy_egui=error";

pub(crate) fn start(offscreen: Option<Offscreen>) -> Result<App, Failure> {
    let display = ["WAYLAND_DISPLAY", "DISPLAY"]
        .into_iter()
        .find_map(|name| env::var(name).ok().filter(|v| !v.is_empty()));
    if cfg!(target_os = "linux") && display.is_none() && offscreen.is_none() {
        return Err(Failure::new(format!(
            "There is no display (DISPLAY and WAYLAND_DISPLAY are unset); start Myriad from a desktop, {IN_TEXT}."
        )));
    }
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let power_preference = WgpuSettings::default().power_preference;
    let wanted = wgpu::RequestAdapterOptions { power_preference, ..default() };
    let Ok(adapter) = block_on(instance.request_adapter(&wanted)) else {
        return Err(Failure::new(format!("There is no usable GPU; {GET_A_DRIVER}, {IN_TEXT}.")));
    };

    // Bevy panics if it gets no display or no device, and winit allows no trial connection.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let started = panic::catch_unwind(|| with_default_plugins(offscreen));
    panic::set_hook(hook);
    started.map_err(|cause| {
        debug!("Bevy did not start: {:?}", cause.downcast_ref::<String>());
        if block_on(adapter.request_device(&default())).is_err() {
            let wgpu::AdapterInfo { name, backend, .. } = adapter.get_info();
            let gpu = format!("The GPU, {name}, does not start with {backend}");
            return Failure::new(format!("{gpu}; {GET_A_DRIVER}, {IN_TEXT}."));
        }
        let display = display.map(|name| format!(" on display {name}")).unwrap_or_default();
        Failure::new(format!("Cannot open a window{display}; {CHECK_THE_DISPLAY}, {IN_TEXT}."))
    })
}

fn with_default_plugins(offscreen: Option<Offscreen>) -> App {
    let window = Window {
        title: "Myriad".into(),
        name: Some("myriad".into()),
        resolution: offscreen.map_or(uvec2(1280, 720), |it| it.0).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: LEAST_WINDOW.x,
            min_height: LEAST_WINDOW.y,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(LogPlugin { level: Level::WARN, filter: QUIET.into(), ..default() })
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        // There are few pipelines, and this way no frame is drawn with some of them missing.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // A frame takes little CPU, so overlapping two would only add a frame of input lag.
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    match offscreen {
        Some(offscreen) => app.add_plugins((plugins.disable::<WinitPlugin>(), offscreen)),
        None => app.add_plugins(plugins),
    };
    app.add_plugins(super::recovery::plugin);
    app
}

/// The systems are so short that handing them to other threads costs more than it saves, and a
/// local server needs the cores.
pub(crate) fn run_on_one_thread(app: &mut App) {
    let serialise = |world: &mut World| {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    };
    serialise(app.world_mut());
    serialise(app.sub_app_mut(RenderApp).world_mut());
}

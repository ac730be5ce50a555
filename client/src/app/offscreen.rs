//! `--offscreen`: draws into a texture, for a machine that has a GPU and no display.

use std::str::FromStr;

use bevy::app::ScheduleRunnerPlugin;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::{Render, RenderApp, RenderSystems};

use crate::settings::LEAST_WINDOW;

/// Every GPU that wgpu supports has textures of this size.
const LONGEST_SIDE: u32 = 8192;

/// The size of the picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Offscreen(pub(crate) UVec2);

impl FromStr for Offscreen {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let least = LEAST_WINDOW.as_uvec2();
        let sides = text.split_once(['x', 'X', '×']);
        let size = sides.and_then(|(x, y)| Some(uvec2(x.parse().ok()?, y.parse().ok()?)));
        let fits = |size: &UVec2| size.cmpge(least).all() && size.max_element() <= LONGEST_SIDE;
        size.filter(fits).map(Self).ok_or_else(|| {
            format!("give a size from {}x{} to {LONGEST_SIDE}x{LONGEST_SIDE}", least.x, least.y)
        })
    }
}

impl Plugin for Offscreen {
    fn build(&self, app: &mut App) {
        let size = self.0;
        let aim = move |added: On<Add, Camera>,
                        mut images: ResMut<Assets<Image>>,
                        mut commands: Commands| {
            let image =
                Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
            commands.entity(added.entity).insert(RenderTarget::from(images.add(image)));
        };
        app.add_plugins(ScheduleRunnerPlugin::default()).add_observer(aim);
        app.sub_app_mut(RenderApp).add_systems(Render, finish_frame.in_set(RenderSystems::Cleanup));
    }
}

/// No display holds the frames back, so they would queue up, and their rate leave out the GPU's work.
fn finish_frame(device: Res<RenderDevice>) {
    // A lost device is reported by the render error handler.
    device.poll(PollType::wait_indefinitely()).ok();
}

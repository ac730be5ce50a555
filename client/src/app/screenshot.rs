//! `--screenshot`: saves a PNG of the window, and exits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;

use crate::link::{Activity, Playback, Unattended};
use crate::state::{Failure, ShownWar};

const DEFAULT_WAIT: Duration = Duration::from_secs(3);
/// Panels take a frame to find their size, and ships a few to arrive.
const LEAST_FRAMES: u32 = 8;
/// A replay moves by this much a frame, so that its picture does not depend on the machine's speed.
const REPLAY_STEP: Duration = Duration::from_millis(125);

#[derive(Resource, Clone)]
pub(crate) struct ScreenshotRequest {
    file: PathBuf,
    wait: Duration,
}

impl ScreenshotRequest {
    pub(crate) fn new(file: PathBuf, after: Option<Duration>) -> Result<Self, Failure> {
        let folder =
            file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let problem = match () {
            () if file.is_dir() => "it is a folder; name a file",
            () if !folder.is_dir() => "its folder does not exist; make it first",
            () => return Ok(Self { file, wait: after.unwrap_or(DEFAULT_WAIT) }),
        };
        Err(Failure::bad_input(format!(
            "Cannot save a screenshot as {}: {problem}.",
            file.display()
        )))
    }

    fn save(&self, image: Image) -> Result<(), Failure> {
        let file = self.file.display();
        let explain = |cause| format!("Cannot save {file} ({cause}); name another file.");
        self.write_png(image).map_err(explain).map_err(Failure::new)
    }

    fn write_png(&self, image: Image) -> Result<(), Box<dyn std::error::Error>> {
        let format =
            ImageFormat::Png.as_image_crate_format().ok_or("this build cannot write PNG")?;
        Ok(image.try_into_dynamic()?.to_rgb8().save_with_format(&self.file, format)?)
    }
}

pub(crate) fn plugin(shot: Option<ScreenshotRequest>) -> impl Plugin {
    move |app: &mut App| {
        if let Some(shot) = shot.clone() {
            let take = take_when_due.run_if(resource_exists::<ScreenshotRequest>);
            app.insert_resource(shot).insert_resource(Unattended).add_systems(PostUpdate, take);
        }
    }
}

/// The wait starts once there is something to see: the menu, the lobby or the war.
fn take_when_due(
    shot: Res<ScreenshotRequest>,
    activity: Activity,
    war: Option<Res<ShownWar>>,
    (playback, time): (Option<Res<Playback>>, Res<Time<Real>>),
    target: Single<&RenderTarget, With<Camera>>,
    mut shown: Local<Option<(Duration, u32)>>,
    mut commands: Commands,
) {
    if playback.is_some() {
        commands.insert_resource(TimeUpdateStrategy::ManualDuration(REPLAY_STEP));
    }
    if war.is_none() && activity.waiting_for().is_some() {
        return *shown = None;
    }
    let (since, frames) = shown.get_or_insert((time.elapsed(), 0));
    if time.elapsed() - *since >= shot.wait && *frames >= LEAST_FRAMES {
        let shot = shot.clone();
        let save = move |captured: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
            let saved = shot.save(captured.image.clone());
            exit.write(saved.map_or_else(|failure| failure.report(), |()| AppExit::Success));
        };
        commands.remove_resource::<ScreenshotRequest>();
        commands.spawn(Screenshot(target.clone())).observe(save);
    }
    *frames += 1;
}

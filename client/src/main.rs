//! The Myriad game client. It shows and asks; the server decides.
//!
//! Data goes one way round: `link` → `state` → `stage` → `render`, and `ui` → `orders` → `link`.
//! What the state means to a player is worked out by `myriad-view`.

// Or Windows would open a console beside the game.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod app;
mod camera;
mod frame_stats;
mod keyboard;
mod link;
mod orders;
mod render;
mod settings;
mod sound;
mod stage;
mod state;
mod ui;

use bevy::prelude::*;
use myriad_local::{MatchFlags, Saving};
use myriad_platform::command_line;
use myriad_protocol::control::Invite;
use myriad_session::Profile;

use self::app::cli::{Cli, Command, Options};
use self::app::screenshot::{self, ScreenshotRequest};
use self::app::{engine, signals};
use self::link::{Hosting, LaunchPlan, Playback, ReplayRequest};
use self::settings::Settings;
use self::state::Failure;

fn main() -> AppExit {
    myriad_platform::console::attach();
    let (cli, _) = command_line::parse::<Cli>();
    build(cli).map_or_else(|failure| failure.report(), |mut app| app.run())
}

/// Checks all of the input before it opens a window.
fn build(cli: Cli) -> Result<App, Failure> {
    let request = match &cli.command {
        Some(Command::Replay { request, .. }) => Some(check_replay(request)?),
        _ => None,
    };
    let (plan, options, hosting) = interpret(cli)?;
    let folder = options.profile.map_or_else(Profile::default_folder, Ok);
    let profile = folder.and_then(Profile::open).map_err(Failure::bad_input)?;
    let mut settings = Settings::load(profile.folder()).map_err(Failure::bad_input)?;
    if let Some(name) = options.name {
        settings.name = name.to_string();
    }
    settings.quality = options.quality.unwrap_or(settings.quality);
    let shot =
        options.screenshot.map(|file| ScreenshotRequest::new(file, options.after)).transpose()?;

    let mut app = engine::start(options.offscreen)?;
    if let Some(panel) = options.panel {
        app.insert_resource(panel);
    }
    app.insert_resource(options.camera).add_plugins((
        settings::plugin(settings, profile.folder().into()),
        keyboard::plugin,
        (link::plugin(profile, hosting, plan), link::replay_plugin(request)),
        (state::plugin, orders::plugin),
        camera::plugin,
        stage::plugin,
        render::plugin,
        sound::plugin,
        (ui::plugin, ui::insight_plugin(options.overlay)),
        frame_stats::plugin(options.frame_stats),
        screenshot::plugin(shot),
    ));
    signals::quit_on_them(&mut app).map_err(myriad_local::ServerError::System)?;
    engine::run_on_one_thread(&mut app);
    Ok(app)
}

fn check_replay(request: &ReplayRequest) -> Result<ReplayRequest, Failure> {
    let (playback, _) = Playback::open(request).map_err(Failure::bad_input)?;
    let summary = playback.summary();
    if request.at > summary.end {
        let end = summary.end.clock();
        return Err(Failure::bad_input(format!(
            "The replay ends at {end}; give --at an earlier time."
        )));
    }
    for flaw in summary.flaws() {
        eprintln!("warning: {}: {flaw}.", request.file.display());
    }
    Ok(request.clone())
}

fn interpret(cli: Cli) -> Result<(Option<LaunchPlan>, Options, Hosting), Failure> {
    let invite = |text: String| text.parse::<Invite>().map_err(Failure::bad_input);
    let local = |game| Hosting { listen: None, hub: None, looping: false, game };
    let elsewhere = local(MatchFlags::default());
    let (plan, options, hosting) = match cli.command {
        None => (None, cli.options, cli.hosting),
        Some(Command::Play { options, game }) => {
            (Some(LaunchPlan::Play(Saving::Fresh)), options, local(game))
        }
        Some(Command::Host { options, hosting }) => {
            (Some(LaunchPlan::Host(Saving::Fresh)), options, hosting)
        }
        Some(Command::Replay { options, .. }) => (None, options, elsewhere),
        Some(Command::Join { invite: text, options }) => {
            (Some(LaunchPlan::Join(invite(text)?)), options, elsewhere)
        }
        Some(Command::Watch { invite: None, looping, options, game }) => {
            (Some(LaunchPlan::WatchLocal), options, Hosting { looping, ..local(game) })
        }
        Some(Command::Watch { invite: Some(text), options, game, .. }) => {
            if game != MatchFlags::default() {
                return Err(Failure::bad_input(
                    "The server chooses its own match; leave out either the invite or the match flags.",
                ));
            }
            (Some(LaunchPlan::Watch(invite(text)?)), options, elsewhere)
        }
    };
    hosting.game.setup().map_err(Failure::bad_input)?;
    Ok((plan, options, hosting))
}

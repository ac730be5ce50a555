//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use myriad_local::MatchFlags;
use myriad_protocol::control::Name;

use super::offscreen::Offscreen;
use crate::camera::Opening;
use crate::link::{Hosting, ReplayRequest};
use crate::ui::Overlay;

/// A space war of many thousands of ships. With no command, it opens the menu.
#[derive(Parser)]
#[command(name = "myriad", version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) options: Options,
    #[command(flatten)]
    pub(crate) hosting: Hosting,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play against Easy AIs, on this computer
    Play {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        game: MatchFlags,
    },
    /// Watch a server's match or, with no invite, a war between AIs on this computer
    Watch {
        /// myriad://HOST:PORT/#TOKEN, or HOST:PORT
        invite: Option<String>,
        /// Watch whole matches, one after another, each with a new seed
        #[arg(long = "loop", conflicts_with = "invite")]
        looping: bool,
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        game: MatchFlags,
    },
    /// Join a friend's match
    Join {
        /// myriad://HOST:PORT/#TOKEN, or HOST:PORT
        invite: String,
        #[command(flatten)]
        options: Options,
    },
    /// Open a lobby that friends can join, and print its invite
    Host {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        hosting: Hosting,
    },
    /// Play a recorded match
    Replay {
        #[command(flatten)]
        request: ReplayRequest,
        #[command(flatten)]
        options: Options,
    },
}

#[derive(Args, Clone)]
#[command(about = None, long_about = None)]
pub(crate) struct Options {
    /// The folder of your key and settings [default: in your user data folder]
    #[arg(long, env = "MYRIAD_PROFILE", value_name = "DIR")]
    pub(crate) profile: Option<PathBuf>,
    /// Change the name that others see
    #[arg(long, value_name = "NAME")]
    pub(crate) name: Option<Name>,
    /// Change how much is drawn. Try low if the game does not start, or shows nothing
    #[arg(long, value_enum, value_name = "LEVEL", ignore_case = true)]
    pub(crate) quality: Option<crate::settings::Quality>,
    /// Where the camera starts
    #[arg(long, value_enum, value_name = "VIEW", default_value_t)]
    pub(crate) camera: Opening,
    /// A panel to open, or none to hide the interface
    #[arg(long, value_enum, value_name = "PANEL")]
    pub(crate) panel: Option<crate::ui::Panel>,
    /// Start with the AI's reasons, the figures, the tuning panel or a debug view open
    #[arg(long, value_enum, value_name = "NAME", value_delimiter = ',')]
    pub(crate) overlay: Vec<Overlay>,
    /// Save a PNG of the window, and exit
    #[arg(long, value_name = "FILE")]
    pub(crate) screenshot: Option<PathBuf>,
    /// How long to show the match before the screenshot [default: 3]
    #[arg(long, value_name = "SECONDS", requires = "screenshot", value_parser = seconds, allow_negative_numbers = true)]
    pub(crate) after: Option<Duration>,
    /// Draw the screenshot without a window, at a size such as 1920x1080
    #[arg(long, value_name = "SIZE", requires = "screenshot")]
    pub(crate) offscreen: Option<Offscreen>,
    /// Print what frames cost, every five seconds
    #[arg(long)]
    pub(crate) frame_stats: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let parsed = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    parsed.ok_or("give a number of seconds, such as 5 or 0.5")
}

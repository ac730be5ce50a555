//! The flags for a match that runs in this process.

use std::net::SocketAddr;

use clap::Args;
use myriad_session::local::MatchFlags;

#[derive(Args, Clone)]
#[command(about = None, long_about = None)]
pub(crate) struct Hosting {
    /// Where a match that you host listens [default: every address, UDP port 7447]
    #[arg(long, value_name = "ADDR", help_heading = "Match")]
    pub(crate) listen: Option<SocketAddr>,
    #[arg(skip)]
    pub(crate) looping: bool,
    #[command(flatten)]
    pub(crate) game: MatchFlags,
}

//! The flags for a match that runs in this process.

use std::net::SocketAddr;

use clap::Args;
use myriad_local::{MatchFlags, parse_listen};
use myriad_protocol::control::Site;

#[derive(Args, Clone)]
#[command(about = None, long_about = None)]
pub(crate) struct Hosting {
    /// Where a match that you host listens [default: every address, port 7447]
    #[arg(long, value_name = "ADDR", value_parser = parse_listen, help_heading = "Match")]
    pub(crate) listen: Option<SocketAddr>,
    /// The hub for Host and for the list in Join [default: the one in Settings]
    #[arg(long, value_name = "URL", help_heading = "Match")]
    pub(crate) hub: Option<Site>,
    #[arg(skip)]
    pub(crate) looping: bool,
    #[command(flatten)]
    pub(crate) game: MatchFlags,
}

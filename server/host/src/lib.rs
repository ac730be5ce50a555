//! The [`Host`] of a server's matches: its lobby, its people, and who may do what.
//!
//! It is a state machine. Time and messages arrive as arguments, and it reaches the disk only
//! through `myriad-store`. This crate knows no sockets.

pub mod admin;
mod cinema;
mod error;
mod gallery;
mod host;
mod io;
mod options;
mod permissions;
mod rate_limit;
mod roster;
mod stage;
mod telemetry;

pub use error::HostError;
pub use gallery::{CasterNews, Downloads, Referrals, budget_for, not_kept, too_many_casters};
pub use host::{FEW_SPECTATORS, Hold, Host, Unsaved, wrong_secret};
pub use io::{ConnectionId, Input, Output};
pub use options::{
    DEFAULT_MAX_SPECTATORS, DEFAULT_NAME, HostOptions, MatchFlags, PlayOn, Round, Start,
};
pub use rate_limit::RateLimit;
pub use stage::{SimulationFeeds, match_info, warn_of_failed_mods};
pub use telemetry::{Measurement, Refused, Telemetry};

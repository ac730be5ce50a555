//! The [`Host`] of a server's matches: its lobby, its people, and who may do what.
//!
//! It is a state machine. Time and messages arrive as arguments, and it reaches the disk only
//! through `myriad-store`. This crate knows no sockets.

pub mod admin;
mod error;
mod host;
mod io;
mod options;
mod permissions;
mod rate_limit;
mod roster;
mod stage;
mod telemetry;

pub use error::HostError;
pub use host::{Hold, Host, Unsaved, unreadable, wrong_secret};
pub use io::{ConnectionId, Input, Output};
pub use options::{DEFAULT_MAX_SPECTATORS, DEFAULT_NAME, HostOptions, MatchFlags, Round, Start};
pub use rate_limit::RateLimit;
pub use stage::{SimulationFeeds, match_info, warn_of_failed_mods};
pub use telemetry::{Measurement, Refused, Telemetry};

//! The Myriad server, as a library: local play runs it in the client's process.

mod error;
mod flags;
mod options;
mod server;

pub use error::ServerError;
pub use flags::MatchFlags;
pub use options::{DEFAULT_MAX_SPECTATORS, ServerOptions, Start};
pub use server::Server;

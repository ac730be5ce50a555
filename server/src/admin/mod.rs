//! Administers a running server from the same computer.
//!
//! The server listens on a loopback TCP port, which works alike on every system, and writes that
//! port and a key to a file in its data folder. Whoever can read the file is an admin.

mod auth;
mod client;
mod listener;

pub use self::client::{ask, ask_in};
pub use self::listener::{AdminListener, Caller};
pub use crate::error::AdminError;

/// The file in the data folder that holds the port and the key.
pub const KEY_FILE: &str = "admin.toml";

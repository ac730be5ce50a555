//! A server's data folder: saves, the journal between them, the ban list, replays and results.
//!
//! No other code of the server deletes a file. This crate knows no connections.

pub mod disk;
mod error;
pub mod replay;
pub mod results;
pub mod save;

pub use error::StoreError;

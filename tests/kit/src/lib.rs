//! What the tests of several crates share.

pub mod client;
pub mod fixture;
pub mod http;
pub mod mock;
pub mod namespace;
pub mod patience;
pub mod process;
pub mod save_file;
pub mod server;
pub mod war;

/// A real client, for the tests of the server's process.
pub use myriad_session as session;

/// The frames at the start of `bytes`, as far as they are whole.
pub fn frames(mut bytes: &[u8]) -> impl Iterator<Item = myriad_protocol::frame::Frame<'_>> {
    std::iter::from_fn(move || myriad_protocol::frame::read(&mut bytes).ok())
}

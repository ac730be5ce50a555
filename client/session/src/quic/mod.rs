//! The QUIC shell around [`SessionCore`](crate::SessionCore).

mod connection;
mod network;
mod profile_sync;
mod session;

pub use network::Network;
pub use session::Session;

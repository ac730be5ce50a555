//! The QUIC shell around [`SessionCore`](crate::SessionCore).

mod connection;
mod memory;
mod network;
mod session;

pub use network::Network;
pub use session::Session;

//! The QUIC shell around [`SessionCore`](crate::SessionCore).

mod connection;
mod dial;
mod knock;
mod memory;
mod network;
mod session;
mod tls;

pub use network::{Network, Resolver};
pub use session::Session;

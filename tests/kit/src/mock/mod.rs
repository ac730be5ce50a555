//! Peers that keep to no rules, over real QUIC on loopback: a client for testing a server's limits,
//! and a server for testing clients. And a disk that fails.

mod client;
mod disk;
mod nuisance;
mod script;
mod server;

pub use client::{BareClient, Target};
pub use disk::MemoryDisk;
pub use nuisance::Nuisance;
pub use script::Script;
pub use server::{MockServer, listen};

//! The Myriad server, as a library: local play runs it in the client's process.
//!
//! [`Server`] is all that a client needs. Behind it, [`myriad_host::Host`] decides everything and has no
//! sockets, `runner` gives it a thread and a clock, and `quic` carries its bytes.

pub mod admin;
pub mod agones;
mod error;
mod metrics;
mod options;
mod quic;
mod runner;
mod saver;
mod server;
mod tcp;

pub use error::ServerError;
pub use metrics::Metrics;
pub use metrics::exporter::Exporter;
pub use myriad_host::{MatchFlags, Start};
pub use myriad_lan as lan;
pub use myriad_platform::{command_line, stop_signal};
/// Plays the replays that a server records.
pub use myriad_replay as replay;
pub use myriad_store::save;
pub use options::public_address::PublicAddress;
pub use options::{DEFAULT_MAX_PER_ADDRESS, ServerOptions};
pub use runner::remote::Remote;
pub use saver::Saver;
pub use server::Server;
pub use server::stepped::SteppedServer;

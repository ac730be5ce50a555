//! The shell around a [`myriad_host::Host`]: sockets, threads, the real clock, the admin and metrics.
//!
//! [`Server`] runs one in this process, for `myriad-server serve` and for local play alike.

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
mod tunnel;

pub use error::ServerError;
pub use metrics::Metrics;
pub use metrics::exporter::Exporter;
/// Plays the replays that a server records.
pub use myriad_replay as replay;
pub use myriad_web::bind::parse_listen;
pub use options::public_address::PublicAddress;
pub use options::{DEFAULT_MAX_PER_ADDRESS, ServerOptions, WebOptions};
pub use runner::remote::Remote;
pub use saver::Saver;
pub use server::Server;
pub use server::broadcast::BroadcastServer;
pub use server::stepped::SteppedServer;
pub use tunnel::hub::{HubOptions, HubRoom, HubState};

//! How the two ends of a connection know each other: keys, pinning, and the QUIC settings of both.
//!
//! It knows nothing of matches. All but the parts that need a socket or a file builds for wasm.

mod error;
pub mod handshake;
mod identity;
#[cfg(not(target_family = "wasm"))]
mod native;
mod pin;
mod secrets;
pub mod settings;
pub mod trust;

pub use error::JoinError;
pub use identity::Identity;
#[cfg(not(target_family = "wasm"))]
pub use native::{
    Dial, Dialled, Profile, ProfileError, Resolver, Sockets, Way, Ways, bind_towards, binding,
    channel_socket, speaks, web, wrap_udp_socket,
};
pub use pin::Pin;
pub use secrets::{derive, random};

//! The parts that need an operating system: sockets, HTTP, and the profile folder.

pub mod channel_socket;
mod dial;
mod knock;
mod profile;
mod sockets;
mod udp;
pub mod web;
mod websocket;

pub use dial::{Dial, Dialled, Way, binding, speaks};
pub use profile::{Profile, ProfileError};
pub use sockets::{Resolver, Sockets, Ways, bind_towards};
pub use udp::wrap_udp_socket;

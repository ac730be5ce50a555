//! The parts that need an operating system: UDP sockets, and the profile folder.

mod dial;
mod knock;
mod profile;
mod sockets;

pub use dial::{Dial, Dialled, binding, speaks};
pub use profile::{Profile, ProfileError};
pub use sockets::{Resolver, Sockets, bind_towards};

//! What a hub, its hosts and their guests say to each other. `docs/tunnels.md` describes it.
//!
//! It knows no sockets and no clocks, and nothing of what is inside a relayed packet.

pub mod agones;
pub mod api;
mod denial;
mod frame;
mod ids;

pub use denial::Denial;
pub use frame::Frame;
pub use ids::{Cookie, DirectKey, GuestId, Pass, RoomId, RoomKey, Ticket};

/// The most that one QUIC packet holds, in a tunnel or out of one.
pub const MAX_PACKET_BYTES: usize = 1500;
